"""What may be said at each question. Speech is matched only against what makes sense now."""

from collections.abc import Iterator, Mapping

from anyascii import anyascii

from host.engine import play
from host.engine.game import Ask
from host.engine.state import State
from host.grammar import Grammar, Phrase
from host.text import fold

from .phrases import (
    COMMANDS,
    COMMON_WORDS,
    FILLERS,
    NEAR_MISSES,
    NOT_COMMANDS,
    SECOND_THOUGHTS,
    SPOKEN_LINES,
    SYNONYMS,
    WAKE,
)
from .registry import SCRIPTS

# Priors, against 1 for each decoy. They trade missed answers for wrongly taken ones.
WEIGHTS = {"east": 1500, "west": 1500, "yes": 500, "no": 1000, "abstain": 15, "pass": 6}
SURE = {"east": 0.7, "west": 0.7, "yes": 0.6, "no": 0.55}
SURE_COMMAND = 0.85
COMMAND_WEIGHT, FILLER_WEIGHT, NEGATION_WEIGHT = 8, 24, 60
CONTESTED = ("east", "west")  # their priors are so strong that a second pass must rule out the near misses
_RESERVED = {
    *WEIGHTS,
    *FILLERS,
    *SECOND_THOUGHTS,
    WAKE,
    "all",
    "not",
    "the",
    "i",
    "good",
    "neutral",
    "bad",
    "why",
    "how",
}


def _sayable(state: State, sounds_like: Mapping[str, str]) -> dict[str, str]:
    """Spoken form to name, for each player who cannot be mistaken for an answer or for someone else."""
    forms = [(fold(anyascii(form)), name) for name in state.table.here for form in {name, sounds_like.get(name, name)}]
    return {
        form: name
        for form, name in forms
        if form.split() and not _RESERVED & set(form.split()) and all(other == name for f, other in forms if f == form)
    }


def _answers(ask: Ask, state: State) -> Iterator[Phrase]:
    for value in ask.choices:
        for words in (value, *SYNONYMS.get(value, ())):
            yield Phrase(words, value, WEIGHTS.get(words, 2), sure=SURE.get(value, 0.9))
        yield from SCRIPTS[state.options.game].phrases(ask.about, value)


def _by_name(ask: Ask, state: State, names: Mapping[str, str]) -> Iterator[Phrase]:
    rules = play.rules_of(state)
    about, values = next(iter(rules.amendable.items()))
    given = rules.shown(state.options, state.turn, None, False).answers
    for form, name in names.items():
        yield Phrase(f"{WAKE} {form} is leaving", f"leave {name}")
        for number, value in enumerate(values):
            weight = int(number < 3)  # a few are enough to teach the recogniser what follows a name
            if ask.about == about or (name in given and not ask.timed):
                yield Phrase(f"{WAKE} {form} {value}", f"{name} {value}", weight * COMMAND_WEIGHT, sure=0.9)
            if state.last and rules.uses_deck:
                yield Phrase(f"{WAKE} change {form} {value}", f"change {name} {value}", weight)
                yield Phrase(f"{WAKE} change {form} to {value}", f"change {name} {value}", 0)


def grammar(
    ask: Ask, state: State, sounds_like: Mapping[str, str], so_far: str | None = None, commands_only: bool = False
) -> Grammar:
    lines = SPOKEN_LINES | {words: command.name for command in COMMANDS for words in command.spoken}
    phrases = [
        Phrase(f"{WAKE} {words}", line, COMMAND_WEIGHT if words == line else 3, sure=SURE_COMMAND)
        for words, line in lines.items()
    ]
    phrases += _by_name(ask, state, _sayable(state, sounds_like))
    answers = [] if ask.keys_only else list(_answers(ask, state))
    phrases += [Phrase(f"{WAKE} {p.words}", p.meaning, COMMAND_WEIGHT, sure=p.sure) for p in answers if ask.talk]
    if ask.anyone:
        phrases += [Phrase(f"{WAKE} all {value}", f"all {value}", COMMAND_WEIGHT, sure=0.9) for value in ask.choices]
    if ask.talk or commands_only or not answers:
        decoys = f"{COMMON_WORDS} {NEAR_MISSES[WAKE]} east west good bad"
        return Grammar(
            tuple(p for p in phrases if p.words.startswith(f"{WAKE} ")),
            (*decoys.split(), *(f"{WAKE} {word}" for word in NOT_COMMANDS.split() * 3)),
            fillers=("the",),
            wake=WAKE,
            near_misses=tuple((WAKE, word) for word in NEAR_MISSES[WAKE].split()),
        )
    phrases += [*answers, *SCRIPTS[state.options.game].parts(ask, so_far)]
    single = tuple(value for value in ask.choices if " " not in value)
    phrases += [
        Phrase(f"{filler} {value}", value, FILLER_WEIGHT * (value in single))
        for filler in FILLERS
        for value in ask.choices
    ]
    heard = dict.fromkeys([WAKE, *(word for phrase in answers for word in phrase.words.split())])
    decoys = " ".join([COMMON_WORDS, *(NEAR_MISSES.get(word, "") for word in heard)])
    # "Not East" must be heard as what it is.
    negations = [
        f"{word} {value}" for word in ("not", "no") for value in single if value in NEAR_MISSES and value != "no"
    ]
    wrong = [word for word in dict.fromkeys(decoys.split()) if word not in single]
    return Grammar(
        tuple(phrases),
        (*wrong, *negations * NEGATION_WEIGHT),
        single,
        SECOND_THOUGHTS,
        (*FILLERS, "i", "the"),
        near_misses=tuple(
            (value, word) for value in single if value in CONTESTED for word in NEAR_MISSES[value].split()
        ),
    )
