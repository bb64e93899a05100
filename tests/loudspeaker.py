"""A loudspeaker in the virtual room that is late, distorts and echoes, and can be changed while the host plays."""

import fcntl
import os
import subprocess
import sys
import termios
import threading

import numpy as np
from scipy.signal import fftconvolve

from .process import eventually

RATE, BLOCK = 16000, 320
LONGEST = 6 * RATE


class Loudspeaker:
    """Use it in a room with no leak of its own. The sound takes about 0.1 s longer than `delay` to come round."""

    def __init__(self, room, delay=0.0, leak=0.25, response=(1.0,), noise=0.0003):
        self.set(delay, leak, response)
        self.noise, self._carried = noise, 0
        self._coming = np.zeros(LONGEST)
        self._players = []
        raw = ["--format=float32le", f"--rate={RATE}", "--channels=1"]
        env = {**os.environ, **room.env}
        self._from = subprocess.Popen(
            ["parec", "--device=speaker.monitor", "--latency-msec=20", *raw], env=env, stdout=subprocess.PIPE
        )
        self._to = subprocess.Popen(
            ["pacat", "--device=room", "--latency-msec=60", *raw], env=env, stdin=subprocess.PIPE, bufsize=0
        )
        fcntl.fcntl(self._to.stdin, fcntl.F_SETPIPE_SZ, 4096)  # a backlog would add to the delay
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def set(self, delay, leak=0.25, response=(1.0,)):
        response = np.asarray(response)[: 2 * RATE]
        self._path = int(delay * RATE), leak * response / np.sqrt(np.sum(response**2))

    def answer_as_the_prompt_ends(self, speech, after=0.1):
        """A player speaks this long after the next prompt's last word is heard."""
        self._players = [(speech, int(after * RATE))]  # one who missed their cue would be a prompt late ever after

    def wait(self, seconds):
        """Until this much sound has gone round the room."""
        until = self._carried + seconds * RATE
        eventually(lambda: self._carried >= until)

    def _carry(self):
        rng = np.random.default_rng(0)
        while len(data := self._from.stdout.read(4 * BLOCK)) == 4 * BLOCK:
            block, (delay, response) = np.frombuffer(data, np.float32), self._path
            if block.any():
                heard = fftconvolve(np.tanh(1.5 * block) / 1.5, response)
                self._coming[delay : delay + len(heard)] += heard
            self._cue_player(block, delay, response)
            out = self._coming[:BLOCK] + rng.normal(0, self.noise, BLOCK)
            self._coming = np.concatenate([self._coming[BLOCK:], np.zeros(BLOCK)])
            self._carried += BLOCK
            if self._backlog() > 8 * BLOCK:  # left by a busy moment, and it would add to the delay for good
                continue
            try:
                self._to.stdin.write(out.astype(np.float32).tobytes())
            except OSError:
                return

    def _backlog(self):
        waiting = fcntl.ioctl(self._from.stdout, termios.FIONREAD, bytes(4))
        return int.from_bytes(waiting, sys.byteorder) // 4

    def _cue_player(self, block, delay, response):
        """The chime marks the end of a prompt."""
        spectrum = abs(np.fft.rfft(block * np.hanning(BLOCK))) ** 2
        pitch = round(1568 * BLOCK / RATE)
        if self._players and spectrum[pitch - 2 : pitch + 3].sum() > 0.9 * spectrum.sum() > 0.01:
            speech, after = self._players.pop(0)
            heard = fftconvolve(speech, response / np.sqrt(np.sum(response**2)))
            self._coming[delay + after : delay + after + len(heard)] += heard

    def close(self):
        for process in (self._from, self._to):
            process.kill()
            process.wait()
        self._thread.join()
