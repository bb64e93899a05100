"""One question as far as it bears on meaning, and who a sentence is addressed to."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from host import margins
from host.grammar import Meaning, NameIn, Sense

from ..phrases import PASS_FOR_THE_WAKE, WAKE
from ..registry import SCRIPTS
from . import examples, gist, sentences
from .answers import answer, asks, is_a_listed_answer, is_a_strangers, leaves_it_open, rules_out
from .declarations import declaration
from .players import about_a_player, around_the_name, with_name_marked
from .requests import CHANGES_THE_GAME, is_for_the_host, is_listed, request
from .words import AUXILIARIES, COURTESIES, HESITATIONS, NEGATIONS, Words, after, each, phrases_of, without, words_of

_CHATTER = Meaning(Sense.CHATTER)
_LONGEST = 24  # words
_HEY_MISHEARD = {("a",), ("he",), ("hay",), ("k",), ("very",)}
_HAILS = each("hey hi hello oi yo")
# After the name, these make it the subject or object of a sentence: "Kipling was", "ask Kipling to".
_ABOUT_HIM = AUXILIARIES | each("to and for of in on at with about or but got thought probably really actually already")
_MAY_BE_HIS = each("score scores scoreboard standings")  # "Kipling's score is" sounds like "Kipling, score is"
_MIGHT_BE_PAST = (("just", "read"), ("just", "let"), ("just", "put"))
_TAKES_HIM = each("to for of by with about from like than at in is was ask tell read the a and more mr mister")
_BREATHS = each("a the")  # as a scribe may write the noise after a lone name
_POLITE = each("can could shall please")
_STANDINGS = each("winning leading ahead losing lead front")
_ABSTAINING = each("abstain abstaining abstention pass passing fence sit sitting neither opinion")
_ONLY_TELL = ("scores", "repeat", "time", "rules")
# Fewer than at a yes-or-no question, since "go on" and "sure" may only be urging the player.
_AGREES = "(yes|yeah|yep|yup) [yes|yeah] [please|thanks|it was|it is|i did|that's right|that's it]"
_DISAGREES = each("no nope nah")
_OTHER_TIMES = "(last time|last game|last week|last night|yesterday|earlier|always|usually|automatically|every time)"
_TURNED_ROUND = """
    (can|could|would|will|shall|should|may|do|did|have|are|am|were) (you|we|i)
    (is|was) (it|there|time|our time|the time|the clock|the timer)
    (do|does) (the|a|not|that|it|another)
    on (to|with) the
"""


def _after_greetings(words: Words) -> Words:
    return after(words, phrases_of(sentences.GREETINGS) | _HEY_MISHEARD)


def _is_about_him(after_the_name: Words) -> bool:
    turns_round = after(after_the_name, phrases_of(_TURNED_ROUND)) != after_the_name
    if without(after_the_name, phrases_of(_OTHER_TIMES)) != after_the_name and not is_for_the_host(after_the_name):
        return True  # "paused it last time", where the ending was lost
    if after_the_name == ("again",):  # "quoting Kipling again", where the start was lost
        return True
    if after_the_name[0] in _MAY_BE_HIS and not _ABOUT_HIM.isdisjoint(after_the_name[1:2]):
        return True
    return (after_the_name[0] in _ABOUT_HIM and not turns_round) or after_the_name[:2] in _MIGHT_BE_PAST


def _is_named_in(line: str, name: str) -> bool:
    return f" {name} " in f" {line} "


def _says_abstain(words: Words) -> bool:
    """Any talk is full of "I don't know", so it takes a word that means it."""
    places = [place for place, word in enumerate(words) if word in _ABSTAINING]
    return bool(places) and "not" not in words[max(0, places[0] - 3) : places[0]] and not asks(words[:2])


def _reply_to_an_offer(words: Words, choices: Sequence[str]) -> Meaning | None:
    """ "No, East" sounds too like "not East" to be a vote, but either way it refuses the offer."""
    reply = after(words, {(word,) for word in HESITATIONS})
    if reply in phrases_of(_AGREES):
        return Meaning(Sense.CLEAR, "yes")
    if reply[:-1] in phrases_of(_AGREES) and reply[-1] in choices:
        return Meaning(Sense.CLEAR, reply[-1])
    return None if _DISAGREES.isdisjoint(reply[:1]) else Meaning(Sense.CLEAR, "no")


class Situation(Struct, frozen=True):
    game: str
    about: str
    choices: tuple[str, ...]  # empty if no answer may be spoken now
    names: tuple[tuple[str, str], ...] = ()  # (spoken form, name)
    talk: bool = False  # people are talking, so even an answer must be addressed to the host
    timed: bool = False
    so_far: str | None = None
    together: bool = False  # one answer may be given for everyone
    values: tuple[str, ...] = ()  # what may be given in a player's name
    open_to: tuple[str, ...] = ()  # those in whose name it may be given now
    mendable: bool = False
    typed: bool = False
    declared: bool = False  # the hands are out, so anyone may call the votes without addressing the host
    away: tuple[str, ...] = ()
    by_gist: bool = True  # a wording that the table lacks may be taken
    offered: bool = False  # the host has asked whether some answer was meant

    @property
    def name(self) -> str:
        return WAKE

    @property
    def like_names(self) -> Sequence[str]:
        return PASS_FOR_THE_WAKE

    @property
    def players(self) -> Sequence[str]:
        return [form for form, _ in self.names]

    def examples(self) -> Sequence[str]:
        own = SCRIPTS[self.game].examples(self.about)
        if self.declared and not self.talk:
            own = [*own, *examples.declarations(self.players, self.values)]
        return examples.expected(() if self.talk else self.choices, own, self.players, self.values[:3])

    def is_weighty(self, line: str) -> bool:
        return line in CHANGES_THE_GAME or self.is_about_a_player(line)

    def only_tells(self, line: str) -> bool:
        return line in _ONLY_TELL

    def is_about_a_player(self, line: str) -> bool:
        return line not in self.choices and any(_is_named_in(line, name) for _, name in self.names)

    def name_in(self, text: str, line: str) -> NameIn | None:
        named = {name for _, name in self.names if _is_named_in(line, name)}
        around = around_the_name(text, min(named), dict(self.names)) if len(named) == 1 else None
        return NameIn(*around, tuple(form for form, name in self.names if name in named)) if around else None

    def is_a_long_answer(self, line: str) -> bool:
        return line in self.choices and " " in line

    def is_listed(self, text: str) -> bool:
        said = _after_greetings(words_of(text))
        return is_listed(tuple(word for word in said if word != WAKE))

    def to_the_letter(self) -> "Situation":
        return replace(self, by_gist=False)

    def meaning(self, text: str) -> Meaning:
        words = words_of(text)
        meaning = self._meaning(words)
        # A scribe adds question marks freely, but someone who types one means it.
        if not (self.typed and text.endswith("?") and meaning.line) or not _POLITE.isdisjoint(words[:3]):
            return meaning
        if self.is_weighty(meaning.line):
            return Meaning(Sense.UNSURE, meaning.line)
        return meaning if meaning.line in sentences.REQUESTS else _CHATTER

    def _meaning(self, words: Words) -> Meaning:
        if not words or len(words) > _LONGEST:
            return _CHATTER
        first, *rest = _after_greetings(words) or ("",)
        if first == WAKE:
            greeted = not _HAILS.isdisjoint(words[: words.index(WAKE)])
            said, hailed = after(tuple(rest), {(WAKE,)}), greeted or self.typed
            return self._weighed(self._after_the_name(said, hailed), said, (*["hey"] * hailed, WAKE, *said))
        last = max((place for place, word in enumerate(words) if word not in COURTESIES), default=0)
        if words[last] == WAKE:
            said = words[:last]
            return self._weighed(self._before_the_name(said), said, (*said, WAKE))
        if self.typed:
            return self._addressed(words, hailed=True, strict=True) or self._typed_question(words)
        if self.talk:
            return _CHATTER
        several = self._for_several(words) if self.declared else None
        listed = several or self._about_a_player(words, addressed=False) or self._answer(words)
        if self._is_only_a_mention(words, listed.line):
            return Meaning(Sense.UNCLEAR)
        is_open = self.by_gist and listed.sense in (Sense.CHATTER, Sense.UNCLEAR)
        return (is_open and self._answer_by_gist(words)) or listed

    def _marked(self, words: Words) -> tuple[Words, str, str]:
        """As the gist is trained, with the one player and the one side that it names, if any."""
        sides = SCRIPTS[self.game].vocabulary.contested
        named = {word for word in words if word in sides}
        marked, name = with_name_marked(tuple(gist.SIDE if word in sides else word for word in words), dict(self.names))
        return marked, name, named.pop() if len(named) == 1 else ""

    def _weighed(self, listed: Meaning, said: Words, whole: Words) -> Meaning:
        """What the table makes of a sentence with the host's name in it, beside its gist."""
        if listed.sense is Sense.NAME_ALONE or (listed.line and is_listed(said)) or not said:
            return listed
        if not listed.line and (
            (whole[0] == WAKE and _is_about_him(said)) or (whole[-1] == WAKE and said[-1] in _TAKES_HIM)
        ):
            return listed
        marked, name, _ = self._marked(whole)
        odds = gist.odds(marked)
        if listed.line and listed.line not in sentences.REQUESTS:  # an answer, or about a player
            return listed if self.typed or odds[gist.TALK] < margins.SURELY_TALK else _CHATTER
        label = max(odds, key=odds.__getitem__)
        if label == gist.TALK and not self.typed:
            return _CHATTER
        if listed.line == "vote" and gist.SIDE in marked:  # "Kipling, count votes East" was "Tom votes East"
            return self._fitted(Meaning(Sense.UNSURE, listed.line)) or _CHATTER
        if listed.line and (label == listed.line or odds.get(listed.line, 1.0) >= margins.GIST_ALLOWS):
            return self._requested(label, odds[label], listed) if label == listed.line else listed
        if self.by_gist and label in ("join", "leave") and name and odds[label] >= margins.GIST_TO_CHANGE:
            return Meaning(Sense.CLEAR, f"{label} {name}")
        least = margins.GIST_TO_ASK if listed != _CHATTER else margins.GIST_UNHAILED
        if self.by_gist and label in sentences.REQUESTS and odds[label] >= least:
            may_be_a_vote = gist.SIDE in marked  # "Kipling, I vote East" is very like "Kipling, I said East"
            return self._requested(label, 0.0 if may_be_a_vote else odds[label], listed)
        return listed if not listed.line else Meaning(Sense.BAFFLING)

    def _requested(self, command: str, odds: float, listed: Meaning) -> Meaning:
        is_sure = command not in CHANGES_THE_GAME or listed == Meaning(Sense.CLEAR, command)
        is_sure = is_sure or (self.by_gist and odds >= margins.GIST_TO_CHANGE)
        return self._fitted(Meaning(Sense.CLEAR if is_sure else Sense.UNSURE, command)) or _CHATTER

    def _typed_question(self, words: Words) -> Meaning:
        """Only what does no harm, since a line that is not understood may be a mistyped answer."""
        if len(words) < 3:
            return _CHATTER
        odds = gist.odds(self._marked(("hey", WAKE, *words))[0])
        asked = [command for command in _ONLY_TELL if odds[command] >= margins.GIST_TO_CHANGE]
        return Meaning(Sense.CLEAR, asked[0]) if asked else _CHATTER

    def _is_only_a_mention(self, words: Words, line: str) -> bool:
        """Each word of "I would have said East" is harmless, so the table alone would take it."""
        if line not in words or len(words) < 3 or is_a_listed_answer(words, line):
            return False
        if self.offered and _reply_to_an_offer(words, self.choices):
            return False
        marked, _, side = self._marked(words)
        return side == line and gist.odds(marked)["side"] < margins.GIST_ALLOWS_A_VOTE

    def _answer_by_gist(self, words: Words) -> Meaning | None:
        marked, name, side = self._marked(words)
        if not set(SCRIPTS[self.game].vocabulary.contested) & set(self.choices) or len(words) < 3:
            return None
        odds = gist.odds(marked)
        if gist.SIDE not in marked:
            may_abstain = "abstain" in self.choices and not name and _says_abstain(words)
            return Meaning(Sense.CLEAR, "abstain") if may_abstain and odds["abstain"] >= margins.GIST_TO_VOTE else None
        before = marked[: marked.index(gist.SIDE)]
        if not side or rules_out(before) or not NEGATIONS.isdisjoint(before[-2:]) or before[:1] == ("like",):
            return None
        opening = _after_greetings(before)
        if asks(opening[:2]) and _POLITE.isdisjoint(opening[:1]) and "i" not in opening[2:]:
            return None
        if name in self.open_to and odds["proxy"] >= margins.GIST_TO_VOTE:
            return Meaning(Sense.CLEAR, f"{name} {side}")
        rest = marked[len(before) + 1 :]
        if is_a_strangers(before, rest) or leaves_it_open(rest):
            return None
        return Meaning(Sense.CLEAR, side) if odds["side"] >= margins.GIST_TO_VOTE else None

    def _after_the_name(self, words: Words, hailed: bool) -> Meaning:
        opening = after(words, {(word,) for word in HESITATIONS})
        if not opening or set(opening) <= COURTESIES | _BREATHS:
            return Meaning(Sense.NAME_ALONE)
        if self._asks_about_a_player(opening):
            return Meaning(Sense.CLEAR, "scores")
        if _is_about_him(opening) and not hailed:
            is_a_player = opening[0] in self.players  # one may be called Will
            return self._about_a_player(opening, addressed=is_a_player) or _CHATTER
        if meaning := self._addressed(opening, hailed):
            return meaning
        return Meaning(Sense.BAFFLING) if hailed or is_for_the_host(opening) else _CHATTER

    def _asks_about_a_player(self, words: Words) -> bool:
        return words[0] == "is" and words[-1] in _STANDINGS and not set(self.players).isdisjoint(words)

    def _before_the_name(self, words: Words) -> Meaning:
        if words[-1] in _TAKES_HIM or (len(words) == 1 and self.talk):  # "more Kipling"
            return _CHATTER
        return self._addressed(words, hailed=False, strict=True) or _CHATTER

    def _addressed(self, words: Words, hailed: bool, strict: bool = False) -> Meaning | None:
        if (
            meaning := self._about_a_player(words, addressed=True)
            or self._for_everyone(words)
            or self._for_several(words)
        ):
            return meaning
        if (meaning := self._answer(words)).line:
            return meaning
        return self._fitted(request(words, hailed, strict))

    def _fitted(self, meaning: Meaning | None) -> Meaning | None:
        """Asking to get on to the voting ends any timed talk, whatever the game calls that."""
        if meaning and meaning.line == "vote" and self.timed and self.choices and "vote" not in self.choices:
            return Meaning(meaning.sense, self.choices[0])
        return meaning

    def _answer(self, words: Words) -> Meaning:
        if not self.choices:
            return _CHATTER
        if self.offered and (reply := _reply_to_an_offer(words, self.choices)):
            return reply
        if own := SCRIPTS[self.game].meaning(words, self.about, self.so_far):
            return own
        if self.talk:
            return Meaning(Sense.CLEAR, self.choices[0]) if words == words_of(self.choices[0]) else _CHATTER
        asides = {(word, *words_of(player)) for word in ("sorry", "with", "as") for player in self.players}
        return answer(without(words, asides), self.choices)  # "sorry Tom, East"

    def _for_everyone(self, words: Words) -> Meaning | None:
        rest = after(words, phrases_of(sentences.FOR_EVERYONE))
        if self.together and rest != words and len(rest) == 1 and (line := answer(rest, self.choices).line):
            return Meaning(Sense.CLEAR, f"all {line}")
        return None

    def _for_several(self, words: Words) -> Meaning | None:
        votes = self.together and declaration(words, dict(self.names), self.values, by_ear=not self.typed)
        return Meaning(Sense.CLEAR, "; ".join(f"{name} {value}" for name, value in votes.items())) if votes else None

    def _about_a_player(self, words: Words, addressed: bool) -> Meaning | None:
        away = {form: name for form, name in self.names if name in self.away}
        found = about_a_player(words, away, self.values, by_ear=not self.typed) if away else None
        if not (found and found.what == "join"):  # only someone who is away can be back
            found = about_a_player(words, dict(self.names), self.values, by_ear=not self.typed)
        if not found:
            return None
        what, name, value = found
        if what in ("join", "leave"):
            is_back = what == "join" and name in self.away and "back" in words and not self.talk
            return Meaning(Sense.CLEAR, f"{what} {name}") if addressed or is_back else None
        if what == "change" and self.mendable and addressed:
            return Meaning(Sense.CLEAR, f"change {name} {value}")
        if name not in self.open_to or (not addressed and (self.talk or what == "change")):
            return None
        # "Priya, East" may only be urging her on.
        may_urge = what == "terse" and not (addressed or self.declared)
        return Meaning(Sense.UNSURE if may_urge else Sense.CLEAR, f"{name} {value}")
