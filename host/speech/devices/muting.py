"""Tells a muted microphone from one with a noise gate. Both give nothing but zeros at a quiet table.

A gate opens for the host's voice. So zeros are a fault only if there has never been anything else, or if the host has
spoken into them when it used to be heard.
"""

from ..blocks import SECONDS

_ZEROS = -99.0  # A block of zeros is below this level, in decibels.
# These times count seconds of zeros.
# The first counts while an answer is wanted, and the second only after the prompt has ended.
_WAITED, _OPEN = 11.0, 3.0
_SPOKEN_INTO = 0.25
_TEST_AFTER = 7.0


class Muting:
    def __init__(self) -> None:
        self.muted = False
        self.hears_host = False
        self._has_sounded = self._tested = self._test_is_unheard = False
        self._waited = self._open = self._spoken_into = 0.0

    def asked(self) -> None:
        self._tested = False

    def captured(self, decibels: float, *, wanted: bool, is_open: bool, host_speaking: bool) -> None:
        """Take one block's level. `wanted` means that a question is waiting for a player."""
        if decibels > _ZEROS:
            self.muted, self._has_sounded, self._test_is_unheard = False, True, False
            self._waited = self._open = self._spoken_into = 0.0
            return
        self._waited += SECONDS * wanted
        self._open += SECONDS * (wanted and is_open)
        self._spoken_into += SECONDS * host_speaking
        deaf_to_host = self.hears_host and self._spoken_into > _SPOKEN_INTO
        # A late loudspeaker has had time to be heard once the question has stood open for a while.
        if is_open and self._open > _OPEN and self._waited > _WAITED and (deaf_to_host or not self._has_sounded):
            self.muted = True

    def needs_test(self) -> bool:
        """Return True when only a word from the host can show whether the microphone works.

        That is once in a question, unless the word went unheard and was too short to prove anything, as "Cy?" is.
        """
        is_settled = self._tested and not (self._test_is_unheard and self._spoken_into)
        if is_settled or not self.hears_host or self._spoken_into > _SPOKEN_INTO or self._open < _TEST_AFTER:
            return False
        self._tested, self._test_is_unheard, self._open = True, True, 0.0
        return True
