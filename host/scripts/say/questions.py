"""The host's own questions: whether something was meant, what it lacks, and what to try if it was not understood."""

from collections import defaultdict

from host.engine.game import Ask
from host.intent import DECLARATION, Intent, Voter

from ..understand.commands import COMMANDS, MORE, Command
from .wording import Wording, counted, duration, listed, mark

_MOVE_ON = "Move on?"
READY = "Ready to vote?"
SPEAKER = "Who's speaking?"
WHICH_SIDE = "For which side?"


def _filled(line: str, intent: Intent) -> str:
    value = ", ".join(intent.value.split()).capitalize() if intent.kind == "change" else intent.value
    clock = duration(intent.amount) if intent.amount else "No clock"
    length = duration(intent.amount or MORE)
    limit = f"End the game in {counted(intent.amount, 'minute')}" if intent.amount else "Play on to the target"
    return line.format(
        player=mark(intent.player), value=mark(value), amount=intent.amount, length=length, clock=clock, limit=limit
    )


def check(intent: Intent, ask: Ask, of_last_turn: bool = False) -> str:
    """Return what the host asks before it carries out an intent that it is unsure of."""
    if intent.kind == "vote" and ask.kind.timed and ask.choices[0] != "vote":
        return _MOVE_ON
    if command := COMMANDS.get(intent.kind):
        return _filled(command.check, intent).replace("?", " last turn?" if of_last_turn else "?")
    if intent.kind == DECLARATION:
        camps = defaultdict(list)
        for who, value in intent.votes:
            camps[value].append(mark(who) if isinstance(who, str) else "the rest" if intent.players else "everyone")
        return f"{', '.join(f'{value.title()} for {listed(names)}' for value, names in camps.items())}?"
    if ask.kind.talk and not intent.player:
        return COMMANDS["vote"].check if ask.choices[0] == "vote" else _MOVE_ON
    name = intent.player or ask.player
    if name and intent.value not in ("yes", "no"):
        return f"{intent.value.capitalize()} for {mark(name)}?"
    return f"Final answer: {intent.value}, then?"


def for_a_slot(intent: Intent, slot: str) -> str:
    return _filled(dict(COMMANDS[intent.kind].needs)[slot], intent)


def for_voters(intent: Intent, value: str) -> str:
    who = "Who else" if any(own == value and voter is not Voter.COUNTED for voter, own in intent.votes) else "Who"
    return f"{who} abstained?" if value == "abstain" else f"{who} is {value.title()}?".replace("Who is", "Who's")


def expected_votes(number: int) -> str:
    return f"I expect {counted(number, 'vote')}, counting any who abstain."


def needs_spelling(command: Command) -> str:
    return f"Without the download I can't spell a name by ear, so please type: {command.name}, and the name."


def nearest(wording: Wording, command: str, ask: Ask, paused: bool) -> str:
    """The host was spoken to and did not follow. It offers the nearest thing, or else what fits the moment."""
    sorry = wording.vary("baffled", "Sorry, I missed that.", "That was beyond me.", "I did not follow.")
    if paused and not command:
        return f"{sorry} To go on, say: Kipling, continue."
    if command in ("", "skip") and ask.kind.talk and not ask.kind.keys_only and ask.choices[0] != "vote":
        return f"{sorry} To move on, say: Kipling, {ask.choices[0]}."
    usual = "vote" if ask.kind.timed else wording.vary("suggestion", "change", "scores", "repeat")
    offer = COMMANDS[command or usual].offer
    return f"{sorry} I can {offer[0]}. Say: Kipling, {offer[1]}." if offer else sorry
