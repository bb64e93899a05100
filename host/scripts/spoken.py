"""What may be said at each question. Speech is matched only against what makes sense now."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from host.engine import play
from host.engine.game import Ask
from host.engine.kinds import Kind
from host.engine.state import State
from host.grammar import Grammar, Phrase
from host.intent import DECLARATION, Intent, Voter, answer

from .registry import SCRIPTS
from .script import Vocabulary
from .understand.commands import COMMANDS
from .understand.context import Context, Moment, context
from .understand.details import THE_REST
from .understand.phrases import COMMON_WORDS, FILLERS, NEAR_MISSES, NOT_COMMANDS, SECOND_THOUGHTS, SYNONYMS
from .understand.reader import Reader
from .understand.templates import expand
from .understand.wordings import WAKE

# These are priors, against 1 for each decoy. A higher one hears its phrase more often, rightly or not.
_WEIGHTS = {"yes": 500, "no": 1000}
_COMMAND_WEIGHT, _FILLER_WEIGHT = 8, 24
_RARE_WEIGHT = 60  # A gesture or a negation needs this, or it is bent into a side.
_REPLIES = ("yes", "no")
_TITLES = ("game", "variant")  # These are answered by a title, which Vosk hears better than Whisper spells.


def _vocabulary() -> Vocabulary:
    """Join every game's, since a table that changes games goes on using the words of both."""
    own = [script.vocabulary for script in SCRIPTS.values()]
    weights = _WEIGHTS | {word: weight for each in own for word, weight in each.weights.items()}
    return Vocabulary(
        weights,
        tuple(word for each in own for word in each.contested),
        tuple(word for each in own for word in each.common),
    )


def _answers(ask: Ask, state: State) -> Iterator[Phrase]:
    vocabulary = _vocabulary()
    for value in ask.choices:
        for words in (value, *SYNONYMS.get(value, ())):
            yield Phrase(words, answer(value), vocabulary.weights.get(words, 2))
        if value not in _REPLIES:  # A check adds these to any question, and the game knows only its own answers.
            yield from SCRIPTS[state.options.game].phrases(ask.about, value)


def _gestures(now: Context) -> Iterator[Phrase]:
    """Without a phrase of its own, "fist" is bent into a side, and then doubted."""
    for value in now.choices:
        brief = [words for words in expand(now.script.gestures.get(value, value)) if len(words.split()) == 1]
        yield from (Phrase(words, answer(value), _RARE_WEIGHT) for words in brief if words != value)


def _by_name(ask: Ask, state: State, now: Context) -> Iterator[Phrase]:
    mendable = play.rules_of(state).mendable and ask.kind is not Kind.SEALED
    for form, name in now.names:
        if name in now.away:
            continue
        yield Phrase(f"{WAKE} {form} is leaving", Intent("leave", name))
        for number, value in enumerate(now.values):
            weight = int(number < 3)  # A few are enough to teach Vosk what follows a name.
            if name in now.open_to:
                yield Phrase(f"{WAKE} {form} {value}", answer(value, name), weight * _COMMAND_WEIGHT)
            if mendable and (state.last or name in now.open_to):
                yield Phrase(f"{WAKE} change {form} {value}", Intent("change", name, value), weight)
                yield Phrase(f"{WAKE} change {form} to {value}", Intent("change", name, value), 0)


def _commands(ask: Ask) -> Iterator[Phrase]:
    for command in COMMANDS.values():
        if command.name != "vote":
            for words in command.short:
                weight = _COMMAND_WEIGHT if words == command.name else 3
                yield Phrase(f"{WAKE} {words}", Intent(command.name), weight)
        elif ask.kind.timed or ask.kind is Kind.SEALED:  # At a sealed vote, it gives up waiting for phones.
            yield from (Phrase(f"{WAKE} {words}", Intent("vote"), _COMMAND_WEIGHT) for words in command.short)


def grammar(ask: Ask, state: State, sounds_like: Mapping[str, str], moment: Moment) -> Grammar:
    """If the host has offered an answer, "yes" and "no" are listened for too."""
    now = context(ask, state, sounds_like, moment, commands_only=moment.paused)
    widened = replace(ask, choices=(*ask.choices, *_REPLIES)) if now.is_checking else ask
    phrases = _phrases(widened, state, now, commands_only=moment.paused)
    return phrases if ask.about in _TITLES else replace(phrases, awaits_a_reply=now.is_checking, sentences=Reader(now))


def grammar_for_a_check(
    check: Ask, behind: Ask, state: State, sounds_like: Mapping[str, str], moment: Moment
) -> Grammar:
    """The question `behind` the check takes no spoken answer meanwhile."""
    now = context(behind, state, sounds_like, moment, commands_only=True)
    return replace(_phrases(check, state, now, commands_only=False), awaits_a_reply=True, sentences=Reader(now))


def grammar_for_a_follow_up(behind: Ask, state: State, sounds_like: Mapping[str, str], moment: Moment) -> Grammar:
    """The reply needs no "Kipling", even in a debate, and is not taken as an answer to the question `behind`."""
    assert moment.pending
    if moment.wants == THE_REST:
        return grammar(behind, state, sounds_like, moment)
    now = context(behind, state, sounds_like, moment)
    if moment.wants == "answer":
        phrases = _phrases(Ask(now.about, moment.pending.player, now.choices), state, now, commands_only=False)
    else:
        now = replace(now, choices=())
        phrases = _for_an_answer(replace(behind, choices=()), [*_commands(behind), *_by_name(behind, state, now)], ())
    return replace(phrases, awaits_a_reply=moment.wants != "answer", sentences=Reader(now))


def _phrases(ask: Ask, state: State, now: Context, commands_only: bool) -> Grammar:
    answers = [] if ask.kind.keys_only else list(_answers(ask, state))
    answers += _gestures(now) if answers and now.hands_out else ()
    addressed = [*_commands(ask), *_by_name(ask, state, now)]
    if ask.kind.talk:
        own = [each for each in answers if each.words not in COMMANDS]
        addressed += [replace(each, words=f"{WAKE} {each.words}", weight=_COMMAND_WEIGHT) for each in own]
    for value in ask.choices if ask.kind is Kind.ANY_ORDER else ():
        everyone = Intent(DECLARATION, votes=((Voter.REST, value),))
        addressed += [Phrase(f"{WAKE} all {value}", everyone, _COMMAND_WEIGHT)] * (value in now.values)
    if ask.kind.talk or commands_only or not answers:
        return _over_talk(addressed)
    parts = SCRIPTS[state.options.game].parts(ask, now.so_far)
    # The turn's last answer sets off the result, so there the host waits longer for any "no, East".
    is_careful = now.hands_out or len(play.asks(state)) == 1
    sides = () if is_careful else tuple(side for side in now.sides if side in ask.choices)
    for_an_answer = _for_an_answer(ask, [*addressed, *answers, *parts], answers)
    return replace(for_an_answer, said_alone=sides, takes_a_list=now.hands_out)


def _over_talk(addressed: Sequence[Phrase]) -> Grammar:
    false_wakes = NEAR_MISSES[WAKE].split()
    about_the_man = [f"{WAKE} {word}" for word in NOT_COMMANDS.split() * 3]
    return Grammar(
        WAKE,
        tuple(addressed),
        (*COMMON_WORDS.split(), *false_wakes, *_vocabulary().common, *about_the_man),
        needs_name=True,
    )


def _for_an_answer(ask: Ask, phrases: Sequence[Phrase], answers: Sequence[Phrase]) -> Grammar:
    single = tuple(value for value in ask.choices if " " not in value)
    hesitant = [
        Phrase(f"{filler} {value}", answer(value), _FILLER_WEIGHT * (value in single))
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
        WAKE,
        (*phrases, *hesitant),
        (*wrong, *negations * _RARE_WEIGHT),
        single,
        SECOND_THOUGHTS,
        near_misses=tuple((value, word) for value in contested for word in NEAR_MISSES[value].split()),
    )
