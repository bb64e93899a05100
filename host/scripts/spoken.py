"""What may be said at each question. Speech is matched only against what makes sense now."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from anyascii import anyascii
from msgspec.structs import replace

from host.engine import play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.state import State
from host.grammar import Grammar, Phrase
from host.margins import COMMAND_WEIGHT, FILLER_WEIGHT, NEGATION_WEIGHT, SURE_COMMAND
from host.text import fold

from .meaning.players import usual_sounds
from .meaning.situation import Situation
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
from .script import Vocabulary

# Priors, against 1 for each decoy. They trade missed answers for wrongly taken ones.
_WEIGHTS, _SURE = {"yes": 500, "no": 1000}, {"yes": 0.6, "no": 0.55}
_TITLES = ("game", "variant")  # questions answered by a title, which Vosk hears better than Whisper spells
_RESERVED = (*FILLERS, *SECOND_THOUGHTS, WAKE, "all", "not", "the", "i")


def _vocabulary() -> Vocabulary:
    """Every game's together, since a table that changes games goes on using the words of both."""
    own = [script.vocabulary for script in SCRIPTS.values()]
    weights = _WEIGHTS | {word: weight for each in own for word, weight in each.weights.items()}
    return Vocabulary(
        weights,
        _SURE | {word: sure for each in own for word, sure in each.sure.items()},
        tuple(word for each in own for word in each.contested),
        tuple(word for each in own for word in each.common),
        (*_RESERVED, *weights, *(word for each in own for word in each.reserved)),
    )


# Deprecated: each script has its own `vocabulary`.
WEIGHTS = _vocabulary().weights
SURE = _vocabulary().sure
CONTESTED = _vocabulary().contested


def _sayable(sounds_like: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """Spoken form to name, for each player who cannot be mistaken for an answer or for someone else."""
    reserved = set(_vocabulary().reserved)
    forms = [(fold(anyascii(form)), name) for name in names for form in {name, sounds_like.get(name, name)}]
    shared = {form for form, name in forms for other_form, other in forms if form == other_form and name != other}
    return {
        form: name for form, name in forms if form.split() and form not in shared and reserved.isdisjoint(form.split())
    }


def _with_usual_sounds(sounds_like: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """As `_sayable`, with "neev" for Niamh unless the table has been told otherwise."""
    own = _sayable(sounds_like, names)
    usual = [(sound, name) for name in names if name not in sounds_like for sound in usual_sounds(name)]
    taken = Counter([*(sound for sound, _ in usual), *map(fold, names), *own, *_vocabulary().reserved])
    return own | {sound: name for sound, name in usual if taken[sound] == 1}


def _answers(ask: Ask, state: State) -> Iterator[Phrase]:
    vocabulary = _vocabulary()
    for value in ask.choices:
        for words in (value, *SYNONYMS.get(value, ())):
            yield Phrase(words, value, vocabulary.weights.get(words, 2), sure=vocabulary.sure.get(value, 0.9))
        yield from SCRIPTS[state.options.game].phrases(ask.about, value)


def _by_name(ask: Ask, state: State, names: Mapping[str, str]) -> Iterator[Phrase]:
    rules = play.rules_of(state)
    about, values = next(iter(rules.amendable.items()), ("", ()))
    given = rules.shown(state.options, state.turn, None, False).answers
    sealed = ask.kind is Kind.SEALED
    for form, name in names.items():
        yield Phrase(f"{WAKE} {form} is leaving", f"leave {name}")
        may_answer = not sealed and (ask.about == about or (name in given and not ask.kind.timed))
        for number, value in enumerate(values):
            weight = int(number < 3)  # a few are enough to teach the recogniser what follows a name
            if may_answer:
                yield Phrase(f"{WAKE} {form} {value}", f"{name} {value}", weight * COMMAND_WEIGHT, sure=0.9)
            if state.last and rules.mendable:
                yield Phrase(f"{WAKE} change {form} {value}", f"change {name} {value}", weight)
                yield Phrase(f"{WAKE} change {form} to {value}", f"change {name} {value}", 0)


def _commands() -> Iterator[Phrase]:
    lines = SPOKEN_LINES | {words: command.name for command in COMMANDS for words in command.spoken}
    for words, line in lines.items():
        yield Phrase(f"{WAKE} {words}", line, COMMAND_WEIGHT if words == line else 3, sure=SURE_COMMAND)


def _is_declared(ask: Ask, state: State) -> bool:
    return ask.kind is Kind.ANY_ORDER and SCRIPTS[state.options.game].declared(state.options)


def situation(
    ask: Ask,
    state: State,
    sounds_like: Mapping[str, str],
    so_far: str | None = None,
    commands_only: bool = False,
    typed: bool = False,
) -> Situation:
    keys_only = ask.keys_only and not typed
    rules = play.rules_of(state)
    about, values = next(iter(rules.amendable.items()), ("", ()))
    given = rules.shown(state.options, state.turn, None, False).answers
    open_to = state.table.here if ask.about == about else [] if ask.kind.timed else list(given)
    return Situation(
        state.options.game,
        ask.about,
        () if keys_only or (commands_only and not ask.kind.talk) else tuple(ask.choices),
        tuple(sorted((_sayable if typed else _with_usual_sounds)(sounds_like, state.table.seats).items())),
        talk=ask.kind.talk or keys_only or commands_only,
        timed=ask.kind.timed,
        so_far=so_far,
        together=ask.kind is Kind.ANY_ORDER,
        values=tuple(values),
        open_to=() if ask.kind is Kind.SEALED and not typed else tuple(open_to),
        mendable=bool(state.last and rules.mendable),
        typed=typed,
        declared=_is_declared(ask, state),
        away=state.table.absent,
    )


def grammar(
    ask: Ask,
    state: State,
    sounds_like: Mapping[str, str],
    so_far: str | None = None,
    commands_only: bool = False,
    offered: bool = False,
) -> Grammar:
    """If the host has `offered` an answer, "yes" and "no" are listened for too."""
    widened = replace(ask, choices=(*ask.choices, "yes", "no")) if offered else ask
    phrases = _phrases(widened, state, sounds_like, so_far, commands_only)
    if ask.about in _TITLES:
        return phrases
    sentences = situation(ask, state, sounds_like, so_far, commands_only)
    return replace(phrases, sentences=replace(sentences, offered=offered))


def _phrases(
    ask: Ask, state: State, sounds_like: Mapping[str, str], so_far: str | None, commands_only: bool
) -> Grammar:
    answers = [] if ask.keys_only else list(_answers(ask, state))
    addressed = [*_commands(), *_by_name(ask, state, _sayable(sounds_like, state.table.here))]
    if ask.kind.talk:
        addressed += [Phrase(f"{WAKE} {each.words}", each.meaning, COMMAND_WEIGHT, sure=each.sure) for each in answers]
    if ask.kind is Kind.SEALED:  # which gives up waiting for phones
        addressed += [Phrase(f"{WAKE} {words}", "vote", COMMAND_WEIGHT, sure=0.9) for words in SYNONYMS["vote"]]
    if ask.kind is Kind.ANY_ORDER:
        addressed += [Phrase(f"{WAKE} all {value}", f"all {value}", COMMAND_WEIGHT, sure=0.9) for value in ask.choices]
    if ask.kind.talk or commands_only or not answers:
        return _over_talk(addressed)
    parts = SCRIPTS[state.options.game].parts(ask, so_far)
    return _for_an_answer(ask, [*addressed, *answers, *parts], answers)


def _over_talk(addressed: Sequence[Phrase]) -> Grammar:
    false_wakes = NEAR_MISSES[WAKE].split()
    about_the_man = [f"{WAKE} {word}" for word in NOT_COMMANDS.split() * 3]
    return Grammar(
        tuple(addressed),
        (*COMMON_WORDS.split(), *false_wakes, *_vocabulary().common, *about_the_man),
        fillers=("the",),
        wake=WAKE,
        near_misses=tuple((WAKE, word) for word in false_wakes),
    )


def _for_an_answer(ask: Ask, phrases: Sequence[Phrase], answers: Sequence[Phrase]) -> Grammar:
    single = tuple(value for value in ask.choices if " " not in value)
    hesitant = [
        Phrase(f"{filler} {value}", value, FILLER_WEIGHT * (value in single))
        for filler in FILLERS
        for value in ask.choices
    ]
    heard = dict.fromkeys([WAKE, *(word for phrase in answers for word in phrase.words.split())])
    decoys = " ".join([COMMON_WORDS, *(NEAR_MISSES.get(word, "") for word in heard)])
    wrong = [word for word in dict.fromkeys(decoys.split()) if word not in single]
    # "Not" before an answer must be heard as what it is.
    deniable = [value for value in single if value in NEAR_MISSES and value != "no"]
    negations = [f"{word} {value}" for word in ("not", "no") for value in deniable]
    contested = [value for value in single if value in _vocabulary().contested]
    return Grammar(
        (*phrases, *hesitant),
        (*wrong, *negations * NEGATION_WEIGHT),
        single,
        SECOND_THOUGHTS,
        (*FILLERS, "i", "the"),
        near_misses=tuple((value, word) for value in contested for word in NEAR_MISSES[value].split()),
    )
