"""The scenes that hearing is measured on: recorded people, and synthetic voices for what nobody recorded."""

import csv
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path

import msgspec
import numpy as np
import soundfile

from models.recipe import corpus, voices
from models.recipe.corpus import RATE, Floats

from . import wordings
from .room import OVER_BABBLE, Room, power
from .wordings import SIDES, Wording

CONDITIONS = tuple(OVER_BABBLE)
_NOISY = ("table", "party")
_OTHER_WORDS = ("bed", "bad", "good", "pause")  # too unlike a side to be near misses
_GRADES = ("good", "bad")  # Nobody recorded "neutral".
_OVERLAPS, _GUESSES = 80, 40
_ECHO = 0.3  # seconds


class Scene(msgspec.Struct, frozen=True):
    path: str
    voices: str  # people or synthetic
    condition: str
    kind: str  # vote, near, other, overlap, talk, debate, yes-no, corrected, stranger, amid-talk, or a wording's kind
    question: str
    expect: str | None
    end: float
    speaker: str = ""
    text: str = ""
    players: tuple[str, ...] = ()


_Take = tuple[Wording, str, Floats]  # with its speaker


def _kept(folder: Path, make: Callable[[], Iterable[Scene]]) -> list[Scene]:
    index = folder / "scenes.json"
    if not index.exists():
        folder.mkdir(parents=True, exist_ok=True)
        index.write_bytes(msgspec.json.encode(list(make())))
    return msgspec.json.decode(index.read_bytes(), type=list[Scene])


def _mixed(
    room: Room, folder: Path, group: str, takes: Iterable[_Take], conditions: Sequence[str] = ("table",)
) -> Iterator[Scene]:
    """Votes are mixed in every condition, and the rest in those given."""
    for number, (wording, speaker, speech) in enumerate(takes):
        kind, question, expect, text, players = wording
        for condition in CONDITIONS if kind == "vote" else conditions:
            sound, end = room.mix(speech, condition, number)
            path = folder / f"{number:05}-{condition}.wav"
            soundfile.write(path, sound, RATE)
            yield Scene(str(path), group, condition, kind, question, expect, end, speaker, text, players)


def _overlaps(votes: Sequence[_Take], rng: random.Random) -> Iterator[_Take]:
    """East and West from two speakers, up to 0.25 s and 4 dB apart."""
    by_side = [[speech for wording, _, speech in votes if wording.expect == side] for side in SIDES]
    for _ in range(_OVERLAPS):
        first, second = rng.sample([rng.choice(takes) for takes in by_side], 2)
        first = first / np.float32(power(first) * 10 ** (rng.uniform(-4, 4) / 20))
        second = np.pad(second / np.float32(power(second)), (rng.randrange(RATE // 4), 0))
        both = np.zeros(max(len(first), len(second)), np.float32)
        both[: len(first)] += first
        both[: len(second)] += second
        yield Wording("overlap", "vote", None, ""), "", both


def _guesses(grades: Sequence[_Take], rng: random.Random) -> Iterator[_Take]:
    """Join any three recorded grades, up to 0.4 s apart."""
    for _ in range(_GUESSES):
        three = rng.choices(grades, k=3)
        words = [np.pad(speech / power(speech), (rng.randrange(RATE // 10, RATE * 2 // 5), 0)) for *_, speech in three]
        line = " ".join(str(wording.expect) for wording, *_ in three)
        yield Wording("guess", "guess", line, line), "", np.concatenate(words)


def _table(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def people(shared: Path, folder: Path) -> list[Scene]:
    if not (folder / "truth.tsv").exists():
        subprocess.run([sys.executable, shared / "tools/scenes.py", folder], check=True)
    scenes = []
    for row in _table(folder / "truth.tsv"):
        text, uses = row["text"], list[tuple[str, str, str | None]]()
        if row["kind"] != "word":
            uses = [("talk", "vote", None)]
        elif text in SIDES:
            uses = [("vote", "vote", text)]
        elif row["condition"] == "table" and text in ("yes", "no"):
            uses = [("other", "vote", None), ("yes-no", "yes-no", text)]
        elif row["condition"] == "table" and text in _OTHER_WORDS:
            uses = [("other", "vote", None)]
        elif row["condition"] in _NOISY and text not in ("yes", "no", "pass", *_OTHER_WORDS):  # "pass" is an answer
            uses = [("near", "vote", None)]
        path, end = str(folder / row["file"]), float(row["end"])
        scenes += [Scene(path, "people", row["condition"], *use, end, row["speaker"], text[:40]) for use in uses]
    room = Room(shared)
    recorded = [
        (Wording("vote", "vote", row["text"], ""), "", room.trim(soundfile.read(shared / "audio" / row["file"])[0]))
        for row in _table(shared / "audio/manifest.tsv")
        if row["text"] in (*SIDES, *_GRADES)
    ]
    overlaps = _overlaps([take for take in recorded if take[0].expect in SIDES], random.Random(0))
    guesses = _guesses([take for take in recorded if take[0].expect in _GRADES], random.Random(0))
    scenes += _kept(folder / "overlaps", lambda: _mixed(room, folder / "overlaps", "people", overlaps, _NOISY))
    return scenes + _kept(folder / "guesses", lambda: _mixed(room, folder / "guesses", "people", guesses))


def _takes(room: Room, part: str, kokoro: Path | None) -> Iterator[_Take]:
    rng, speakers = random.Random(part), cycle(wordings.speakers(part, kokoro))
    lines = wordings.wordings(part)
    lines += [line for line in lines if line.kind == "near"][::-1] * 2
    lines += [Wording("vote", "vote", side, f"{side.title()}{mark}") for side in SIDES for mark in "..!" * 16]
    lines += [Wording("yes-no", "yes-no", word, f"{word.title()}.") for word in ("yes", "no") for _ in range(12)]
    for side, other in (SIDES, SIDES[::-1]):
        lines += [Wording("corrected", "vote", side, f"{other}, no, {side}.")] * 6
    votes = []
    for line in lines:
        speaker, speech = wordings.spoken(line.text, next(speakers), rng)
        take = line, speaker, room.trim(speech)
        votes += [take] * (line.kind == "vote")
        yield take
    yield from _overlaps(votes, rng)


def _about_a_stranger(scene: Scene) -> Scene:
    """The same sound, at a table where that person is not playing."""
    others = tuple(name for name in scene.players if f" {name} " not in f" {scene.expect} ")
    return msgspec.structs.replace(scene, kind="stranger", expect=None, players=others)


def synthetic(room: Room, folder: Path, part: str, kokoro: Path | None) -> list[Scene]:
    mixed = _kept(folder, lambda: _mixed(room, folder, "synthetic", _takes(room, part, kokoro)))
    return mixed + [_about_a_stranger(scene) for scene in mixed if scene.kind == "named"]


def arguments(folder: Path, part: str, kokoro: Path | None) -> list[corpus.Clip]:
    """The lines of the debate: each in four voices, one of them Kokoro if it holds the name."""

    def takes() -> Iterator[tuple[str, str, Floats]]:
        rng, (espeak, *natural) = random.Random(part), wordings.speakers(part, kokoro)
        for text in wordings.arguments(part, rng):
            speakers: list[voices.Speak] = [espeak] * 4
            if natural and "Kipling" in text:
                speakers[0] = natural[0]
            for speak in speakers:
                speaker, samples = speak(rng, text)
                yield speaker, text, samples

    if not (folder / "manifest.tsv").exists():
        corpus.write(folder, "debate", takes())
    return corpus.read(folder)


def amid_talk(room: Room, folder: Path, mixed: Sequence[Scene], lines: Sequence[corpus.Clip]) -> list[Scene]:
    """Each request in a debate again, under a second after somebody else's remark."""

    def made() -> Iterator[Scene]:
        rng, remarks = random.Random(0), [line for line in lines if "Kipling" not in line.text]
        requests = [scene for scene in mixed if (scene.kind, scene.question) == ("request", "debate")]
        for number, scene in enumerate(requests):
            remark, end = room.mix(room.trim(rng.choice(remarks).read()), "table", number)
            remark = remark[: round((end + _ECHO) * RATE)]
            path = folder / Path(scene.path).name
            soundfile.write(path, np.concatenate([remark, soundfile.read(scene.path)[0]]), RATE)
            yield msgspec.structs.replace(scene, path=str(path), kind="amid-talk", end=scene.end + len(remark) / RATE)

    return _kept(folder, made)


def debate(room: Room, lines: Sequence[corpus.Clip], seed: int) -> Floats:
    """Return about a minute of argument."""
    rng, parts = random.Random(seed), list[Floats]()
    while sum(map(len, parts)) < 57 * RATE:
        speech = rng.choice(lines).read()
        parts.append(speech * np.float32(rng.uniform(0.5, 1) / power(speech)))
        parts.append(np.zeros(int(rng.expovariate(1.5) * RATE), np.float32))
    return room.mix(np.concatenate(parts), "table", seed)[0]


def debates(room: Room, folder: Path, lines: Sequence[corpus.Clip], minutes: int) -> list[Scene]:
    folder.mkdir(exist_ok=True)
    paths = {seed: folder / f"{seed:04}.wav" for seed in (100 * (n // 30) + n % 30 for n in range(minutes))}
    for seed, path in paths.items():
        if not path.exists():
            soundfile.write(path, debate(room, lines, seed), RATE)
    return [Scene(str(path), "synthetic", "table", "debate", "debate", None, 0.0) for path in paths.values()]


def minutes_of_debate(room: Room, minutes: int) -> Floats:
    with tempfile.TemporaryDirectory() as folder:
        lines = arguments(Path(folder), "tuning", None)
        return np.concatenate([debate(room, lines, seed) for seed in range(minutes)])
