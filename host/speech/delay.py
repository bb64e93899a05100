"""How late the loudspeaker is, found by looking for the host's own sound in the microphone.

Both sounds are whitened, so that every moment and pitch counts alike, and their waves are correlated. One word is
enough. An echoing room blurs the wave, so there a weaker match counts if the rise and fall of a few words fits too.
Less still will do for a word that has failed to come back on time, since it must be somewhere.

Whatever has been found is struck out of both, so a player who repeats the host's word is no echo, and a new delay
shows at once. A second loudspeaker or a far wall may bring a word back twice, and only the clearest match tells that.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .blocks import RATE, SAMPLES, SECONDS
from .resample import Samples

# Seconds.
_LONGEST = 2.5
_SAME = 0.05  # delays closer than this differ only by jitter
_REFLECTED = 0.25  # and closer than this, they are one echo off different walls
_UNHEARD = 1.2  # of speech that never came back, after which the loudspeaker is out of earshot
# Blocks.
_SLACK = 6  # the two streams' callbacks do not keep step, so an echo may seem to come first
_WINDOW = 80  # of the microphone, to search
_HISTORY = _WINDOW + round(_LONGEST / SECONDS)
_EVERY = 4  # the listener waits twice as long after a word, so the host is found before it is taken
_RECENT = 45  # the listener decides on a word within this many
_FEW_WORDS, _ONE_WORD = 16, 4  # counting vowels only
# Standard deviations of the wave's match. Somewhere among all delays, people reach 7 and espeak's other voices 11.
_FOUND, _FOUND_AGAIN, _FOUND_TWICE, _BLURRED, _TRACE = 13.0, 6.0, 13.0, 4.5, 3.0
_SAME_SHAPE, _LIKE_SHAPE = 0.68, 0.63  # correlations
_OVER_ROOM = 5.0  # times its power. A fainter echo could not pass for an answer
_NEAR_LOUDEST = 0.05  # of its power
_MISSING = 0.2  # of the power that the echo should have had
_AS_GOOD = 0.7  # a sentence said twice matches at two delays, and each scores at least this share of the best
# Shares of the strongest pitch that was played lately.
_FAINT = 0.025  # below this, nothing survives a room
_VOICED = 0.15  # below this is a hiss or a click, which two synthetic voices may share exactly
_FADE = 0.995  # a block

_HOP = SAMPLES // 2  # the whitened wave has half the rate
_TAPER = np.sqrt(np.hanning(2 * SAMPLES + 1)[:-1])
_HERTZ = np.fft.rfftfreq(2 * SAMPLES, 1 / RATE)[: _HOP + 1]
_USED, _VOWELS = (_HERTZ >= 150) & (_HERTZ < 3900), _HERTZ < 1000
_BAND_EDGES = np.searchsorted(_HERTZ, np.geomspace(200, 3200, 12))
_POWER = _USED.sum() / (2 * _HOP**2)  # of whitened noise
_SCRAP = 2 * _HOP * _POWER  # an overlap with less energy than this must not look like a fine match
_SPEECH = 0.03 * _POWER
_FFT_SIZE = 40960


class _Stream:
    """The last few blocks, as a whitened wave and as the loudness of each band."""

    def __init__(self, blocks: int, vowels_only: bool) -> None:
        self.wave = np.zeros((blocks, _HOP), np.float32)
        self.shape = np.zeros((blocks, len(_BAND_EDGES)), np.float32)
        self.power = np.zeros(blocks, np.float32)
        self.struck_out = np.zeros((blocks, _HOP), np.float32)  # the rest of the wave
        self.began = 0.0  # the newest block
        self._vowels_only, self._strongest = vowels_only, 0.0
        self._previous = np.zeros(SAMPLES, np.float32)

    @property
    def speech(self) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        return np.asarray((self.wave**2).mean(axis=1) > _SPEECH)

    def add(self, block: Samples, began: float) -> None:
        frame = np.concatenate([self._previous, block])
        self._previous, self.began = block, began
        for rows in (self.wave, self.shape, self.power, self.struck_out):
            rows[:-1] = rows[1:]
            rows[-1] = 0
        if not frame.any():
            return
        spectrum = np.fft.rfft(frame * _TAPER)[: _HOP + 1]
        strength = abs(spectrum) + 1e-9
        self._strongest = max(strength.max(), self._strongest * _FADE)
        self.power[-1] = np.sum(strength[_USED] ** 2)
        weight = _USED / strength
        if self._vowels_only:
            voiced = min(1.0, strength[_VOWELS].max() / (_VOICED * self._strongest)) ** 2
            weight *= voiced * strength**2 / (strength**2 + (_FAINT * self._strongest) ** 2)
        self.wave[-2:] += (np.fft.irfft(weight * spectrum) * _TAPER[::2]).reshape(2, _HOP)
        self.shape[-1] = np.add.reduceat(strength**2, _BAND_EDGES) ** 0.3

    def strike_out(self, until: float) -> None:
        kept = round((self.began - until) / SECONDS)
        rows = slice(max(0, len(self.wave) - kept))
        self.struck_out[rows] += self.wave[rows]
        self.wave[rows] = 0


class Delay:
    """`seconds` is the part that the sound system does not report. It is None while the host is not heard at all."""

    def __init__(self) -> None:
        self.seconds: float | None = None
        self.twice = False  # the loudest recent sound is the host, come back a second time
        self._played = _Stream(_HISTORY, vowels_only=True)
        self._captured = _Stream(_WINDOW, vowels_only=False)
        self._blocks, self._unheard = 0, 0.0
        self._leak = 0.0  # the power that came back, as a share of what was played

    @property
    def settled(self) -> bool:
        """The host has been heard, or has said enough to show that it cannot be."""
        return self.seconds is not None or self._unheard > _UNHEARD

    def played(self, block: Samples, began: float) -> None:
        if np.mean(self._played.wave[0] ** 2) > _SPEECH:  # about to be forgotten, and never found
            self._unheard += SECONDS
        if self._unheard > _UNHEARD:
            self.seconds = None
        self._played.add(block, began)

    def captured(self, block: Samples, began: float) -> bool:
        """True if the host's own sound has just been found."""
        self._captured.add(block, began)
        self._blocks += 1
        if self._blocks % _EVERY:
            return False
        self.twice = self._comes_twice()
        found = self._search() if np.sum(self._played.wave**2) > _SCRAP else None
        if found is None:
            return False
        self.seconds, self._unheard = found, 0.0
        played, captured = self._powers(found)
        self._leak = float(captured.sum() / (played.sum() + 1e-12))
        self._played.strike_out(until=began - found)
        self._captured.strike_out(until=began)
        return True

    def _comes_twice(self) -> bool:
        if np.sum(self._played.struck_out**2) < _SCRAP:
            return False
        power = self._captured.power * self._captured.wave.any(axis=1)
        power[:-_RECENT] = 0
        loudest = power > _NEAR_LOUDEST * power.max()
        if loudest.sum() < _ONE_WORD:
            return False
        scores = _wave_matches(self._played.struck_out, self._captured.wave * loudest[:, None], only=loudest)
        return bool(scores.max() >= _FOUND_TWICE)

    def _search(self) -> float | None:
        scores = _wave_matches(self._played.wave, self._captured.wave)
        delays = self._delay_at(np.arange(len(scores)) / _HOP)
        enough = _AS_GOOD * scores.max()
        if self.seconds is not None:
            known = scores[abs(delays - self.seconds) < _SAME].max(initial=0)
            if known >= max(_FOUND_AGAIN, enough):
                return self.seconds
        if scores.max() >= _FOUND:
            longest = delays[scores >= enough].max()  # of two that fit, it is the safer
            return float(delays[np.where(abs(delays - longest) < _REFLECTED, scores, 0).argmax()])
        return self._blurred_match(delays, scores)

    def _blurred_match(self, delays: np.ndarray, scores: np.ndarray) -> float | None:
        speech = sliding_window_view(np.pad(self._played.speech, (0, _SLACK)), _WINDOW)
        if self._overdue():
            power = self._captured.power
            loud = speech & (power > _OVER_ROOM * np.percentile(power, 25))
            possible = loud.sum(axis=1) >= np.maximum(_ONE_WORD, speech.sum(axis=1) / 2)
            least_shape, least_score = _LIKE_SHAPE, _TRACE
        else:
            possible = speech.sum(axis=1) >= _FEW_WORDS
            least_shape, least_score = _SAME_SHAPE, _BLURRED
        shapes = np.where(possible, self._shape_matches(speech), 0)
        nearby = np.where(abs(delays - self._delay_at(shapes.argmax())) < 2 * _SAME, scores, 0)
        if shapes.max() >= least_shape and nearby.max() >= least_score:
            return float(delays[nearby.argmax()])
        return None

    def _overdue(self) -> bool:
        """The room was quiet when a word should have come back. Noise cannot do that."""
        if self.seconds is None:
            return False
        played, captured = self._powers(self.seconds)
        return bool(np.sum(captured < _MISSING * self._leak * played) >= _ONE_WORD)

    def _powers(self, delay: float) -> tuple[Samples, Samples]:
        """For each block of speech not yet found: its power, and the microphone's at that delay."""
        place = round(float(self._delay_at(np.intp(0)) - delay) / SECONDS)
        place = min(max(place, 0), _HISTORY - _WINDOW + _SLACK)
        speech = np.pad(self._played.speech, (0, _SLACK))[place : place + _WINDOW]
        played = np.pad(self._played.power, (0, _SLACK))[place : place + _WINDOW]
        return played[speech], self._captured.power[speech]

    def _delay_at(self, place: np.ndarray | np.intp) -> np.ndarray:
        """`place` is the block of what was played that lines up with the start of the microphone's window."""
        return np.asarray((_HISTORY - _WINDOW - place) * SECONDS + self._captured.began - self._played.began)

    def _shape_matches(self, speech: np.ndarray) -> np.ndarray:
        """At each block's place, how well the bands rise and fall together."""
        played = sliding_window_view(np.pad(self._played.shape, ((0, _SLACK), (0, 0))), _WINDOW, axis=0)
        # What the room did before the host began, or well after it ended, is no evidence.
        begun = np.cumsum(np.pad(speech, ((0, 0), (0, _ONE_WORD))), axis=1)[:, _ONE_WORD:] > 0
        unfinished = np.cumsum(speech[:, ::-1], axis=1)[:, ::-1] > 0
        during = (begun & unfinished)[:, None, :]
        ours, theirs = _changes(played, during), _changes(self._captured.shape.T[None], during)
        together = (ours * theirs).sum(axis=(1, 2))
        apart = np.sqrt((ours**2).sum(axis=(1, 2)) * (theirs**2).sum(axis=(1, 2)))
        return np.asarray(together / (apart + 1e-12))


def _wave_matches(played_rows: Samples, heard_rows: Samples, only: np.ndarray | None = None) -> np.ndarray:
    """At each sample's place, how far the match stands out from chance. `only` picks the heard blocks that count."""
    heard = heard_rows.ravel()
    played = np.pad(played_rows.ravel(), (0, _SLACK * _HOP))
    places = len(played) - len(heard) + 1
    spectrum = np.fft.rfft(played, _FFT_SIZE) * np.fft.rfft(heard, _FFT_SIZE).conj()
    matches = np.fft.irfft(spectrum)[:places]
    energy = (played.reshape(-1, _HOP) ** 2).sum(axis=1)
    overlap = np.correlate(energy, np.ones(_WINDOW) if only is None else only.astype(float))
    chance = np.sqrt(_POWER * (overlap + _SCRAP))
    return np.asarray(abs(matches) / np.interp(np.arange(places) / _HOP, np.arange(len(chance)), chance))


def _changes(shape: np.ndarray, during: np.ndarray) -> np.ndarray:
    """Each band's rises over two blocks. A room smears the ends of sounds, and leaves their starts sharp."""
    rises = np.maximum(0, shape[..., 2:] - shape[..., :-2]) * during[..., 2:]
    mean = rises.sum(axis=2, keepdims=True) / np.maximum(1, during[..., 2:].sum(axis=2, keepdims=True))
    return np.asarray((rises - mean) * during[..., 2:])
