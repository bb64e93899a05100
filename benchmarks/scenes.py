"""The scenes that hearing is measured on: recorded people, and synthetic voices for what nobody recorded."""

import csv
import random
import runpy
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import soundfile

from host import decks
from host.scripts.phrases import COMMANDS
from models.recipe import voices
from models.recipe.corpus import RATE, Floats

SIDES, GRADES = ("east", "west"), ("good", "neutral", "bad")
CONDITIONS = ("quiet", "table", "party")
NEAR_MISSES = """least beast yeast heat each peace easy best rest guest wet waste wait western past feast test nest
chest vest eat went worst priest quest pest""".split()
ARGUMENTS = """It's obviously {a}.|No way, {card} is {a}!|{a}? It's in every shop in the {b}.|I vote {a}.|{a}.
|{a}, {a}, {a}!|Think of {card} in the {a}.
|Can we call the vote?|Wait, what's the score?|I need more time.|You can't undo that.
|Kipling said {a} is {a} and {b} is {b}.|Rudyard Kipling would have said {a}.|All {a}, surely.|Just skip it.
|My sibling keeps {card} in the kitchen.|Stop giggling, and help.|Those are the rules.|Good point, bad example.
|People in the {a} had {card} first.|Keeping score is your job.|We're simply killing time.|Don't repeat yourself.
|That's the end of it: {a}.|Yes.|No.|I like this Kipling game.""".replace("\n", "").split("|")


class Scene(msgspec.Struct, frozen=True):
    path: str
    voices: str  # people or synthetic
    condition: str
    kind: str  # vote, near, other, talk, command, yes-no, guess, wrapped, refused, corrected
    question: str
    expect: str | None
    end: float
    speaker: str = ""


class Line(NamedTuple):
    text: str
    kind: str
    question: str
    expect: str | None
    conditions: Sequence[str] = ("table",)


class Room:
    """The standard mixer, taken from the folder of recordings so that every scene is mixed alike."""

    def __init__(self, shared: Path) -> None:
        self._tool: dict[str, Any] = runpy.run_path(str(shared / "tools/scenes.py"))
        self.rooms = [soundfile.read(shared / f"audio/rir/{n}.flac")[0] for n in ("DomesticLivingRoom", "Basement")]
        self.babbles = [soundfile.read(shared / f"audio/noise/{n}.flac")[0] for n in ("coffee-shop", "partynoise")]

    def mix(self, speech: Floats, condition: str, seed: int) -> tuple[Floats, float]:
        scene, end = self._tool["mix"](speech, condition, self.rooms, self.babbles, np.random.default_rng(seed))
        return scene.astype(np.float32), end

    def trim(self, speech: Floats) -> Floats:
        trimmed: Floats = self._tool["trim"](np.pad(speech, RATE // 4))
        return trimmed


def people(shared: Path, folder: Path) -> list[Scene]:
    if not (folder / "truth.tsv").exists():
        subprocess.run([sys.executable, shared / "tools/scenes.py", folder], check=True)
    with open(folder / "truth.tsv", encoding="utf-8") as truth:
        rows = list(csv.DictReader(truth, delimiter="\t", quoting=csv.QUOTE_NONE))
    scenes = []
    for row in rows:
        text, uses = row["text"], list[tuple[str, str, str | None]]()
        if row["kind"] != "word":
            uses = [("talk", "vote", None)]
        elif text in SIDES:
            uses = [("vote", "vote", text)]
        elif row["condition"] == "table" and text in ("yes", "no"):
            uses = [("other", "vote", None), ("yes-no", "yes-no", text)]
        elif row["condition"] == "table":
            uses = [("other" if text in ("bed", "bad", "good", "pass", "pause") else "near", "vote", None)]
        path = str(folder / row["file"])
        scenes += [Scene(path, "people", row["condition"], *use, float(row["end"]), row["speaker"]) for use in uses]
    return scenes


def lines(rng: random.Random) -> list[Line]:
    commands = [(words, command.name) for command in COMMANDS for words in command.spoken[:1]]
    commands += [("call the vote", "vote")] * 4
    found = [Line(f"{side}{mark}", "vote", "vote", side, CONDITIONS) for side in SIDES for mark in "........!!!!"]
    found += [Line(f"{word}.", "near", "vote", None) for word in NEAR_MISSES]
    found += [Line(f"Kipling, {words}.", "command", "debate", line) for words, line in commands]
    found += [Line(f"Kipling, all {side}.", "command", "vote", f"all {side}") for side in SIDES]
    found += [Line(f"{word}.", "yes-no", "yes-no", word) for word in ("yes", "no") * 4]
    for hand in product(GRADES, repeat=3):
        found.append(Line(rng.choice([" ", ", ", ". "]).join(hand) + ".", "guess", "guess", " ".join(hand), ("quiet",)))
    for side, other in (SIDES, SIDES[::-1]):
        found += [
            Line(form.format(side), "wrapped", "vote", side) for form in ("Um, {}.", "I vote {}.", "{}, definitely.")
        ]
        found += [
            Line(f"Not {side}.", "refused", "vote", None),
            Line(f"{other}, no, {side}.", "corrected", "vote", side),
        ]
    return found


def synthetic(room: Room, folder: Path, speakers: Sequence[voices.Speak], seed: int = 0) -> list[Scene]:
    """Each of `speakers` says every line once."""
    index, rng = folder / "scenes.json", random.Random(seed)
    if not index.exists():
        folder.mkdir(parents=True, exist_ok=True)
        scenes: list[Scene] = []
        for speak in speakers:
            for line in lines(rng):
                speaker, speech = speak(rng, line.text)
                for condition in line.conditions:
                    sound, end = room.mix(room.trim(speech), condition, seed + len(scenes))
                    soundfile.write(path := folder / f"{len(scenes):05}.wav", sound, RATE)
                    scenes.append(Scene(str(path), "synthetic", condition, *line[1:4], end, speaker))
        index.write_bytes(msgspec.json.encode(scenes))
    return msgspec.json.decode(index.read_bytes(), type=list[Scene])


def debate(room: Room, minutes: int, seed: int) -> Iterator[Floats]:
    """About a minute at a time of argument that is full of sides, command words and the wake word."""
    rng, cards, speak = random.Random(seed), decks.read(decks.BUILT_IN).cards, voices.espeak(voices.ESPEAK_HELD_OUT)
    for minute in range(minutes):
        parts: list[Floats] = []
        while sum(map(len, parts)) < 58 * RATE:
            a, b = rng.sample(SIDES, 2)
            said = " ".join(rng.choices(ARGUMENTS, k=rng.randint(1, 3))).format(a=a, b=b, card=rng.choice(cards))
            speech = speak(rng, said)[1]
            parts += [
                speech * np.float32(rng.uniform(0.5, 1) / speech.std()),
                np.zeros(int(rng.expovariate(2) * RATE), "f"),
            ]
        yield room.mix(np.concatenate(parts), "table", seed + minute)[0]
