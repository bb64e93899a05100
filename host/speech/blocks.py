"""The shape of all audio on its way to the listener: 30 ms of mono int16 at 16 kHz."""

RATE, SAMPLES = 16000, 480
SECONDS = SAMPLES / RATE
