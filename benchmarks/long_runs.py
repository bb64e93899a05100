"""Measurements that need many games or hours of sound. SHARED holds audio/ and tools/scenes.py."""

import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import cache
from itertools import cycle
from pathlib import Path

import click
import numpy as np
import psutil
from scipy.signal import fftconvolve

from host import decks
from host.conductor.beats import Beat
from host.scripts.samples import sample_grammar
from host.speech.blocks import RATE, SAMPLES, SECONDS
from host.speech.delay import Delay
from host.speech.echo import Canceller
from host.speech.jingles import JINGLES
from host.speech.listener import Listener, Model
from host.speech.models import BUILT_IN
from host.speech.outcomes import Heard
from host.speech.playback import GAP, decoded
from host.speech.protocol import Choices
from host.speech.resample import Samples, pcm
from host.speech.respelling import sayable
from host.speech.voice_worker import SystemVoice
from models.recipe import voices
from tests.table import Table

from . import scenes
from .listeners import blocks
from .room import Room
from .wordings import SIDES

LEAKS = (0.05, 0.25, 1.0)
LAG = 0.1


@cache
def _voice() -> SystemVoice:
    return SystemVoice(Choices(BUILT_IN))


@cache
def _said(sentence: str) -> Samples:
    with redirect_stdout(None):  # pyttsx3 prints
        return np.pad(decoded(_voice().render(sayable(sentence)), RATE), (0, int(GAP * RATE)))


def _seconds(beat: Beat) -> float:
    sound = len(JINGLES[beat.sound](RATE)) if beat.sound else 0
    return (sound + sum(len(_said(sentence)) for sentence in beat.sentences)) / RATE + beat.pause


def talk(games: int = 20, lively: bool = True) -> None:
    """Five players, Regular. Each card splits the room 60 to 40, and the dealer is one of the room."""
    minutes, turns = [], []
    for seed in range(games):
        rng = random.Random(seed)
        table = Table(deck=decks.dealing_order(decks.read(decks.BUILT_IN).cards, seed), seed=seed, lively=lively)
        while not table.state.winners:
            table.play("" if table.ask[0] == "debate" else "east" if rng.random() < 0.6 else "west")
        minutes.append(sum(map(_seconds, table.beats)) / 60)
        turns.append(table.state.number - 1)
    click.echo(
        f"Talk, sounds and pauses in five-player Regular, {'lively' if lively else 'brief'}: "
        f"median {statistics.median(minutes):.1f} min, most {max(minutes):.1f} min, "
        f"in {games} games of {min(turns)} to {max(turns)} turns (median {statistics.median(turns):.0f})"
    )


def soak(shared: Path, hours: float) -> str:
    """A new question every 15 seconds, in unbroken talk."""
    listener, memory = Listener(Model(BUILT_IN)), []
    grammars = cycle([sample_grammar(question) for question in ("vote", "debate", "guess", "yes-no")])
    sound = cycle(list(blocks(pcm(scenes.minutes_of_debate(Room(shared), 5)))))
    for number, block in zip(range(int(hours * 3600 / SECONDS) + 1), sound, strict=False):
        if number % 500 == 0:
            listener.open(number, next(grammars))
        if number and number % int(1800 / SECONDS) == 0:
            memory.append(f"{psutil.Process().memory_info().rss / 1e6:.1f}")
        listener.feed(block)
    return f"Resident MB after each half hour of sound: {', '.join(memory)}"


def echo(shared: Path, leak: float, prompts: int) -> str:
    """The host says a side and a name into a real room, with the question open. Then a player talks over it."""
    room, rng, player = Room(shared), random.Random(0), voices.espeak(voices.ESPEAK_HELD_OUT)
    listener, canceller, grammar = Listener(Model(BUILT_IN)), Canceller(), sample_grammar("vote")
    delay, was_trusted = Delay(), False
    own, taken, tries = 0, 0, prompts // 10
    for number in range(prompts + tries):
        response = room.rooms[number // 500 % 2]
        response = response / np.sqrt(np.sum(response**2))
        side, name, answer = (
            rng.choice(SIDES),
            rng.choice(["Ann", "Bo", "Cy", "Di", "Ed"]),
            rng.choice(SIDES),
        )
        far = np.concatenate([_said(f"{side}."), _said(f"{name}?"), np.zeros(RATE * (1 + (number >= prompts)), "f")])
        far = far[: len(far) // SAMPLES * SAMPLES]
        near = leak * np.pad(np.tanh(1.5 * far) / 1.5, (int(LAG * RATE), 0))[: len(far)]  # a small loudspeaker distorts
        if number >= prompts:
            speech = player(rng, f"{answer}.")[1]
            near[RATE // 2 : RATE // 2 + len(speech)] += speech * (0.05 / speech.std())
        near = fftconvolve(near, response)[: len(far)] + np.random.default_rng(number).normal(0, 0.001, len(far))
        listener.open(number, grammar)
        heard = []
        for played, captured in zip(far.reshape(-1, SAMPLES), near.astype("f").reshape(-1, SAMPLES), strict=True):
            delay.played(played, listener.now)
            canceller.played(played)
            found = delay.captured(captured, listener.now)
            canceller.follow(delay.seconds, delay.settled and not delay.blurred, found)
            if canceller.trusted and not was_trusted:
                listener.open(number, grammar)
            was_trusted = canceller.trusted
            outcomes = listener.feed(pcm(canceller.cleaned(captured)))
            heard += [each.intent.value for each in outcomes if isinstance(each, Heard) and canceller.trusted]
        own += number < prompts and bool(heard)
        taken += number >= prompts and heard == [answer]
    return (
        f"Leak {leak}: the host answered itself in {own} of {prompts} prompts; early answers taken: {taken} of {tries}"
    )


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--hours", default=3.0, show_default=True, help="Of sound, for the memory test.")
@click.option("--prompts", default=1000, show_default=True, help="At each leak level, for the echo test.")
def main(shared: Path, hours: float, prompts: int) -> None:
    with ProcessPoolExecutor() as pool:
        for job in [pool.submit(soak, shared, hours), *(pool.submit(echo, shared, leak, prompts) for leak in LEAKS)]:
            click.echo(job.result())


if __name__ == "__main__":
    main()
