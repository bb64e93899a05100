"""NSSpeechSynthesizer, which writes AIFF in the background and tells its delegate through the run loop."""

import json
import os
import re
import struct
import threading
from functools import partial

from Foundation import NSObject, NSRange, NSRunLoop

SECONDS_A_WORD = 0.01
RATE_22050 = bytes.fromhex("400dac44000000000000")  # as an 80-bit float
VOICES = {
    "com.apple.speech.synthesis.voice.Albert": ("Albert", "en_US"),
    "com.apple.voice.compact.fr-CA.Amelie": ("Amélie", "fr_CA"),
    "com.apple.speech.synthesis.voice.BadNews": ("Bad News", "en_US"),
    "com.apple.eloquence.en-GB.Grandpa": ("Grandpa", "en_GB"),
    "com.apple.voice.compact.en-IE.Moira": ("Moira", "en_IE"),
    "com.apple.voice.compact.en-US.Samantha": ("Samantha", "en_US"),
}
if os.environ["STAND_IN_QUIRK"] == "no famous voice":
    del VOICES["com.apple.voice.compact.en-US.Samantha"]
if os.environ["STAND_IN_QUIRK"] == "no voices":
    VOICES.clear()


def _aiff(data):
    samples = struct.pack(f">{len(data)}h", *data)
    common = b"COMM" + struct.pack(">IHIH", 18, 1, len(data), 16) + RATE_22050
    sound = b"SSND" + struct.pack(">III", 8 + len(samples), 0, 0) + samples
    body = b"AIFF" + common + sound
    return b"FORM" + struct.pack(">I", len(body)) + body


class NSSpeechSynthesizer(NSObject):
    @staticmethod
    def availableVoices():
        return tuple(VOICES)

    @staticmethod
    def attributesForVoice_(voice):
        name, locale = VOICES[voice]
        return {"VoiceIdentifier": voice, "VoiceName": name, "VoiceLocaleIdentifier": locale}

    def initWithVoice_(self, voice):
        self._voice = voice or next(iter(VOICES), None)
        self._rate = 180.0
        self._volume = 1.0
        self._delegate = None
        self._stop = threading.Event()
        NSRunLoop.currentRunLoop().sources += 1
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        if voice not in VOICES:
            return False
        self._voice = voice
        self._rate = 180.0  # each voice has its own
        return True

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = float(rate)

    def volume(self):
        return self._volume

    def setVolume_(self, volume):
        self._volume = float(volume)

    def stopSpeaking(self):
        self._stop.set()

    def startSpeakingString_toURL_(self, text, url):
        """Returns as soon as it has begun. Whatever it was saying is stopped first."""
        self.stopSpeaking()
        self._stop = threading.Event()
        threading.Thread(target=self._synthesise, args=(text, url.file, self._stop), daemon=True).start()
        return True

    def _synthesise(self, text, path, stop):
        with open(path, "wb") as file:
            for word in re.finditer(r"\S+", text):
                self._tell("speechSynthesizer_willSpeakWord_ofString_", NSRange(word.start(), len(word[0])), text)
                if stop.wait(SECONDS_A_WORD):
                    break
            else:
                spins = NSRunLoop.currentRunLoop().spins
                said = {"text": text, "voice": VOICES[self._voice][0], "rate": self._rate, "spins": spins}
                file.write(_aiff(b"" if os.environ["STAND_IN_QUIRK"] == "mute" else json.dumps(said).encode()))
        self._tell("speechSynthesizer_didFinishSpeaking_", not stop.is_set())

    def _tell(self, selector, *arguments):
        if method := getattr(self._delegate, selector, None):
            NSRunLoop.currentRunLoop().waiting.put(partial(method, self, *arguments))
