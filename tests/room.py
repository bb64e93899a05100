"""A virtual room: a private PulseAudio daemon in which the loudspeaker leaks into the microphone."""

import io
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from .espeak import voice


class Room:
    def __init__(self, leak=0.25, rate=48000, late=0.03):
        self.folder = Path(tempfile.mkdtemp(prefix="room"))  # short, because a socket's path is
        self.leak, self.late, self.daemon = leak, late, None
        # Without norewinds an idle sink wakes only every two seconds.
        sinks = [f"null-sink sink_name={name} rate={rate} channels=1 norewinds=1" for name in ("room", "speaker")]
        modules = [*sinks, f"native-protocol-unix socket={self.folder}/socket auth-anonymous=1"]
        script = [f"load-module module-{module}" for module in modules]
        script[-1:-1] = ["set-default-sink speaker", "set-default-source room.monitor"]
        (self.folder / "room.pa").write_text("\n".join(script) + "\n")
        (self.folder / "client.conf").write_text("autospawn = no\n")
        (self.folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.env = {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "PULSE_CLIENTCONFIG": f"{self.folder}/client.conf",
            "PULSE_COOKIE": f"{self.folder}/cookie",
            "ALSA_CONFIG_PATH": f"{self.folder}/alsa.conf",
            "JACK_DEFAULT_SERVER": "none",
        }

    def run(self, *command, **options):
        return subprocess.run(command, env={**os.environ, **self.env, "LC_ALL": "C"}, capture_output=True, **options)

    def start(self):
        own = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"], str(self.folder))
        no_bus = dict.fromkeys(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"], "disabled:")
        flags = "--exit-idle-time=-1 --use-pid-file=no --disable-shm=yes --realtime=no --high-priority=no".split()
        (self.folder / "socket").unlink(missing_ok=True)
        self.daemon = subprocess.Popen(
            ["pulseaudio", "-n", "-F", self.folder / "room.pa", *flags],
            env={**os.environ, **self.env, **own, **no_bus},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while self.run("pactl", "info").returncode:
            assert self.daemon.poll() is None, "PulseAudio did not start"
            time.sleep(0.02)
        self._open_leak()
        return self

    def _open_leak(self):
        route = f"source=speaker.monitor sink=room latency_msec={round(1000 * self.late)} adjust_time=0".split()
        self.run("pactl", "load-module", "module-loopback", *route, check=True)
        streams = [line.split() for line in self.run("pactl", "list", "short", "sink-inputs").stdout.splitlines()]
        loopback = next(stream[0] for stream in streams if b"module-loopback.c" in stream)
        self.run("pactl", "set-sink-input-volume", loopback, str(round(65536 * self.leak ** (1 / 3))), check=True)

    def say(self, text, after_silence=0, then_silence=0, **how):
        """The silences are part of the recording, so a busy machine cannot shorten them."""
        speech, rate = soundfile.read(io.BytesIO(voice(text, **how)), dtype="int16")
        sound = np.pad(speech, (int(after_silence * rate), int(then_silence * rate))).tobytes()
        raw = ["--raw", "--format=s16le", "--channels=1", f"--rate={rate}"]
        self.run("pacat", "--device=room", "--latency-msec=60", *raw, input=sound, check=True, timeout=30)

    def mute(self, on=True):
        self.run("pactl", "set-source-mute", "room.monitor", str(int(on)), check=True)

    def freeze(self):
        self.daemon.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.daemon.send_signal(signal.SIGCONT)
        # The old loopback would stay seconds behind, and play each prompt over its answer.
        self.run("pactl", "unload-module", "module-loopback", check=True)
        self._open_leak()

    def unplug(self):
        if self.daemon:
            self.daemon.kill()
            self.daemon.wait()

    def close(self):
        self.unplug()
        shutil.rmtree(self.folder)
