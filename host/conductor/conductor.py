"""The dialogue with the table: an input and the time go in, and effects come out.

Invariants:
- Every typed line is followed by exactly one `Ask`, last, unless the program ends.
- What must be saved comes before anything that is shown or said. If saving fails, `unsaved` takes it all back.
- An answer counts only for the question that it was given to.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace

from host.engine import events, play
from host.engine.record import Played, Record
from host.engine.view import View
from host.grammar import Grammar
from host.scripts import recap, spoken
from host.scripts.plan import Pack
from host.scripts.say import company, table
from host.scripts.say.wording import Wording, mark

from . import (
    checks,
    inputs,
    messages,
    moves,
    pairing,
    privacy,
    question,
    replies,
    seats,
    snapshot,
    timekeeping,
    waiting,
)
from .delivery import Delivery
from .dialogue import Dialogue, Night
from .effects import Beats, Effect, Exit, Listen, Save, Silence
from .evening import Evening
from .lull import Lull
from .narrator import Narrator
from .phone_state import PhoneState
from .roll_call import CROSSED, RollCall


class Conductor:
    def __init__(
        self,
        record: Record,
        deck: Sequence[str],
        seed: int,
        sounds_like: Mapping[str, str],
        hears: bool = True,
        watched: bool = False,
        lively: bool = True,
        cases: Mapping[str, Sequence[str]] | None = None,
        taught: Collection[str] | None = None,
        delivery: Delivery | None = None,
        past: Sequence[Played] = (),
        warms_up: bool = False,
        packs: Mapping[str, Pack] | None = None,
        keeps_time: bool = True,
    ) -> None:
        wording = Wording(seed, hears, lively=lively)
        night = Night(deck, cases or {}, taught, past, warms_up, packs or {}, watched, keeps_time)
        evening = Evening(record.elapsed, record.elapsed)
        self.talk = Dialogue(night, record, wording, sounds_like, delivery or Delivery(), evening=evening)
        self._begin(0.0)

    def serve(self, serving: messages.Serving, paired: frozenset[str], last_id: int) -> None:
        """Turn phones on, before `start`. Question ids follow `last_id`, since a tap may outlive the program."""
        self.talk.phones = PhoneState(serving, paired)
        self.talk.roll = RollCall(last_id=last_id, private_count=0)

    def start(
        self,
        now: float,
        *,
        resumed: bool = False,
        clock: float | None = None,
        lesson: bool = False,
        started_by: str = "",
    ) -> list[Effect]:
        talk, out = self._begin(now)
        out.hurry = True  # At the start, the screen has nothing else to show while the host talks.
        if talk.phones.serving:
            out.add(talk.phones.serving)
        if resumed:
            company.recall(talk.wording, out.memory(talk.record))
            out.say("Welcome back.")
            out.say("" if talk.state.over else table.scores(talk.state.table))
        else:
            out.say(started_by and f"{mark(started_by)} starts the game.")
            out.opening(talk.record)
        out.scores(talk.state)
        if lesson:
            moves.teach(talk, out)
        if talk.state.over:
            out.tell([events.GameOver()], talk.record, None, "keys")
        elif not moves.draw(talk, out) and not play.too_few(talk.state):
            out.turn(talk.state)
        moves.lock_if_due(talk, out)
        moves.time_up_if_due(talk, out)
        question.begin(talk, out, clock, resumed)
        pairing.note_hands_seen(talk, resumed)
        return self._reply(ask=True)

    def handle(self, event: inputs.Input, now: float) -> list[Effect]:
        talk, out = self._begin(now)
        if isinstance(event, inputs.Typed | inputs.Key | inputs.Stop):
            out.add(Silence())
        if isinstance(event, inputs.Typed | inputs.Key | inputs.Heard | inputs.Reply):
            timekeeping.close_the_lesson(talk)
        match event:
            case inputs.Typed() | inputs.Key() if talk.lesson.skippable and _skips_lesson(event):
                _end_lesson(talk, out)
            case inputs.Typed():
                replies.typed_line(talk, out, event)
            case inputs.Reply() | inputs.Command() | inputs.Arrival() | inputs.Choice() | inputs.Card():
                self._from_a_seat(event)
            case inputs.Paired(keys):
                pairing.paired(talk, out, keys)
            case inputs.Claimed(name):
                pairing.claimed(talk, out, name)
            case inputs.GaveUp():
                pairing.gave_up(talk, out, event)
            case inputs.Moved(serving):
                talk.phones = talk.phones.moved_to(serving)
                privacy.left(talk, out)
                out.say(
                    "The laptop has a new address. Scan the code again, and tap your name." * bool(talk.phones.paired)
                )
                out.add(serving)
            case inputs.Heard(token, intent) if token == talk.roll.token:
                replies.heard(talk, out, intent)
            case inputs.Doubted(token, intent) if token == talk.roll.token:
                replies.doubted(talk, out, intent)
            case inputs.Missed(token, reason, nearest) if token == talk.roll.token:
                replies.missed(talk, out, reason, nearest)
            case inputs.TakenBack(token, meant) if talk.roll.last_heard == (token, talk.record.progress):
                replies.taken_back(talk, out, meant)
            case inputs.Talking(on):
                talk.own = talk.own.heard(on, now)
                talk.lull = talk.lull if talk.is_confirming or talk.paused else talk.lull.heard(on, now)
            case inputs.Key() if privacy.unwarned(talk):
                privacy.warn(talk, out)
            case inputs.Left():
                privacy.left(talk, out)
            case inputs.Spoken(aloud):
                privacy.told(talk, aloud)
                timekeeping.finished_talking(talk, out, aloud)
                talk.lull = talk.lull.after_the_host(now)
            case inputs.Tick():
                timekeeping.tick(talk, out)
                timekeeping.count_the_minutes(talk, out)
                checks.lapse(talk, out)
                waiting.nudge(talk, out)
                timekeeping.notice_a_lull(talk, out)
            case inputs.Woke(slept_at):
                timekeeping.woke(talk, out, slept_at)
            case inputs.Notice(what, mend):
                out.show("notice", f"{what} {mend}".strip(), what)
            case inputs.Stop(for_good):
                moves.stop(talk, out, for_good)
        effects = self._reply(ask=isinstance(event, inputs.Typed))
        called = self.talk.roll.find(self._before.roll.called_id)
        if self._before.roll.questions and (not called or called.answered):
            self.talk.roll = self.talk.roll.closed(_source(event), now)
        return effects

    def _from_a_seat(self, event: seats.Sent) -> None:
        """Take what a seat sent. Only the sender is told of a refusal, since the reason could give a secret away."""
        try:
            seats.take(self.talk, self.out, event)
        except seats.Refused as refused:
            now, self.talk = self.talk.now, self._before
            self._begin(now)[1].refuse_to(seats.sender(event), refused.reason, refused.why)

    def unsaved(self, event: inputs.Input, why: str, now: float, gone: bool = False) -> list[Effect]:
        """Take back the reply to `event`, which could not be saved. `gone` means that the whole save has vanished."""
        if not (gone and self.out.leaving) and (self.out.leaving or self.talk.record is self._before.record):
            return [effect for effect in self.out.effects() if not isinstance(effect, Save)]  # No move was lost.
        if isinstance(event, inputs.Stop):
            return [messages.Say(f"The game is not saved: {why}.", "notice"), Exit()]
        self.talk = replace(self._before, evening=self.talk.evening)
        talk, out = self._begin(now)
        if talk.clock and not talk.clock.left(now):
            talk.timing = talk.timing.held(now)
        reason = f"That was not saved: {why}. Mend that, then answer again."
        reason += " The save has gone, and I will then write it afresh." if gone else " The game so far is safe."
        out.refuse(reason)
        if isinstance(event, seats.Sent) and (sender := seats.sender(event)):
            out.refuse_to(sender, reason, "unsaved")
        effects = self._reply(ask=isinstance(event, inputs.Typed))
        return effects[1:] if out.entries else effects

    def snapshot(self, viewer: str | None = None, told: View | None = None) -> snapshot.Snapshot:
        return snapshot.snapshot(self.talk, viewer, told)

    def is_guarded(self, name: str) -> bool:
        return pairing.is_guarded(self.talk, name)

    @property
    def needs_keys(self) -> bool:
        return self.talk.ask.kind.keys_only

    def foresee(self) -> list[str]:
        """Return the sentences that the next answer may need, the most pressing first."""
        ask = self.talk.ask
        lines = [self._reply_to(value) for value in (() if ask.kind.private else ask.choices)]
        first = [line for reply in lines for line in reply[:1]]
        rest = [line for reply in lines[:3] for line in reply[1:]]
        return list(dict.fromkeys(first + rest))

    def _reply_to(self, value: str) -> list[str]:
        effects = copy(self).handle(inputs.Typed(value), self.talk.now + CROSSED)
        beats = (beat for effect in effects if isinstance(effect, Beats) for beat in effect.beats)
        return [line for beat in beats for line in beat.sentences]

    def _begin(self, now: float) -> tuple[Dialogue, Narrator]:
        self._before = self.talk
        self.talk = replace(self.talk, now=now, wording=copy(self.talk.wording))
        self.out = Narrator(self.talk.wording, self.talk.sounds_like, self.talk.night)
        return self.talk, self.out

    def _reply(self, ask: bool) -> list[Effect]:
        """Return the reply's effects, ending with whatever has changed and then the question."""
        talk, before, out = self.talk, self._before, self.out
        clock_changed = talk.clock != before.clock
        timekeeping.save(talk, out, clock_changed)
        if out.leaving:
            out.add(Exit())
            return out.effects()
        if out.speaks:
            talk.lull = talk.lull.while_the_host_talks()
        has_moved = talk.record.steps is not before.record.steps  # A guest's card is no move, and nobody may notice it.
        if not talk.state.over:
            talk.plan = talk.recap = None
        elif has_moved or not talk.recap:
            talk.recap = recap.of_a_game(talk.record.games()[-1])
        if has_moved:
            talk.open_questions()
        may_show_a_hand = has_moved or talk.look.step != before.look.step or talk.phones.paired != before.phones.paired
        if talk.phones.serving and may_show_a_hand:
            pairing.note_hands_seen(talk)
        waiting.follow(talk)
        pause_changed = talk.timing.pause != before.timing.pause
        if pause_changed:
            talk.lull = Lull()
        phones_changed = bool(before.roll.questions) and talk.on_phones != before.on_phones
        asks_anew = talk.roll.called_id != before.roll.called_id or talk.follow_up != before.follow_up
        moved_on = has_moved or phones_changed or asks_anew
        if clock_changed:
            out.add(snapshot.clock(talk))
        if moved_on or pause_changed or talk.timing.floor != before.timing.floor:
            out.add(snapshot.board(talk))
        if ask or moved_on:
            out.add(*out.closing, *question.shown(talk))
        if ask or pause_changed or talk.roll.token != before.roll.token:
            out.add(Listen(talk.roll.token, _grammar(talk)))
        return out.effects()


def _source(event: inputs.Input) -> str:
    match event:
        case inputs.Typed() | inputs.Key():
            return "keys"
        case inputs.Heard() | inputs.Doubted() | inputs.Missed() | inputs.TakenBack():
            return "voice"
        case inputs.Reply(via=via):
            return via
    return "other"


def _grammar(talk: Dialogue) -> Grammar:
    if talk.is_confirming:
        return spoken.grammar_for_a_check(talk.ask, talk.question, talk.state, talk.sounds_like, talk.moment)
    grammar = spoken.grammar_for_a_follow_up if talk.follow_up else spoken.grammar
    return grammar(talk.ask, talk.state, talk.sounds_like, talk.moment)


def _skips_lesson(event: inputs.Typed | inputs.Key) -> bool:
    if isinstance(event, inputs.Key):
        return True
    return event.line.strip().lower() == "skip" or (event.live and not event.line)


def _end_lesson(talk: Dialogue, out: Narrator) -> None:
    talk.lesson = talk.lesson.interrupted()
    talk.look = talk.look.postponed(talk.now)  # The lesson may have covered the warning.
    out.announce(talk.state)
    question.prompt(talk, out)
