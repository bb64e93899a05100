"""The dialogue with the table.

Invariants:
- Every typed line is followed by exactly one `Ask`, last, unless the program ends.
- What must be saved comes before anything that is shown or said. If saving fails, `unsaved` takes it all back.
- Speech counts only for the question that was open when it was captured.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

from host.engine import events, play
from host.engine import record as entries
from host.engine.game import Ask
from host.engine.moves import Answer, End, Expire, IllegalMove, Move, Rematch, Skip, Together
from host.engine.record import Record
from host.engine.view import view
from host.scripts import finale, spoken, table, typed
from host.scripts.phrases import CONFIRMED
from host.scripts.refusals import refusal
from host.scripts.registry import SCRIPTS
from host.scripts.typed import NotUnderstood, Request
from host.scripts.wording import Wording, duration, written

from . import inputs, messages, privacy, question, rematch, requests
from .clock import Clock
from .dialogue import Aside, Dialogue
from .effects import Effect, Exit, Hush, Listen, Speak
from .narrator import Narrator

SAVE_CLOCK_EVERY = 3.0
CROSSED = 0.4  # seconds. A key this soon after a spoken answer was meant for the same question


class Conductor:
    def __init__(
        self,
        record: Record,
        deck: Sequence[str],
        seed: int,
        sounds_like: Mapping[str, str],
        hears: bool = True,
        watched: bool = False,
    ) -> None:
        self.deck, self.seed = deck, seed
        self.talk = Dialogue(record, Wording(seed, hears), sounds_like, watched=watched)
        self._begin(0.0)

    def start(
        self, now: float, *, resumed: bool = False, clock: float | None = None, lesson: bool = False
    ) -> list[Effect]:
        talk, out = self._begin(now)
        if resumed:
            out.say(f"Welcome back. {'' if talk.state.winners else table.scores(talk.state.table)}")
        else:
            out.opening(talk.state)
        out.scores(talk.state)
        if lesson:
            talk.teaching = True
            out.lesson(talk.state)
        if talk.state.winners:
            out.tell([events.GameOver()], talk.record, None, "keys")
        elif play.needs_draw(talk.state):
            self._draw()
        elif not play.too_few(talk.state):
            out.turn(talk.state)
        question.begin(talk, out, clock, resumed)
        return self._reply(ask=True)

    def handle(self, event: inputs.Input, now: float) -> list[Effect]:
        talk, out = self._begin(now)
        match event:
            case inputs.Typed(line, live):
                out.add(Hush())
                if talk.teaching and (line.strip().lower() == "skip" or (live and not line)):
                    self._end_lesson()
                elif self._crossed(event):
                    out.refuse("That was meant for the question before, so it was not taken.", aloud=False)
                else:
                    self._line(line, "keys")
                return self._reply(ask=True)
            case inputs.Key():
                out.add(Hush())
                if talk.teaching:
                    self._end_lesson()
                elif privacy.unwarned(talk):
                    privacy.warn(talk, out)
            case inputs.Heard(token, line) if token == talk.token:
                self._heard(line)
            case inputs.Missed(token, why) if token == talk.token and talk.ask.player and not talk.paused:
                talk.misses += 1
                if talk.misses <= 2:
                    out.refuse(table.MISSES[why], aloud=False)
                    out.say(table.miss(why, talk.ask, talk.misses))
            case inputs.TakenBack(token) if talk.last_heard == (token, len(talk.record.steps)):
                out.add(Hush())
                self._undo(table.MISSES["mixed"])
            case inputs.Spoken():
                talk.teaching, talk.warned = False, True
                if talk.clock and talk.clock.primed:
                    talk.clock = talk.clock.started(now)
            case inputs.Tick() if talk.clock and talk.clock.running:
                self._tick(talk.clock)
            case inputs.Woke(slept_at) if talk.clock and not talk.paused:
                talk.clock, talk.paused = talk.clock.paused(slept_at), True
                question.prompt(self.talk, self.out)
            case inputs.Notice(what, mend):
                out.show("notice", f"{what} {mend}".strip(), what)
            case inputs.Left() if talk.watched and talk.ask.private:
                privacy.cover(talk)
                question.begin(talk, out)
            case inputs.Stop(for_good):
                out.add(Hush())
                self._quit(for_good)
        return self._reply(ask=False)

    def unsaved(self, event: inputs.Input, why: str, now: float) -> list[Effect]:
        """The reply to `event` could not be saved, so none of it happened."""
        talk, before = self.talk, self._before
        if isinstance(event, inputs.Stop) or talk.record is before.record:  # only the clock was lost
            self.out.entries = []
            return self.out.effects()
        self.talk = before
        talk, out = self._begin(now)
        if talk.clock and not talk.clock.left(now):
            talk.clock, talk.paused = talk.clock.paused(now), True
        out.refuse(f"That was not saved: {why}. Mend that, then answer again. The game so far is safe.")
        effects = self._reply(ask=isinstance(event, inputs.Typed))
        return effects[1:] if out.entries else effects

    @property
    def needs_keys(self) -> bool:
        return self.talk.ask.keys_only

    def foresee(self) -> list[str]:
        """Sentences that the next answer may need, the most pressing first."""
        replies = []
        for value in () if self.talk.ask.private else self.talk.ask.choices:
            reply = copy(self).handle(inputs.Typed(value), self.talk.now)
            replies.append([line for effect in reply if isinstance(effect, Speak) for line in effect.sentences])
        first = [line for reply in replies for line in reply[:1]]
        return list(dict.fromkeys(first + [line for reply in replies[:3] for line in reply[1:]]))

    def _begin(self, now: float) -> tuple[Dialogue, Narrator]:
        self._before = self.talk
        self.talk = replace(self.talk, now=now, wording=copy(self.talk.wording))
        self.out = Narrator(self.talk.wording, self.talk.sounds_like)
        self._leaving = False
        return self.talk, self.out

    def _reply(self, ask: bool) -> list[Effect]:
        talk, before, out = self.talk, self._before, self.out
        changed, moved = talk.clock != before.clock, talk.ask_id != before.ask_id
        if talk.clock and (
            changed or out.entries or (talk.clock.running and talk.now - talk.clock_saved > SAVE_CLOCK_EVERY)
        ):
            out.entries.append(entries.Clock(talk.left or 0))
            talk.clock_saved = talk.now
        if self._leaving:
            out.add(Exit())
            return out.effects()
        if changed:
            out.add(messages.Clock(talk.left, bool(talk.clock and talk.clock.running)))
        if moved or talk.record is not before.record or talk.paused != before.paused:
            honours = map(written, finale.honours(talk.record.games()[-1]) if talk.state.winners else ())
            out.add(
                messages.Board(SCRIPTS[talk.state.options.game].title, view(talk.state), tuple(honours), talk.paused)
            )
        if ask or moved or talk.record is not before.record:
            out.add(*out.closing, *question.shown(talk))
        if ask or talk.token != before.token or talk.paused != before.paused:
            out.add(
                Listen(talk.token, spoken.grammar(talk.ask, talk.state, talk.sounds_like, talk.so_far, talk.paused))
            )
        return out.effects()

    def _crossed(self, event: inputs.Typed) -> bool:
        """Whether this is an answer to a question that a voice or the clock has just closed."""
        talk = self.talk
        moved_on = event.asked not in (None, talk.ask_id)
        if not event.live or not (moved_on or talk.now < talk.heard_at + CROSSED):
            return False
        with suppress(NotUnderstood, IllegalMove):
            return isinstance(typed.read(event.line, talk.ask, talk.state), Answer | Together)
        return False

    def _heard(self, line: str) -> None:
        talk, token, steps = self.talk, self.talk.token, len(self.talk.record.steps)
        talk.token += 1
        self.out.add(Hush())
        if "?" in line.split() and set(line.split()) <= {"?", *" ".join(talk.ask.choices).split()}:
            talk.so_far = line
            self.out.say(SCRIPTS[talk.state.options.game].missing(line))
        elif line in CONFIRMED:
            line = "quit" if talk.state.winners else line  # there is no game left to end
            talk.aside = Aside(Ask("confirm", None, ("yes", "no")), line)
            question.begin(talk, self.out)
        else:
            asked = talk.ask
            self._line(line, "voice")
            if line in asked.choices and not asked.talk and len(talk.record.steps) > steps:
                talk.last_heard, talk.heard_at = (token, len(talk.record.steps)), talk.now

    def _line(self, line: str, via: str) -> None:
        talk, ask = self.talk, self.talk.ask
        talk.teaching = False
        try:
            chosen = " ".join(typed.several(line or ask.choices[0], ask.choices)) if ask.about == "variant" else ""
            match Answer(ask.about, None, chosen) if chosen else typed.read(line, ask, talk.state):
                case Request("undo"):
                    self._undo()
                case Request("quit"):
                    self._quit()
                case Request() as request:
                    again = requests.serve(request, talk, self.out, via)
                    if talk.ask != ask:
                        question.begin(talk, self.out)
                    elif again:
                        question.prompt(self.talk, self.out)
                case Answer() as answer if answer.about == ask.about and ask not in play.asks(talk.state)[:1]:
                    self._answer_host(answer, via)
                case Answer("rematch" | "players") as answer:
                    self._answer_host(answer, via)
                case move:
                    self._move(move, via)
        except IllegalMove as error:
            self.out.refuse(refusal(error))
        except NotUnderstood as error:
            self.out.refuse(str(error), aloud=via == "voice")

    def _answer_host(self, answer: Answer, via: str) -> None:
        """An answer to one of the host's own questions, which the rules never see."""
        talk, subject = self.talk, self.talk.aside.subject if self.talk.aside else ""
        if answer.about == "peek" and privacy.too_soon(talk):
            return privacy.warn(talk, self.out)
        move: Move | None = None
        match answer.about, answer.value, subject:
            case ("rematch", "yes", _):
                move = rematch.move(talk.state, talk.state.options.game, talk.state.options.variants)
            case ("variant", chosen, game):
                move = rematch.move(talk.state, game, chosen.split())
            case ("players", "end", _) | ("confirm", "yes", "end"):
                move = End()
        if move:
            play.apply(talk.state, move)  # if it is refused, the answer was not taken
        self.out.add(messages.Answer(answer.about, answer.player, answer.value, via))
        match answer.about, answer.value, subject:
            case _ if move:
                return self._move(move, via)
            case ("rematch", "no", _) | ("confirm", "yes", "quit"):
                return self._quit()
            case ("players", _, _):
                return self.out.say("Waiting.")
            case ("peek", _, _):
                talk.peeked_at = len(talk.record.steps)
            case ("rematch", _, _):
                talk.aside = rematch.WHICH_GAME
            case ("game", game, _):
                talk.aside = rematch.which_variant(game)
            case _:
                talk.aside = None
        return question.begin(talk, self.out)

    def _move(self, move: Move, via: str) -> None:
        talk, asked, was = self.talk, self.talk.ask, self.talk.state
        happened = self._step(move, asked, via)
        talk.aside = None
        if (
            isinstance(move, Rematch)
            and move.options.game != was.options.game
            and talk.wording.count(move.options.game) == 0
        ):
            self.out.say(f"To learn it, {talk.wording.way('rules')}.")
        fresh = self._draw() or any(isinstance(event, events.TurnBegan) for event in happened)
        if fresh:
            talk.clock = talk.peeked_at = None
        if isinstance(move, Answer | Together | Skip | Expire) or fresh or talk.ask != asked:
            talk.paused = False
        if fresh or talk.ask != asked or (asked.private and isinstance(move, Answer)):
            question.begin(talk, self.out)
        elif not asked.talk:
            question.prompt(self.talk, self.out)

    def _step(self, move: Move, asked: Ask | None = None, via: str = "keys") -> list[events.Event]:
        talk = self.talk
        talk.record, step, happened = talk.record.after(move, talk.left)
        self.out.entries.append(step)
        self.out.tell(happened, talk.record, asked, via)
        return happened

    def _draw(self) -> bool:
        due = play.needs_draw(self.talk.state)
        if due:
            self._step(self.talk.record.next_draw(self.deck, self.seed))
        return due

    def _undo(self, because: str = "") -> None:
        talk, out, was = self.talk, self.out, self.talk.state
        if talk.aside or talk.peeked_at == len(talk.record.steps):
            talk.aside = talk.peeked_at = None
            out.scores(talk.state)
            return question.begin(talk, self.out)
        talk.record, undo, step = talk.record.undone()
        out.entries.append(undo)
        self._draw()  # only a damaged save can lack one here
        talk.last_heard, talk.paused, state = None, False, talk.state
        if because:
            out.refuse(because, aloud=False)
        out.say("I heard two answers." if because else talk.wording.vary("undo", "Undone.", "Taken back."))
        if state.winners and state.winners != was.winners:
            out.tell([events.GameOver()], talk.record, None, "keys")
        else:
            out.scores(state)
        if (
            (state.number, state.draws) != (was.number, was.draws)
            or was.winners
            or view(state).turn.roles != view(was).turn.roles
        ):
            talk.peeked_at = talk.clock = None
            if not state.winners and not play.too_few(state):
                out.turn(state)
        return question.begin(talk, out, talk.left or step.clock, returned=True)

    def _end_lesson(self) -> None:
        self.talk.teaching = False
        self.out.announce(self.talk.state)
        self.talk.look_from = self.talk.now + question.LOOK_AWAY  # the lesson may have covered the warning
        question.prompt(self.talk, self.out)

    def _tick(self, clock: Clock) -> None:
        talk = self.talk
        if not clock.left(talk.now):
            self.out.add(Hush())
            self.out.say("Time.")
            self._move(Expire(), "clock")
        elif warning := clock.warning(talk.ticked, talk.now):
            self.out.say(f"{duration(warning)}.")
        talk.ticked = talk.now

    def _quit(self, for_good: bool = True) -> None:
        talk = self.talk
        talk.clock, self._leaving = talk.clock and talk.clock.paused(talk.now), True
        if talk.state.winners:
            self.out.entries += [entries.Closed()] if for_good else []
            self.out.say("Good night.")
        else:
            self.out.show("line", "Saved. To go on later, run: kipling-host resume", "Saved.")
