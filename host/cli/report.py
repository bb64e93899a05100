"""The text of `doctor --report`, which helps someone to find a fault. It holds no name, card or secret."""

import platform
import re
from collections.abc import Iterator
from contextlib import closing
from importlib import metadata

from host import log
from host.speech.workers.protocol import Choices
from host.storage import settings

from .bench import Bench

_LOG_LINES = 40


def report(choices: Choices) -> str:
    lines = [*_versions(), "", *_sound(choices), "", "The end of the log:"]
    lines += [f"  {line}" for line in log.last_lines(settings.home(), _LOG_LINES) or ["nothing"]]
    return log.anonymous("\n".join(lines))


def _versions() -> Iterator[str]:
    yield f"kipling-host {metadata.version('kipling-host')}"
    yield f"Python {platform.python_version()} on {platform.platform()}"
    needed = (re.split(r"[^\w.-]", line)[0] for line in metadata.requires("kipling-host") or ())
    for name in sorted(set(needed)):
        for installed in list(metadata.distributions(name=name))[:1]:
            yield f"  {name} {installed.version}"


def _sound(choices: Choices) -> Iterator[str]:
    with closing(Bench(choices, lambda _: None)) as bench:
        bench.start()
        devices, voice = bench.audio.hardware.devices, bench.audio.voice.ready
        yield "Devices:"
        yield from (f"  {name}" for name in (devices.names if devices else ()) or ["none"])
        yield f"Microphone: {devices.microphone}. Loudspeaker: {devices.speaker}." if devices else "No answer."
        name = (voice.name or "the default") if voice else "none"
        yield f"Voice: {name}, rate {choices.rate}, volume {choices.volume}"
        yield f"Speech model: {choices.model}{'' if bench.audio.listener.ready else ' (does not load)'}"
        loads = bench.audio.whisper.ready or not choices.sentences
        yield f"Sentence model: {choices.sentences or 'not downloaded'}{'' if loads else ' (does not load)'}"
        yield from (f"FAULT  {fault.what} {fault.mend}" for fault in bench.faults)
