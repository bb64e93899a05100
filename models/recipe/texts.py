"""What the synthetic voices say: things that the host should act on, and things that only sound like them."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from wordfreq import top_n_list, zipf_frequency

from host.scripts.understand import declaration_words, decoys, wordings
from host.scripts.understand.commands import COMMANDS
from host.scripts.understand.templates import expand

from . import intents, vocabulary, words
from .lexicon import WORDS, distance, pronounce

NAMES = """Ann Bo Cy Di Ed Aaron Abebe Ada Aditi Ahmed Aiko Akira Alan Alba Alejandro Alice Amara Amir Ana Anders
Anil Aoife Arjun Asha Astrid Ayesha Bea Ben Bilal Bjorn Bruno Callum Camille Carlos Carmen Chen Chiara Chidi Chloe
Ciara Cormac Dan Daria Dave Deepak Diego Dmitri Ebony Elena Eli Emeka Emma Enzo Eoin Erik Esther Eva Farah Fatima
Femi Finn Fiona Freya Gareth Gita Giulia Grace Greta Gus Hamid Hana Hans Harry Hassan Helen Hiro Hugo Ian Ibrahim
Igor Imani Ines Ingrid Isla Ivan Jack Jamal Javier Jean Jess Jin Jo Jorge Jose Juan Jun Kai Kamal Karen Kate Keiko
Ken Khalid Kim Kofi Kwame Lars Laura Layla Leo Li Liam Lin Lucia Luis Luke Maeve Malik Marco Maria Mateo Max Maya
Mei Mia Miguel Mina Mo Nadia Naomi Nasser Neha Nia Nick Nikos Nina Noah Noor Nora Olga Oliver Omar Oscar Pablo Pat
Paolo Pedro Pete Pierre Piotr Rahul Raj Ravi Rhys Rosa Ruth Ryan Sam Sanjay Sara Sean Seo Sergei Simon Sinead Sofia
Sue Sven Tariq Tess Thabo Theo Tom Uma Vera Vikram Wei Wes Will Yara Yasmin Yuki Yusuf Zainab Zara Zoe Adam Alex Amy
Andrew Anna Charlie Chris Claire Daniel David Emily George Hannah Jacob James Jane Jennifer Jessica Joe John Katie Kevin
Lisa Lucy Mark Mary Matt Megan Michael Mike Mohammed Natalie Olivia Paul Peter Rachel Rebecca Richard Rob Sarah Sophie
Steve Susan Tim Tony""".split()
_ONSETS = "b ch d f g h j k k l l m m n n p r r s s sh t t v w y z br fr kr kw st th tr".split()
_VOWELS = "a a a a ah ay e e ee ee i i o o oo u ia ai".split()
_CODAS = "n n m l r s sh k t v d f ng".split()
_COMMONEST = "vote scores repeat pause skip longer time undo rules".split()
STRANGER = "*"  # This is written before the name of somebody who is not a player.
_NUMBERS = "one/two/three/five/five/five/ten/ten/ten/fifteen/twenty/twenty/twenty five/thirty/forty/fifty/sixty/eighty"
_FILLINGS = {
    "length": "a minute/one minute/two minutes/thirty seconds/ninety seconds/forty five seconds/three minutes",
    "extra": "two more minutes/another minute/thirty more seconds",
    "number": f"{_NUMBERS}/a hundred/two hundred/a hundred and twenty/seventy five/zero",
    "count": "one/one/two/two/three/three/four/five",
    "last": "last time/last turn/last round/on the last one",
    "rule": "joker/tie/dealer/contender/fourth cube/speaker/abstain/scoring",
    "no_clock": "no clock/turn off the timer/no time limit",
    "minutes": "five minutes/ten minutes/fifteen minutes/twenty minutes/half an hour/fifty minutes/an hour",
    "no_ending": "cancel the last round/no time limit/play on to the end",
    "abstains": "abstains",
    "abstain": "pass",
}
_ABOUT_A_PLAYER = ("join", "join", "leave", "change", "change", "give", "take", "score")
_BOTH_SIDES = "{b}, (no,|no wait,|sorry,|i mean|actually|not|or|and) {a}"
_LIKE_THE_NAME = """kicking keeping killing clipping giggling dumpling tickling simply sibling kitchen people skipping
tipping kipping tripling quibbling kidding captain couple keep keep-in dribbling nibbling pickling kissing cycling
coupling rippling crippling kindling Kevin Caitlin Dublin scribbling sampling""".split()
_ASKING = "(|||||||can you|could you|can we|please|just|i think|would you|sorry|quick|go ahead and|i said)"
_THANKS = "(||||||please|please|now|thanks|for us|mate|will you|again|then|for me|right now)"
_HESITATING = "(|||||||||||||||||||||hmm,|hmm,|oh,|ooh,|um,|uh,|er,|erm,|well,|okay,|right,|yeah,|ah,)"
_GRADED = "({row} {grade}|{row} {grade}|{row} is {grade}|the {row} is {grade}|the {row} was {grade}|{grade} for {row})"
_ROW_NAMES = "why what how motive words tone".split()
_GUESSING = "(||||i think|i'd say|okay,|um,|i'll go|my guess is|i reckon|let's say|i'm going with)"
_QUESTIONS = ("what", "who", "how", "can", "could", "is", "are", "shall", "did", "why", "which", "where", "was")


def name(rng: random.Random) -> str:
    """Pick or make up a name, so that the model has to take names from the list of players and not from memory."""
    if rng.random() < 0.45:
        return rng.choice(NAMES)
    made = "".join(rng.choice(_ONSETS) + rng.choice(_VOWELS) for _ in range(rng.choice([1, 2, 2, 2, 3])))
    made += rng.choice(_CODAS) if rng.random() < 0.45 else ""
    return (rng.choice("aeio") * (rng.random() < 0.15) + made).title()


def _stranger(rng: random.Random) -> str:
    return STRANGER + rng.choice(NAMES)


_NAME_SLOTS = {"name": name, "after": name, "guest": _stranger, "newcomer": _stranger, "new_name": _stranger}


def run_on(text: str, rng: random.Random) -> str:
    """Return the line as it is said. People often leave no pause after "Kipling" when they address the host."""
    text = text.replace(STRANGER, "")
    return re.sub("Kipling[,.] ", "Kipling ", text) if rng.random() < 0.25 else text


@cache
def _like_the_name() -> list[str]:
    """List words and names that sound like "Kipling". The nearer ones are listed more often."""
    own, found = pronounce("kipling"), []
    for word, (phones, *_) in WORDS.items():
        if word.isalpha() and len(set(phones) & set(own)) >= 3 and 0 < (apart := distance(phones, own)) <= 3:
            is_near = apart < 3 or (phones[0] == own[0] and set(own[2:4]) <= set(phones))
            found += [word] * (8 if is_near else 1) * (zipf_frequency(word, "en") >= 2.3)
    return found


@cache
def _common() -> list[str]:
    return [word for word in top_n_list("en", 4000) if word.isalpha() and len(word) > 1 and word in WORDS]


@cache
def _like(word: str) -> list[str]:
    """List the common words that are a sound or two away or, if there are too few, all the common words."""
    own = WORDS.get(word, [()])[0]
    near = [other for other in _common() if len(set(own) ^ set(pronounce(other))) <= 2 and pronounce(other) != own]
    return near if len(near) > 2 else _common()


class Writer:
    def __init__(self, rng: random.Random, ordinary: Sequence[str]) -> None:
        self._rng, self._ordinary = rng, ordinary
        self._written = defaultdict(list)
        for label, text in intents.written():
            if not re.search("[0-9]", text):
                self._written[label].append(text.lower().replace("kipling", "Kipling").rstrip(".!?"))

    def line(self) -> str:
        """Write a sentence with its punctuation."""
        rng = self._rng
        kinds = {
            self._request: 22, self._vote: 12, self._abstention: 3, self._mention: 9, self._guess: 6,
            self._about_a_player: 28, self._of_the_author: 8, self._false_wake: 6, self._name_alone: 1,
            self._talk: 3, self._listed: 3, self._declaration: 16, self._correction: 3, self._detail: 5,
        }  # fmt: skip
        template = rng.choices(list(kinds), list(kinds.values()))[0]()
        side, other = rng.sample(words.SIDES, 2)
        sides = {"a": side, "b": other, "answer": side, "side": side, "other": other}
        filled = re.sub(r"{(\w+)}", lambda slot: sides.get(slot[1]) or self._filling(slot[1]), template)
        text = " ".join(filled.split()).strip(", ")
        text = self._altered(text) if rng.random() < 0.25 else text
        asks = any(part.strip().startswith(_QUESTIONS) for part in text.split(","))
        return text + ("?" if asks else rng.choice("...!"))

    def _filling(self, slot: str) -> str:
        rng = self._rng
        if slot in _FILLINGS:
            return rng.choice(_FILLINGS[slot].split("/"))
        if slot == "group":
            return " and ".join(name(rng) for _ in range(rng.choice([1, 1, 2])))
        return _NAME_SLOTS[slot](rng)

    def _altered(self, text: str) -> str:
        """Put in one unlikely word, so that a sentence has to be heard and cannot be known by heart."""
        rng, said = self._rng, text.split()
        at = rng.randrange(len(said))
        own = said[at].strip(",.")
        if own in words.SIDES:
            said[at] = said[at].replace(own, self._unless_held_out(vocabulary.word(rng)))
        elif own.islower() and rng.random() < 0.6:
            said[at] = said[at].replace(own, self._unless_held_out(rng.choice(_like(own))))
        elif "Kipling" not in own:
            said.insert(at, self._unless_held_out(rng.choice(_common())))
        return " ".join(said)

    def _unless_held_out(self, word: str) -> str:
        return self._scrap(1) if vocabulary.is_held_out(word) else word

    def _one_of(self, templates: str) -> str:
        line = self._rng.choice(templates.strip().splitlines())
        return self._rng.choice(expand(line))

    def _or_written(self, label: str, listed: str, share: float = 0.5) -> str:
        """Return `listed` or, at times, one of the classifier's sentences, which are freer than the listed wordings."""
        written = self._written[label]
        return self._rng.choice(written) if written and self._rng.random() < share else listed

    def _perhaps(self, choices: str) -> str:
        return self._rng.choice(choices.strip("()").split("|"))

    def _scrap(self, most: int) -> str:
        """Return a few words of ordinary prose, which keep the model from expecting only the templates."""
        said = self._rng.choice(self._ordinary).split()
        start = self._rng.randrange(max(1, len(said) - most))
        return " ".join(said[start : start + self._rng.randint(1, most)])

    def _name_alone(self) -> str:
        greeting = self._one_of(wordings.GREETINGS) if self._rng.random() < 0.45 else ""
        return f"{greeting} Kipling"

    def _asked(self) -> str:
        meanings = [name for name, command in COMMANDS.items() if command.wordings and name not in _ABOUT_A_PLAYER]
        meaning = self._rng.choice([*_COMMONEST * 6, *meanings])
        reason = f", {self._scrap(4)}" if self._rng.random() < 0.12 else ""
        listed = f"{self._perhaps(_ASKING)} {self._one_of(COMMANDS[meaning].wordings)} {self._perhaps(_THANKS)}"
        return self._or_written("other", self._or_written(meaning, listed.strip() + reason), 0.04)

    def _request(self) -> str:
        if self._rng.random() < 0.12:
            return f"{self._asked()}, Kipling"
        return f"{self._name_alone()}{self._rng.choice(',,,.')} {self._asked()}"

    def _vote(self) -> str:
        before, after = self._one_of(wordings.BEFORE_AN_ANSWER), self._one_of(wordings.AFTER_AN_ANSWER)
        own = self._one_of(wordings.OWN_ANSWER)
        forms = [own, f"{{a}}, {after}", f"{before} {own}, {after}", f"{self._scrap(3)}, {own}"]
        vote = self._or_written("side", self._rng.choices(forms, [4, 3, 1, 1])[0], 0.35)
        return f"{self._perhaps(_HESITATING)} {vote}"

    def _abstention(self) -> str:
        abstention = self._or_written("abstain", self._one_of(wordings.WHOLE_ANSWERS["abstain"]), 0.3)
        return f"{self._perhaps(_HESITATING)} {abstention}"

    def _mention(self) -> str:
        if self._rng.random() < 0.25:
            return f"{self._scrap(3)} {{a}} {self._scrap(3)}"
        mention = self._one_of(f"{_BOTH_SIDES}{decoys.MENTIONS}")
        mention = self._or_written("none", mention.replace("{answer} ", "{answer}, ", self._rng.randrange(2)))
        return f"{self._perhaps(_HESITATING)} {mention}"

    def _guess(self) -> str:
        rng, form = self._rng, self._perhaps(_GRADED)
        grades, rows = rng.choices(words.GRADES, k=3), rng.sample(["why", "what", "how"], 3)
        parts = [form.format(row=row, grade=grade) for row, grade in zip(rows, grades, strict=True)]
        forms = [
            ", ".join(parts),
            f"{parts[0]}, {parts[1]}, and {parts[2]}",
            rng.choice([" ", ", "]).join(grades),
            f"{rows[0]} and {rows[1]} are {grades[0]}, {parts[2]}",
            rng.choice([f"all {grades[0]}", f"{parts[0]}, the rest {grades[1]}", parts[0]]),
            f"{self._perhaps('(put it on|stack it on|on)')} the {rng.choice(_ROW_NAMES)}",
        ]
        return f"{self._perhaps(_GUESSING)} {rng.choices(forms, [5, 2, 2, 1, 1, 1])[0]}"

    def _about_a_player(self) -> str:
        if self._rng.random() < 0.25:
            said = self._or_written("proxy", self._one_of(wordings.FOR_A_PLAYER), 0.2)
            said = self._rng.choices([said, "{name} says {a}", "{name}, {a}", "{a} for {name}"], [12, 3, 1, 1])[0]
            return f"{self._perhaps('(|||||okay,|um,|Kipling,|Kipling,|hey Kipling,)')} {said}"
        what = self._rng.choice(_ABOUT_A_PLAYER)
        said = self._or_written(what, self._one_of(COMMANDS[what].wordings))
        said = re.sub(r"{name} is (?=last|vote|pick|side|answer|guess|choice|score|points|total)", "{name}'s ", said)
        said = said.replace("{name} is ", self._perhaps("({name} is |{name} is |{name}'s )"))
        return f"{said}, Kipling" if self._rng.random() < 0.12 else f"{self._name_alone()}, {said}"

    def _declaration(self) -> str:
        return f"{self._perhaps(_HESITATING)} {self._one_of(declaration_words.EXAMPLES)}"

    def _correction(self) -> str:
        return f"{self._one_of(wordings.OBJECTIONS)}, {self._one_of(wordings.MEANT)}"

    def _detail(self) -> str:
        """Write a reply to a follow-up question."""
        return self._perhaps("({name}|{name}|{group}|it's {name}|{newcomer}|{number}|{length}|same as {name})")

    def _of_the_author(self) -> str:
        opening = self._one_of(decoys.ABOUT_THE_AUTHOR).replace("kipling", "Kipling")
        return self._or_written("talk", f"{opening} {self._rng.choice([self._scrap(5), self._asked()])}", 0.75)

    def _false_wake(self) -> str:
        word = self._rng.choice(self._rng.choice([_LIKE_THE_NAME, _like_the_name()])).replace("-", " ")
        if self._rng.random() < 0.4:
            return self._rng.choice([self._request, self._of_the_author])().replace("Kipling", word)
        endings = [self._asked(), self._perhaps("(score|time|the score|the rules|more|a vote)"), self._scrap(4)]
        return f"{self._perhaps('(|||okay|stop|we are|just|my)')} {word} {self._rng.choice(endings)}"

    def _talk(self) -> str:
        """Write table talk that asks for nothing, though some of it has a player's name in it."""
        forms = ["{0} {1}", "{0}, {{name}}", "{{name}} {0}", "{0} {{name}} {1}", "{0}, {1}"]
        return self._rng.choice(forms).format(self._scrap(5), self._scrap(4))

    def _listed(self) -> str:
        """Write a phrase that the first pass listens for."""
        return words.long_phrase(self._rng).replace("kipling ", "Kipling, ")
