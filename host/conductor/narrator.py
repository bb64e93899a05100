"""Turns what happened into messages and speech. One narrator collects the reply to one input."""

from collections.abc import Mapping, Sequence

from host.engine import events
from host.engine.game import Ask
from host.engine.moves import Join, Leave, Rematch, SetScore
from host.engine.record import Entry, Record
from host.engine.state import State
from host.engine.view import view
from host.scripts import finale, table
from host.scripts.registry import SCRIPTS
from host.scripts.wording import Wording, mark, spoken, written

from . import messages
from .effects import Effect, Save, Speak


class Narrator:
    def __init__(self, wording: Wording, sounds_like: Mapping[str, str]) -> None:
        self.wording, self.sounds_like = wording, sounds_like
        self.entries: list[Entry] = []
        self.closing: list[messages.Message] = []  # sent just before the next question
        self.gave_result = False  # so everyone is looking at the screen
        self._effects: list[Effect] = []
        self._line: list[str] = []

    def say(self, line: str) -> None:
        """Lines said one after another become one, so that an echo runs into the next name."""
        self._line += line.split()

    def add(self, *effects: Effect) -> None:
        if line := " ".join(self._line):
            self._line = []
            self._effects += [messages.Say(written(line)), Speak(spoken(line, self.sounds_like))]
        self._effects += effects

    def show(self, kind: str, text: str, aloud: str = "") -> None:
        self.add(messages.Say(text, kind), Speak(spoken(aloud, self.sounds_like)))

    def refuse(self, reason: str, aloud: bool = True) -> None:
        self.add(messages.Rejected(written(reason)))
        self.say(reason if aloud else "")

    def effects(self) -> list[Effect]:
        self.add()
        return [Save(tuple(self.entries)), *self._effects] if self.entries else self._effects

    def scores(self, state: State) -> None:
        self.add(messages.Scores(state.table.scores))

    def opening(self, state: State) -> None:
        self.say(table.opening(state))

    def lesson(self, state: State) -> None:
        for line in SCRIPTS[state.options.game].lesson:
            self.show("lesson", line, line)

    def turn(self, state: State) -> None:
        public = view(state)
        self.add(messages.Turn(state.number, public.turn.roles, public.turn.card))
        self.announce(state)

    def announce(self, state: State) -> None:
        script, public = SCRIPTS[state.options.game], view(state)
        if note := script.opening(public):
            self.say(self.wording.once(note, note))
        self.say(script.announce(self.wording, public))

    def tell(self, happened: Sequence[events.Event], record: Record, asked: Ask | None, via: str) -> None:
        state = record.state
        answers = [event for event in happened if isinstance(event, events.Answered)]
        self.add(*(messages.Answer(answer.about, answer.player, answer.value, via) for answer in answers))
        self._echo(answers, state, asked)
        for event in happened:
            match event:
                case events.TurnScored(scored, before, mended):
                    self.gave_result = True
                    self.say("Last turn, again:" if mended else "")
                    self.say(
                        SCRIPTS[state.options.game].result(self.wording, state.options, scored.turn, scored.points)
                    )
                    if not state.winners:
                        self.say(table.remark(self.wording, before.table.scores, state))
                        self.scores(state)
                case events.TurnBegan():
                    self.turn(state)
                case events.GameOver():
                    self.say(finale.finale(record.games()[-1]))
                case Join() | Leave() | SetScore():
                    self.say(table.seating(event, state.table, over=bool(state.winners)))
                    if not state.winners:
                        self.scores(state)
                case Rematch():
                    self.opening(state)
                    self.scores(state)
        if state.winners:
            self.closing = [messages.Scores(state.table.scores)]
            if any(isinstance(event, events.GameOver) for event in happened):
                self.closing.append(messages.GameOver(state.winners))

    def _echo(self, answers: Sequence[events.Answered], state: State, asked: Ask | None) -> None:
        echoes = [SCRIPTS[state.options.game].echo(answer) for answer in answers]
        if len(echoes) > 1 and len(set(echoes)) == 1:
            self.say(f"{len(echoes)} votes: {echoes[0]}")
            return
        for answer, echo in zip(answers, echoes, strict=True):
            expected = len(answers) == 1 and asked and (asked.about, asked.player) == (answer.about, answer.player)
            self.say(echo if expected and not answer.changed else f"{mark(answer.player)}: {echo}")
