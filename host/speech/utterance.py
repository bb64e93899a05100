"""Where somebody began and stopped speaking, going by loudness and by the words that are known to be there."""

from collections.abc import Sequence

import numpy as np

from host.margins import (
    ALWAYS_SPEECH,
    LONGEST_SENTENCE,
    MURMUR,
    MURMUR_PAUSE,
    ONE_WORD,
    PAUSE,
    SENTENCE_PAUSE,
    SPEECH_DEPTH,
    SPEECH_SHARE,
    STANDS_OUT,
)

from .blocks import SECONDS
from .levels import Levels
from .transcriber import Word

SPEECH_SPAN = LONGEST_SENTENCE + 1.5  # seconds that are looked back over
_LATELY = 0.3  # seconds
_DYING_AWAY = 0.15  # seconds by which Vosk ends a word after its last loud moment
_PEAK_WITHIN = 4.0  # seconds. A voice is judged against its own recent peak, not against a shout before it


class Speech:
    """The moments since `since` at which a voice stood out, or said one of the `known` words."""

    def __init__(self, levels: Levels, since: float, known: Sequence[Word] = ()) -> None:
        now = levels.now
        voice = levels.speech(max(since, now - SPEECH_SPAN))
        steady = np.minimum(voice[1:], voice[:-1])  # a click does not count
        floor, peak = levels.floor(), steady[-round(_PEAK_WITHIN / SECONDS) :].max(initial=-100)
        line = max(floor + min(SPEECH_SHARE * (peak - floor), ALWAYS_SPEECH), peak - SPEECH_DEPTH)
        is_speech = (steady > line) & (peak > floor + STANDS_OUT)
        ends = now - np.arange(len(steady))[::-1] * SECONDS
        for word in known:
            is_speech |= (ends > word.start + SECONDS) & (ends < word.end - _DYING_AWAY)
        self._moments = ends[is_speech]
        self._now, self._lately = now, voice[-round(_LATELY / SECONDS) :]
        self._murmur = max(floor + MURMUR, peak - SPEECH_DEPTH)

    def __bool__(self) -> bool:
        return bool(len(self._moments))

    @property
    def end(self) -> float:
        return float(self._moments[-1])

    @property
    def is_over(self) -> bool:
        """A sentence often trails off, and what Whisper makes of half a sentence may be another request."""
        hush = self._now - self.end
        return hush >= MURMUR_PAUSE or (hush >= SENTENCE_PAUSE and float(self._lately.mean()) < self._murmur)

    @property
    def runs_on(self) -> bool:
        """It is longer than one word, and has not begun to pause."""
        return self._now - self.end < PAUSE and self.end - self.start(SENTENCE_PAUSE) > ONE_WORD

    def start(self, gap: float, before: float = float("inf")) -> float:
        """Of the speech under way at `before`, which goes back to a gap this long."""
        moments = self._moments[: max(1, int(np.searchsorted(self._moments, before)))]
        gaps = np.flatnonzero(np.diff(moments) > gap + SECONDS)
        return float(moments[gaps[-1] + 1 if len(gaps) else 0]) - 2 * SECONDS

    def resumed(self, after: float) -> float | None:
        later = self._moments[self._moments > after]
        return float(later[0]) - 2 * SECONDS if len(later) else None
