"""Make real speakers say the game's words, by joining sounds cut from their running speech.

The corpus holds about twenty real Easts and Wests. Answers and near misses are joined in the same way,
so a join tells the network nothing about which word it hears.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing import Pool

import numpy as np

from . import vocabulary, words
from .align import Aligned, Sound, align
from .corpus import RATE, Clip, Floats
from .lexicon import PHONES, WORDS, pronounce

FADE = 96
SECONDS_A_SPEAKER, TRIES_A_SECOND = 260, 3
READERS = ("librispeech", "arctic", "cathy", "an4")
CHOIRS = 60  # Common Voice has only seconds of each person, so several of them lend sounds to one speaker.
USEFUL = re.compile(r"W EH|IY S|EH S|S T\b(?= \|)|\| IY")
# A word said alone has a longer S and a fuller T than running speech gives. These words lend theirs.
SAID_ALONE, LENDERS = ("yes", "cat", "right", "left", "eight", "house"), 700

# This many words and scraps of talk are cut whole for each second of speech.
_WORDS_A_SECOND, _SCRAPS_A_SECOND = 0.2, 0.5

_Take = tuple[str, str, Floats]
Endings = dict[str, list[Floats]]


def _loudness(samples: Floats) -> float:
    return float(np.percentile(abs(samples), 98)) + 1e-6


def _joined(made: Floats, piece: Floats) -> Floats:
    fade = np.linspace(0, 1, FADE, dtype=np.float32)
    return np.concatenate([made[:-FADE], made[-FADE:] * fade[::-1] + piece[:FADE] * fade, piece[FADE:]])


def endings(clips: Sequence[Aligned]) -> Endings:
    """Collect the middle of each last S and the release of each last T, relative to the loudness of its word."""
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
        """Find speech that says two or more of `phones` from `done` on, and return its clip, first sound and length."""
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
    """Measure how rich the clip is in the joins that East and West need."""
    spelt = " | ".join(" ".join(PHONES[n - 1] for n in WORDS.get(word, [()])[0]) for word in clip.text.split())
    return len(USEFUL.findall(spelt)) / (len(spelt) + 1)


def _first_minutes(clips: Sequence[Clip]) -> list[tuple[Clip, Aligned]]:
    aligned: list[tuple[Clip, Aligned]] = []
    for clip in clips:
        if sum(len(each.samples) for _, each in aligned) < SECONDS_A_SPEAKER * RATE and (found := align(clip)):
            aligned.append((clip, found))
    return aligned


def _speakers(clips: Sequence[Clip], rng: random.Random) -> dict[str, list[Clip]]:
    by_speaker = defaultdict(list)
    for clip in sorted((c for c in clips if c.source in (*READERS, "common-voice")), key=_usefulness, reverse=True):
        by_speaker[clip.speaker if clip.source in READERS else f"choir-{rng.randrange(CHOIRS)}"].append(clip)
    return by_speaker


def _spliced(lent: Endings, seed: str, own: tuple[str, list[Clip]]) -> list[_Take]:
    name, aligned = own[0], [each for _, each in _first_minutes(own[1])]
    rng = random.Random(seed + name)
    speaker, made = Speaker(aligned, lent, rng), {}
    for _ in range(TRIES_A_SECOND * sum(len(each.samples) for each in aligned) // RATE):
        text = words.phrase(rng) if rng.random() < 0.4 else vocabulary.word(rng)
        if (samples := speaker.say(text)) is not None:
            made[text, len(samples)] = name, text, samples
    return list(made.values())


def takes(clips: Sequence[Clip], seed: str) -> Iterator[_Take]:
    rng = random.Random(seed)
    alone = [clip for clip in clips if clip.source == "speech-commands" and clip.text in SAID_ALONE]
    with Pool() as pool:
        lenders = pool.map(align, rng.sample(alone, min(LENDERS, len(alone))))
        lent = endings([each for each in lenders if each and each.sounds])
        for made in pool.imap(partial(_spliced, lent, seed), _speakers(clips, rng).items()):
            yield from made


def _words(clip: Clip, aligned: Aligned) -> list[tuple[str, list[Sound]]]:
    found: list[list[Sound]] = []
    for sound in (sound for sound in aligned.sounds if sound.phone in PHONES):
        if sound.opens_word:
            found.append([])
        found[-1].append(sound)
    said = clip.text.split()
    return list(zip(said, found, strict=True)) if len(said) == len(found) else []


def _cut(speaker: str, aligned: Aligned, said: Sequence[tuple[str, list[Sound]]]) -> _Take:
    samples = aligned.samples[said[0][1][0].start : said[-1][1][-1].end + 160]
    steps = np.arange(len(samples), dtype=np.float32)
    fade = np.minimum(1, np.minimum(steps, steps[::-1]) / 160)
    return speaker, " ".join(word for word, _ in said), np.pad(samples * fade, 320)


def _correlation(sounds: Sequence[Sound]) -> float:
    """Score how much a word sounds like East or West."""
    return len({"W", "EH", "IY", "S", "T"} & {sound.phone for sound in sounds}) - len(sounds) / 3


def _cuts(seed: str, own: tuple[str, list[Clip]]) -> list[_Take]:
    name, rng = own[0], random.Random(seed + own[0])
    sentences = [(aligned, said) for clip, aligned in _first_minutes(own[1]) if (said := _words(clip, aligned))]
    seconds = sum(len(aligned.samples) for aligned, _ in sentences) / RATE
    long = [(each, word) for each, said in sentences for word in said if word[1][-1].end - word[1][0].start > RATE / 4]
    long.sort(key=lambda each: _correlation(each[1][1]) + rng.random(), reverse=True)
    made = [_cut(name, aligned, [word]) for aligned, word in long[: int(_WORDS_A_SECOND * seconds)]]
    for _ in range(int(_SCRAPS_A_SECOND * seconds)):
        aligned, said = rng.choices(sentences, [len(said) for _, said in sentences])[0]
        first = rng.randrange(max(1, len(said) - 1))
        made.append(_cut(name, aligned, said[first : first + rng.randint(2, 10)]))
    return made


def cuts(clips: Sequence[Clip], seed: str) -> Iterator[_Take]:
    """Yield real words, with those most like a side first, and scraps of talk."""
    readers = [clip for clip in clips if clip.source != "an4"]  # The an4 corpus is mostly letters and numbers.
    with Pool() as pool:
        for made in pool.imap(partial(_cuts, seed), _speakers(readers, random.Random(seed)).items()):
            yield from made
