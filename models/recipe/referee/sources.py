"""Short utterances to train on: spliced, cut from running speech, synthesised, and taken whole from the corpus."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm, trange

from .. import splice, voices
from ..align import Aligned, Sound
from ..corpus import RATE, Clip, Floats
from ..lexicon import INDEX, Phones, pronounce
from . import vocabulary
from .aligned import LENT

TRIES_A_SECOND = 3.5
WORDS_A_SPEAKER, SCRAPS_A_SPEAKER = 35, 12
COMMANDS_A_WORD = 120


@dataclass(frozen=True)
class Utterance:
    source: str
    words: tuple[Phones, ...]
    samples: Floats


def spliced(speakers: dict[str, list[Aligned]]) -> Iterator[Utterance]:
    rng, lent = random.Random("spliced"), splice.endings(speakers[LENT])
    for name, clips in tqdm(speakers.items(), desc="splice", mininterval=2):
        if name == LENT:
            continue
        speaker, seen = splice.Speaker(clips, lent, rng), set()
        for _ in range(int(TRIES_A_SECOND * sum(len(clip.samples) for clip in clips) / RATE)):
            word = vocabulary.word(rng)
            samples = speaker.say(word)
            if samples is not None and (word, len(samples)) not in seen:
                seen.add((word, len(samples)))
                yield Utterance("spliced", (pronounce(word),), samples)


def _words(clip: Aligned) -> list[list[Sound]]:
    found: list[list[Sound]] = []
    for sound in clip.sounds:
        if sound.opens_word:
            found.append([])
        found[-1].append(sound)
    return [word for word in found if all(sound.phone in INDEX for sound in word)]


def _phones(word: Sequence[Sound]) -> Phones:
    return tuple(INDEX[sound.phone] for sound in word)


def _cut(source: str, clip: Aligned, words: Sequence[Sequence[Sound]]) -> Utterance:
    samples = clip.samples[words[0][0].start : words[-1][-1].end + 160]
    steps = np.arange(len(samples), dtype=np.float32)
    fade = np.minimum(1, np.minimum(steps, steps[::-1]) / 160)
    return Utterance(source, tuple(map(_phones, words)), np.pad(samples * fade, 320))


def cut(speakers: dict[str, list[Aligned]]) -> Iterator[Utterance]:
    """Real words, those most like a side first, and scraps of talk."""
    rng = random.Random("cut")
    telling = set(vocabulary.EAST + vocabulary.WEST)
    for name, clips in speakers.items():
        if name == LENT:
            continue
        sentences = [(clip, words) for clip in clips if (words := _words(clip))]
        long = [(clip, word) for clip, words in sentences for word in words if word[-1].end - word[0].start > RATE / 4]
        long.sort(key=lambda each: len(telling & set(_phones(each[1]))) - len(each[1]) / 3 + rng.random(), reverse=True)
        for clip, word in long[:WORDS_A_SPEAKER]:
            yield _cut("cut", clip, [word])
        for clip, words in rng.sample(sentences, min(SCRAPS_A_SPEAKER, len(sentences))):
            first = rng.randrange(len(words))
            yield _cut("talk", clip, words[first : first + rng.randint(2, 6)])


def synthesised(source: str, speak: voices.Speak, count: int) -> Iterator[Utterance]:
    rng = random.Random(source)
    for _ in trange(count, desc=source, mininterval=2):
        word = vocabulary.word(rng)
        _, samples = speak(rng, word + rng.choice("...!?"))
        yield Utterance(source, (pronounce(word),), samples)


def _trimmed(samples: Floats) -> Floats:
    power = (samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    floor = np.clip(np.percentile(power, 10) * 10, power.max() * 3e-4, power.max() * 1e-2)
    loud = np.flatnonzero(power >= floor)
    return samples[max(0, loud[0] - 2) * 160 : (loud[-1] + 2) * 160]


def recorded(clips: Sequence[Clip]) -> Iterator[Utterance]:
    """The corpus's own single words, except those in voices that are kept for testing."""
    kept_out = {*voices.KOKORO_HELD_OUT, *voices.ESPEAK_HELD_OUT}
    commands: dict[str, int] = {}
    for clip in clips:
        if " " in clip.text or clip.speaker.removeprefix("kokoro-").split("+")[-1] in kept_out:
            continue
        if clip.source == "synthetic":
            source = clip.speaker.split("-")[0]
        elif clip.source in ("speech-commands", "wake-words"):
            source = "alone"
            commands[clip.text] = commands.get(clip.text, 0) + 1
            if commands[clip.text] > COMMANDS_A_WORD:
                continue
        else:
            continue
        yield Utterance(source, (pronounce(clip.text),), _trimmed(clip.read()))
