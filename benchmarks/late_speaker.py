"""Whether the real program answers itself through a late loudspeaker. SHARED holds audio/rir/."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import numpy as np
import soundfile

from host.speech.devices.playback import decoded
from tests.loudspeaker import RATE, Loudspeaker
from tests.process import Host
from tests.room import Room, voice

from .home import new_home, sentences_option

_LONGEST_DELAY, _LEAKS = 1.5, (0.05, 0.1, 0.25, 0.5, 1.0)
_CHANGE_EVERY = 3  # The loudspeaker and the room change after this many prompts.
_TO_DECIDE = 1.3  # The host gets this many seconds to mistake its own voice for an answer.
# Each game has its options and the lines that bring its prompts. Most prompts end on an answer or hold a command.
_GAMES = (
    ("--players Ann,West,East", ["", "e", "w", "e", "pause", "continue"]),
    ("--players Ann,Bo,Cy,Di", ["", "e", "w", "undo", "w", "e", "w"]),
    ("--players East,West,Cy --variant contender", ["e", "w", "", "scores", "e"]),
    ("--players Ann,Bo,No --game six-men --secrets paper", ["yes", "", "no", "gnb", "why bad", "ggg", "gnb"]),
)


def _heard_since(host: Any, start: int) -> list[str]:
    """Return the types of the events that show that the host acted on something, or said that it had missed it."""
    time.sleep(_TO_DECIDE)
    return [event["type"] for event in host.drain()[start:] if event["type"] in ("answer", "say", "rejected", "ask")]


def _night(seed: int, responses: Sequence[Any], prompts: int, sentences: Path | None) -> Counter[str]:
    """Launch the host once and count its mistakes, while the loudspeaker and the room change between prompts."""
    rng, count = random.Random(seed), Counter[str]()
    options, lines = _GAMES[seed % len(_GAMES)]
    room = Room(leak=0).start()
    with closing(room), closing(Loudspeaker(room)) as speaker, new_home(sentences) as home:

        def change() -> tuple[float, float, int]:
            delay, leak, place = rng.uniform(0, _LONGEST_DELAY), rng.choice(_LEAKS), rng.randrange(len(responses))
            speaker.set(delay, leak, responses[place])
            return delay, leak, place

        setting = change()
        first = options.split()[1].split(",")[0]
        env = {**room.env, "KIPLING_HOME": home}
        with Host("play", *options.split(), "--first", first, "--target", 9999, env=env) as host:
            host.until("ask")
            for number in range(prompts):
                start = len(host.events)
                host.until("listening", "answer")
                time.sleep(setting[0])
                heard = _heard_since(host, start)
                count["prompts"] += 1
                if heard:
                    count["asked again" if heard[0] == "rejected" and "answer" not in heard else "acted"] += 1
                    said = [(round(line["seen"], 2), line["text"]) for line in host.of("say")[-3:]]
                    click.echo(f"Night {seed}: delay, leak and room {setting}, {said}", err=True)
                    break
                if number % _CHANGE_EVERY == _CHANGE_EVERY - 1:
                    setting = change()
                host.type(lines[number % len(lines)])
    return count


def _prompt_answers(delay: float, response: Any, tries: int, sentences: Path | None) -> str:
    """A player answers a tenth of a second after hearing each prompt end."""
    room, taken = Room(leak=0).start(), 0
    with closing(room), closing(Loudspeaker(room, delay, 0.25, response)) as speaker:
        arguments = ("--players", "Ann,Bo,Cy,Di,Ed", "--first", "Ann", "--target", 9999)
        with (
            new_home(sentences) as home,
            Host("play", *arguments, env={**room.env, "KIPLING_HOME": home}) as host,
        ):
            host.until("listening")
            for number in range(tries):
                side = ("east", "west")[number % 2]
                speaker.answer_as_the_prompt_ends(0.4 * decoded(voice(side), RATE))
                host.type("" if host.ask["about"] == "debate" else "e")
                start = len(host.events)
                host.until("listening")
                time.sleep(2.5)
                answers = [event["value"] for event in host.drain()[start:] if event["type"] == "answer"]
                taken += answers == [side]
                host.type("undo", "undo") if answers else host.type("undo")
                host.until("listening")
    return f"Answers given as the prompt ends, {delay} s late: {taken} of {tries} taken"


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--nights", default=50, show_default=True, help="Launches, of ten prompts each.")
@click.option("--answers", default=20, show_default=True, help="At each delay.")
@click.option("--rooms", default=4, show_default=True, help="How many run at once.")
@sentences_option
def main(shared: Path, nights: int, answers: int, rooms: int, sentences: Path | None) -> None:
    recorded = [soundfile.read(path)[0] for path in sorted((shared / "audio/rir").glob("*.flac"))]
    responses = [np.ones(1), *recorded]
    with ProcessPoolExecutor(rooms) as pool:
        delays = (0, 0.6, 1.5) if answers else ()
        replies = [pool.submit(_prompt_answers, delay, recorded[0], answers, sentences) for delay in delays]
        counts = [pool.submit(_night, seed, responses, 10, sentences) for seed in range(nights)]
        for reply in replies:
            click.echo(reply.result())
        total = sum((count.result() for count in counts), Counter[str]())
    click.echo(
        f"In {total['prompts']} prompts the host acted on its own voice {total['acted']} times, "
        f"and took it for an unclear answer {total['asked again']} times"
    )


if __name__ == "__main__":
    main()
