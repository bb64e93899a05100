"""PortAudio's list of devices, as a person would read it. `kind` is "input" or "output"."""

from typing import Any

_ROLES = {"input": "microphone", "output": "speaker"}
_SOUND_SERVERS = ("default", "pulse", "pipewire")


def _able(sounddevice: Any, kind: str) -> list[Any]:
    return [device for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]


def _usual(sounddevice: Any, kind: str) -> list[Any]:
    """List the devices of the default sound interface, since Windows lists a device once for each interface."""
    able = _able(sounddevice, kind)
    return [device for device in able if device["hostapi"] == sounddevice.default.hostapi] or able


def names(sounddevice: Any) -> tuple[str, ...]:
    listed = (f"{role}: {device['name']}" for kind, role in _ROLES.items() for device in _usual(sounddevice, kind))
    return tuple(dict.fromkeys(listed))


def named(sounddevice: Any, kind: str, wanted: str | None) -> Any | None:
    devices = [*_usual(sounddevice, kind), *_able(sounddevice, kind)]
    return next((device for device in devices if wanted and wanted.lower() in device["name"].lower()), None)


def best(sounddevice: Any, kind: str, wanted: str | None) -> Any | None:
    """Return the device that was asked for, or else the system's default."""
    try:
        return named(sounddevice, kind, wanted) or sounddevice.query_devices(kind=kind)
    except (sounddevice.PortAudioError, ValueError):
        return None


def is_sound_server(name: str) -> bool:
    """Say whether the device is a sound server, which moves an open stream to a new default device by itself."""
    return name in _SOUND_SERVERS


def refresh(sounddevice: Any) -> None:
    """Restart PortAudio, which has no public way to list the devices again. No stream may be open."""
    sounddevice._terminate()
    sounddevice._initialize()
