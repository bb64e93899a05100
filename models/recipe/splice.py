"""Make real speakers say the game's words, by joining sounds cut from their running speech.

The corpus holds about twenty real Easts and Wests. Answers and near misses are joined in the same way,
so a join tells the network nothing about which word it hears.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from multiprocessing import Pool

import numpy as np
from tqdm import tqdm

from . import words
from .align import Aligned, align
from .corpus import RATE, Clip, Floats
from .lexicon import PHONES, WORDS, pronounce

FADE = 96
SECONDS_A_SPEAKER, TRIES_A_SECOND = 130, 3
READERS = ("librispeech", "arctic", "cathy")
CHOIRS = 60  # Common Voice has seconds of each person, so several of them lend sounds to one speaker
USEFUL = re.compile(r"W EH|IY S|EH S|S T\b(?= \|)|\| IY")
# A word said alone has a longer S and a fuller T than running speech gives. These words lend theirs.
SAID_ALONE, LENDERS = ("yes", "cat", "right", "left", "eight", "house"), 700

Endings = dict[str, list[Floats]]


def _loudness(samples: Floats) -> float:
    return float(np.percentile(abs(samples), 98)) + 1e-6


def _joined(made: Floats, piece: Floats) -> Floats:
    fade = np.linspace(0, 1, FADE, dtype=np.float32)
    return np.concatenate([made[:-FADE], made[-FADE:] * fade[::-1] + piece[:FADE] * fade, piece[FADE:]])


def endings(clips: Sequence[Aligned]) -> Endings:
    """The middle of each last S and the release of each last T, relative to the loudness of its word."""
    found: Endings = {"S": [], "T": []}
    for clip in clips:
        last = [sound for sound in clip.sounds if sound.phone != "SIL"][-1]
        length = last.end - last.start
        if last.phone in found and length >= 0.09 * RATE:
            start, end = last.start + length // 4, last.end + 640 if last.phone == "T" else last.end - length // 3
            found[last.phone].append(clip.samples[start:end][: RATE // 4] / np.float32(_loudness(clip.samples)))
    return found


class Speaker:
    def __init__(self, clips: Sequence[Aligned], lent: Endings, rng: random.Random) -> None:
        self.lent, self.rng = lent, rng
        self.pairs: dict[tuple[str, str], list[tuple[Aligned, int]]] = defaultdict(list)
        self.long_ees: list[Floats] = []
        for clip in clips:
            for at, sound in enumerate(clip.sounds[1:-2], 1):
                self.pairs[sound.phone, clip.sounds[at + 1].phone].append((clip, at))
                if sound.phone == "IY" and (length := sound.end - sound.start) >= 0.11 * RATE:
                    self.long_ees.append(clip.samples[sound.start + length * 2 // 5 : sound.end - length // 6])

    def _run(self, phones: list[str], done: int, opens: bool) -> tuple[Aligned, int, int] | None:
        """A stretch of speech that says two or more of `phones` from `done` on: clip, first sound, length."""
        best, found = 0.0, None
        for clip, at in self.pairs.get((phones[done], phones[done + 1]), ()):
            sounds, length = clip.sounds, 2
            while done + length < len(phones) and at + length < len(sounds) - 1:
                if sounds[at + length].phone != phones[done + length]:
                    break
                length += 1
            first, last, finishes = sounds[at], sounds[at + length - 1], done + length == len(phones)
            if opens and first.end - first.start < (0.05 if first.opens_word else 0.07) * RATE:
                continue
            # Long, clear sounds and pauses at the edges are closest to a word said alone.
            merit = length + self.rng.uniform(0, 3) + min(2.5, (last.end - first.start) / length / RATE * 15)
            merit += opens * (2 * first.opens_word + 1.5 * (sounds[at - 1].phone == "SIL"))
            merit += finishes * (2 * last.closes_word + 1.5 * (sounds[at + length].phone == "SIL"))
            if merit > best:
                best, found = merit, (clip, at, length)
        return found

    def _borrowed(self, phone: str, made: Floats) -> Floats:
        return self.rng.choice(self.lent[phone]) * np.float32(_loudness(made) * self.rng.uniform(0.4, 1.2))

    def _word(self, word: str, last_word: bool) -> Floats | None:
        rng, phones, done = self.rng, [PHONES[number - 1] for number in pronounce(word)], 0
        made = np.zeros(FADE, np.float32)
        while done < len(phones) - 1:
            if phones[done] == "IY" and self.long_ees and rng.random() < 0.75:
                ee = rng.choice(self.long_ees)
                rise = np.minimum(1, np.arange(len(ee), dtype=np.float32) / rng.randint(80, 400))
                made = _joined(made, ee * (np.float32(made[-400:].std() / ee.std()).clip(0.5, 2) if done else rise))
            opens = len(made) == FADE
            if not (run := self._run(phones, done, opens)):
                return None
            clip, at, length = run
            sounds = clip.sounds[at : at + length]
            middles = [(sound.start + sound.end) // 2 for sound in sounds]
            start, done = sounds[0].start if opens else middles[0], done + length - 1
            released = (
                last_word and done == len(phones) - 1 and phones[-1] == "T" and self.lent["T"] and rng.random() < 0.6
            )
            end = middles[-1] if done < len(phones) - 1 or released else sounds[-1].end
            gain = 1 if opens else (made[-400:].std() + 1e-5) / (clip.samples[start : start + 400].std() + 1e-5)
            source = clip.samples * np.float32(np.clip(gain, 0.6, 1.6))
            for sound, middle in zip(sounds[1:], middles[1:], strict=True):
                if sound.phone == "S" and last_word and self.lent["S"] and rng.random() < 0.4:
                    made = _joined(made, source[start : middle + FADE])
                    made, start = _joined(made, self._borrowed("S", made)[: rng.randint(600, 1800)]), middle
            made = _joined(made, source[start : end + FADE])
            if released:
                made = _joined(made, self._borrowed("T", made))
        return _joined(made, np.zeros(FADE, np.float32)) if len(made) > 0.05 * RATE * len(phones) else None

    def say(self, text: str) -> Floats | None:
        parts, said = [], text.split()
        for place, word in enumerate(said, 1):
            if (samples := self._word(word, place == len(said))) is None:
                return None
            parts += [samples, np.zeros(self.rng.choice([0, 0, 800, 2400]), np.float32)]
        return np.concatenate([np.zeros(320, np.float32), *parts[:-1], np.zeros(320, np.float32)])


def _usefulness(clip: Clip) -> float:
    """How thick the clip is with the joins that East and West need."""
    spelt = " | ".join(" ".join(PHONES[n - 1] for n in WORDS.get(word, [()])[0]) for word in clip.text.split())
    return len(USEFUL.findall(spelt)) / (len(spelt) + 1)


def _first_minute(clips: Sequence[Clip]) -> list[Aligned]:
    aligned: list[Aligned] = []
    for clip in clips:
        if sum(len(each.samples) for each in aligned) < SECONDS_A_SPEAKER * RATE and (found := align(clip)):
            aligned.append(found)
    return aligned


def takes(clips: Sequence[Clip], seed: str) -> Iterator[tuple[str, str, Floats]]:
    rng, by_speaker = random.Random(seed), defaultdict(list)
    for clip in sorted((c for c in clips if c.source in (*READERS, "common-voice")), key=_usefulness, reverse=True):
        by_speaker[clip.speaker if clip.source in READERS else f"choir-{rng.randrange(CHOIRS)}"].append(clip)
    alone = [clip for clip in clips if clip.source == "speech-commands" and clip.text in SAID_ALONE]
    with Pool() as pool:
        lent = endings(
            [each for each in pool.map(align, rng.sample(alone, min(LENDERS, len(alone)))) if each and each.sounds]
        )
        everyone = zip(by_speaker, pool.imap(_first_minute, by_speaker.values()), strict=True)
        for name, aligned in tqdm(everyone, desc="splice", total=len(by_speaker), mininterval=2):
            speaker, seen = Speaker(aligned, lent, rng), set()
            for _ in range(TRIES_A_SECOND * sum(len(each.samples) for each in aligned) // RATE):
                text = words.phrase(rng)
                if (samples := speaker.say(text)) is not None and (text, len(samples)) not in seen:
                    seen.add((text, len(samples)))
                    yield name, text, samples
