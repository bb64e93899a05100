"""Deprecated: letters no longer act as single keys. `host.ui.one_key` has the keys that do."""

from dataclasses import dataclass, field

from host.conductor.messages import Ask

SPELLING = 0.45  # seconds between the letters of a word typed out
STRAY_ENTER = 0.25


def answer_keys(ask: Ask, so_far: list[str]) -> dict[str, str]:
    """Keys for the next word of an answer: initials, or digits where two would share one."""
    if ask.talk:
        return {}
    rest = (choice.split() for choice in ask.choices)
    words = list(dict.fromkeys(each[len(so_far)] for each in rest if each[: len(so_far)] == so_far))
    initials = {word[0]: word for word in words}
    return initials if len(initials) == len(words) else {str(number): word for number, word in enumerate(words, 1)}


def command_keys(ask: Ask, timed: bool, paused: bool) -> dict[str, str]:
    keys = {"u": "undo", "r": "repeat"}
    if paused or timed:
        keys |= {"c": "continue"} if paused else {"p": "pause"}
    if timed:
        keys["m"] = "more"
    taken = answer_keys(ask, [])
    return {key: line for key, line in (keys | {"?": "help"}).items() if key not in taken}


@dataclass
class Spelling:
    """Someone who types "east" in full must not cast East and then abstain for the next player.

    A key that could go on spelling the last word is held back until the next key, or a pause, shows what it is.
    """

    word: str = ""
    typed: str = ""
    at: float = -1.0
    held: list[str] = field(default_factory=list)

    def began(self, word: str) -> None:
        self.word, self.typed = word, word[0]

    def press(self, key: str, now: float) -> list[str]:
        """The keys to act on now."""
        gap, self.at = now - self.at, now
        if key == "enter" and self.typed and (gap < STRAY_ENTER or (len(self.typed) > 2 and gap < 2)):
            return self.pause()
        if self.typed and gap < SPELLING * (1 if len(self.typed) < 3 else 3) and self.word.startswith(self.typed + key):
            self.typed += key
            self.held = [key] if len(self.typed) == 2 else []
            return []
        return [*self.pause(), key]

    def overdue(self, now: float) -> list[str]:
        return self.pause() if self.held and now - self.at >= SPELLING else []

    def pause(self) -> list[str]:
        held, self.held, self.typed = self.held, [], ""
        return held
