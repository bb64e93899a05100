"""SAPI's automation objects, as comtypes hands them out."""

import json
import os
import struct
import wave
from functools import partial
from re import finditer
from types import SimpleNamespace

import pythoncom

from . import COMError, gen

QUIRK = os.environ["STAND_IN_QUIRK"]
CREATE_FOR_WRITE = 3
START_STREAM, END_STREAM, WORD = 2, 4, 32  # bits of EventInterests
NOT_FOUND = (-2147200966, "The requested data item was not found.", None)


class _Automation:
    def __getattr__(self, name):
        """COM ignores the case of a name."""
        for known in dir(self):
            if known.lower() == name.lower():
                return getattr(self, known)
        raise AttributeError(name)


class SpObjectToken(_Automation):
    def __init__(self, key, description, **attributes):
        self.Id = rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices\Tokens\{key}"
        self._description = description
        self._attributes = attributes

    def GetDescription(self, locale=0):
        return self._description

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise COMError(*NOT_FOUND)
        return self._attributes[name]


def _microsoft(name, locale, language, code):
    key = f"TTS_MS_{locale}_{name}_11.0".upper()
    return SpObjectToken(key, f"Microsoft {name} Desktop - {language}", Language=code, Gender="Female", Age="Adult")


TOKENS = [
    _microsoft("Hedda", "de-DE", "German", "407"),
    _microsoft("Zira", "en-US", "English (United States)", "409"),
    _microsoft("Hazel", "en-GB", "English (Great Britain)", "809"),
]
if QUIRK == "two languages":
    TOKENS.append(SpObjectToken("Sam", "Sam", Language="409;9", Gender="Male", Age="Adult"))
if QUIRK == "no age":
    TOKENS.append(SpObjectToken("Sam", "Sam", Language="409", Gender="Male"))


class SpFileStream(_Automation):
    """The file is a whole WAV only once the stream is closed."""

    def Open(self, name, mode=0, events=False):
        if mode != CREATE_FOR_WRITE or not isinstance(name, str):
            raise COMError(-2147024809, "The parameter is incorrect.", None)
        self._file = open(name, "wb")  # noqa: SIM115
        self.data = b""

    def Close(self):
        with self._file, wave.open(self._file, "wb") as sound:
            sound.setnchannels(1)
            sound.setsampwidth(2)
            sound.setframerate(22050)
            sound.writeframes(struct.pack(f"<{len(self.data)}h", *self.data))


class SpVoice(_Automation):
    def __init__(self):
        self.Voice = TOKENS[0]
        self.Rate = 0
        self.Volume = 100
        self.EventInterests = 33790
        self.AudioOutputStream = None  # the loudspeaker
        self.sinks = []
        self._streams = 0

    def GetVoices(self, required="", optional=""):
        return list(TOKENS)

    def Speak(self, text, flags=0):
        """With no flags it returns when the text has been spoken. Its events are posted, never called."""
        if flags or self.AudioOutputStream is None:
            raise NotImplementedError("only synchronous speech into a stream")
        if QUIRK == "damaged voice" or (QUIRK == "bad word" and "bad" in text):
            raise COMError(*NOT_FOUND)
        said = {"text": text, "voice": self.Voice.GetDescription(), "rate": self.Rate}
        said["unread"] = len(pythoncom.messages)
        self.AudioOutputStream.data += json.dumps(said).encode()
        self._streams += 1
        self._post(START_STREAM, "StartStream")
        for word in finditer(r"\S+", text):
            self._post(WORD, "Word", word.start(), len(word[0]))
        self._post(END_STREAM, "EndStream")
        return self._streams

    def _post(self, interest, event, *details):
        for sink in self.sinks:
            handler = getattr(sink, f"_ISpeechVoiceEvents_{event}", None)
            if handler and self.EventInterests & interest:
                position = len(self.AudioOutputStream.data)
                pythoncom.messages.append(partial(handler, self._streams, position, *details))


def CreateObject(name):
    gen.SpeechLib = SimpleNamespace(SSFMCreateForWrite=CREATE_FOR_WRITE)
    return {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()]()


def GetEvents(source, sink):
    source.sinks.append(sink)
    return object()
