"""The host's own questions, which the rules never see."""

from host.engine import play
from host.engine.game import Ask
from host.engine.moves import Answer, End, IllegalMove, Move
from host.engine.registry import GAMES

from . import messages, moves, privacy, question, rematch
from .dialogue import Aside, Dialogue
from .narrator import Narrator

_CHECK_SECONDS = 10.0


def is_one(talk: Dialogue, answer: Answer) -> bool:
    if answer.about in (play.REMATCH.about, play.TOO_FEW.about):
        return True
    if talk.aside and answer.about == talk.aside.ask.about:
        return True
    return answer.about == talk.ask.about and talk.ask not in play.open_asks(talk.state)


def confirm(talk: Dialogue, out: Narrator, command: str) -> None:
    command = "quit" if talk.state.winners else command  # there is no game left to end
    talk.aside = Aside(Ask("confirm", None, ("yes", "no")), command)
    question.begin(talk, out)


def may_check(talk: Dialogue) -> bool:
    """A check would unmask the line at a secret question, and would take the place of another aside."""
    return not (talk.aside or talk.ask.keys_only)


def check(talk: Dialogue, out: Narrator, line: str) -> None:
    """Ask whether this was meant."""
    talk.aside = Aside(Ask("confirm", None, ("yes", "no")), line, lapses_at=talk.now + _CHECK_SECONDS)
    question.begin(talk, out)


def is_checking(talk: Dialogue) -> bool:
    return bool(talk.aside and talk.aside.lapses_at is not None)


def withdraw(talk: Dialogue) -> str:
    """Drop a check without a word, and return the line that it was about."""
    assert talk.aside
    line, talk.aside = talk.aside.subject, None
    talk.token += 1
    talk.open_questions()
    return line


def lapse(talk: Dialogue, out: Narrator) -> None:
    if talk.aside and talk.aside.lapses_at is not None and talk.now > talk.aside.lapses_at:
        withdraw(talk)
        if not talk.ask.kind.talk:
            question.prompt(talk, out)


def take(talk: Dialogue, out: Narrator, answer: Answer, via: str) -> None:
    if answer.about == "peek" and privacy.too_soon(talk):
        return privacy.warn(talk, out)
    subject = talk.aside.subject if talk.aside else ""
    move = _move_for(talk, answer, subject)
    if answer.about == "game" and len(talk.state.table.here) < GAMES[answer.value].fewest:
        raise IllegalMove("players", answer.value)
    if move:
        play.apply(talk.state, move)  # if it is refused, the answer was not taken
    out.add(messages.Answer(answer.about, answer.player, answer.value, via))
    if move:
        return moves.make(talk, out, move, via)
    match answer.about, answer.value, subject:
        case ("rematch", "no", _) | ("confirm", "yes", "quit"):
            return moves.stop(talk, out)
        case ("players", _, _):
            return out.say("Waiting.")
        case ("peek", _, _):
            talk.peeked_at = len(talk.record.steps)
        case ("rematch", _, _):
            talk.aside = rematch.WHICH_GAME
        case ("game", game, _):
            talk.aside = rematch.which_variant(game)
        case _:
            talk.aside = None
    return question.begin(talk, out)


def _move_for(talk: Dialogue, answer: Answer, subject: str) -> Move | None:
    options = talk.state.options
    match answer.about, answer.value, subject:
        case ("rematch", "yes", _):
            return rematch.move(talk.state, options.game, options.variants)
        case ("variant", chosen, game):
            earlier = [each.state.options for each in talk.record.games() if each.state.options.game == game]
            return rematch.move(talk.state, game, chosen.split(), earlier[-1] if earlier else None, bool(talk.serving))
        case ("players", "end", _) | ("confirm", "yes", "end"):
            return End()
    return None
