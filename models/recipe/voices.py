"""Synthetic speakers, for training and for the benchmark's scenes."""

import io
import json
import os
import random
import re
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from .corpus import RATE, Floats

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Unless told before its import, onnxruntime sends telemetry.

Speak = Callable[[random.Random, str], tuple[str, Floats]]

ACCENTS = "en-us en-gb en-gb-scotland en-gb-x-rp en-029 en-us-nyc en-gb-x-gbclan en-gb-x-gbcwmd".split()
ESPEAK_TRAINING = "m1 m2 m3 m4 m5 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3".split()
# None of these is a variant of a held-out voice, as steph2 is.
ESPEAK_MORE = """Alex Alicia Andrea Diogo Gene Henrique Hugo Jacky Marco Mario Mike Nguyen adam anika antonio aunty
benjamin boris caleb david ed edward grandpa gustave iven m8 marcelo max michel miguel norbert pablo pedro quincy
sandro shelby travis victor zac""".split()
ESPEAK_HELD_OUT = "Andy Annie Denis Lee Michael linda steph belinda john paul robert grandma".split()
KOKORO_HELD_OUT = "af_river af_sky am_liam am_puck bf_isabella bm_lewis hm_psi zf_xiaoxiao".split()
PIPER = ("en_US/ljspeech/medium/en_US-ljspeech-medium", "en_US/john/medium/en_US-john-medium")


def trimmed(samples: Floats, rate: int) -> Floats:
    samples = soxr.resample(samples.astype(np.float32), rate, RATE)
    loud = np.flatnonzero(abs(samples) > abs(samples).max() / 150)
    return samples[max(0, loud[0] - 320) : loud[-1] + 480]


def _run(*command: str, text: str = "") -> bytes:
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def _decoded(wav: bytes) -> Floats:
    return trimmed(*soundfile.read(io.BytesIO(wav)))


def espeak(variants: Sequence[str]) -> Speak:
    def speak(rng: random.Random, text: str) -> tuple[str, Floats]:
        variant, speed, pitch = rng.choice(variants), str(rng.randint(120, 185)), str(rng.randint(30, 70))
        voice = f"{rng.choice(ACCENTS)}+{variant}"
        return f"espeak-{variant}", _decoded(
            _run("espeak-ng", "-v", voice, "-s", speed, "-p", pitch, "--stdout", text=text)
        )

    return speak


def flite(rng: random.Random, text: str) -> tuple[str, Floats]:
    voice, stretch = rng.choice(["awb", "rms", "slt", "kal16"]), f"duration_stretch={rng.uniform(0.8, 1.4)}"
    return f"flite-{voice}", _decoded(
        _run("flite", "-voice", voice, "--setf", stretch, "-t", text, "-o", "/dev/stdout")
    )


def _session(path: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def piper() -> Speak:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    voices = {}
    for name in PIPER:
        model, config = (hf_hub_download("rhasspy/piper-voices", f"en/{name}.{end}") for end in ("onnx", "onnx.json"))
        voices[Path(name).name] = voice = PiperVoice.load(model, config)
        voice.session = _session(model)

    def speak(rng: random.Random, text: str) -> tuple[str, Floats]:
        name = rng.choice(list(voices))
        chunks = list(voices[name].synthesize(text, SynthesisConfig(length_scale=rng.uniform(0.9, 1.4))))
        return f"piper-{name}", trimmed(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate)

    return speak


@cache
def _ipa(text: str, accent: str) -> str:
    return " ".join(_run("espeak-ng", "-q", "--ipa", "-v", accent, text=text).decode().split())


def kokoro(styles: Path, held_out: bool = False, only: Sequence[str] = ()) -> Speak:
    """Make speakers from Kokoro's voice files (*.bin) in `styles`. Blending two of them makes a new speaker."""
    from huggingface_hub import hf_hub_download

    repository = "onnx-community/Kokoro-82M-v1.0-ONNX"
    model = _session(hf_hub_download(repository, "onnx/model.onnx"))
    tokens = json.loads(Path(hf_hub_download(repository, "tokenizer.json")).read_bytes())["model"]["vocab"]
    voices = {
        path.stem: np.fromfile(path, np.float32).reshape(-1, 1, 256)
        for path in sorted(styles.glob("*.bin"))
        if (path.stem in KOKORO_HELD_OUT) == held_out and (not only or path.stem in only)
    }

    def speak(rng: random.Random, text: str) -> tuple[str, Floats]:
        first, second = rng.choices(list(voices), [3 if name[0] in "ab" else 1 for name in voices], k=2)
        accent = "en-gb" if first[0] == "b" else "en-us"
        clauses = re.findall(r"([^,.!?]+)([,.!?]?)", text)  # Kokoro pauses at punctuation, but espeak-ng drops it.
        sounds = " ".join(_ipa(clause.strip(), accent) + mark for clause, mark in clauses)
        ids = [tokens[sound] for sound in sounds if sound in tokens]
        share = 1.0 if held_out else rng.uniform(0.55, 1.15)
        style = share * voices[first][len(ids)] + (1 - share) * voices[second][len(ids)]
        feed = {"input_ids": np.array([[0, *ids, 0]]), "style": style, "speed": np.array([rng.uniform(0.9, 1.25)], "f")}
        return f"kokoro-{first}", trimmed(model.run(None, feed)[0].ravel(), 24000)

    return speak
