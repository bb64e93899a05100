"""What has gone wrong with the sound, and how to mend it on this system."""

import sys

from msgspec import Struct


class Fault(Struct, frozen=True):
    what: str
    mend: str = ""


def _here(linux: str, mac: str, windows: str) -> str:
    return {"darwin": mac, "win32": windows}.get(sys.platform, linux)


_REINSTALL = "Run: pip install --force-reinstall sounddevice"
NO_PORTAUDIO = Fault(
    "PortAudio is missing, so I can neither speak nor listen. Type your answers.",
    _here("To mend it: sudo apt install libportaudio2 (or your system's portaudio package).", _REINSTALL, _REINSTALL),
)
CHECK_MICROPHONE = _here(
    "Plug one in, or choose and unmute it in your sound settings.",
    "Plug one in, or allow your terminal in System Settings, Privacy & Security, Microphone.",
    "Plug one in, or allow desktop apps in Settings, Privacy, Microphone.",
)
MICROPHONE = {
    "portaudio": NO_PORTAUDIO,
    "none": Fault("I have no microphone, so type your answers.", CHECK_MICROPHONE),
    "lost": Fault("I have lost the microphone, so type your answers.", "Plug it in again and I will pick it up."),
    "default": Fault(
        "The chosen microphone is not here, so I am using the usual one.", "kipling-host doctor lists them."
    ),
}
_NO_SPEAKER = Fault("I have no loudspeaker, so read my lines.", "Plug one in, or choose one in your sound settings.")
SPEAKER = {
    "portaudio": NO_PORTAUDIO,
    "none": _NO_SPEAKER,
    "lost": _NO_SPEAKER,
    "default": Fault(
        "The chosen loudspeaker is not here, so I am using the usual one.", "kipling-host doctor lists them."
    ),
}
NO_SOUND = Fault("I have no microphone or loudspeaker, so read my lines and type your answers.", CHECK_MICROPHONE)
MICROPHONE_BACK = Fault("The microphone is back.")
NO_VOICE = Fault(
    "My voice does not work, so read my lines.",
    _here(
        "To mend it: sudo apt install espeak-ng (or your system's espeak-ng package).",
        "Add an English voice in System Settings, Accessibility, Spoken Content.",
        "Add an English voice in Settings, Time & Language, Speech.",
    ),
)
NO_SUCH_VOICE = Fault("The chosen voice is not here, so I am using another.", "kipling-host voice lists them.")
NO_PIPER = Fault(
    "Piper has failed, so I am using the system voice.", "It needs the piper extra, and: kipling-host voice download"
)
NO_CANCELLER = Fault("I cannot take answers while I talk.", "That needs the early extra: pip install pywebrtc-audio")


def bad_model(why: str) -> Fault:
    mend = "Leave out --model and KIPLING_MODEL, or fetch a fresh one with: kipling-host model download"
    return Fault("The speech model does not work, so type your answers.", f"{why} {mend}")
