"""Fetching a model that the user asked for. This is the only code that uses the network."""

import hashlib
import http.client
import os
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from .models import DOWNLOADED, ModelError, UnusableModel, check

LARGEST = 4 << 30  # bytes, packed or unpacked


class Source(NamedTuple):
    url: str
    sha256: str | None


VOSK_ENGLISH = Source(
    f"https://alphacephei.com/vosk/models/{DOWNLOADED}.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)
_PIPER = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PIPER_VOICE = (
    Source(f"{_PIPER}.json", None),
    Source(_PIPER, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
)

Progress = Callable[[int, int], None]  # bytes so far, and in all (0 if unknown)


def _fetch(source: Source, path: Path, progress: Progress) -> None:
    digest, done = hashlib.sha256(), 0
    try:
        with urllib.request.urlopen(source.url, timeout=30) as reply, open(path, "wb") as file:
            total = int(reply.headers.get("Content-Length") or 0)
            while piece := reply.read(1 << 16):
                done += file.write(piece)
                if max(done, total) > LARGEST:
                    raise ModelError("That download is over 4 GB.")
                digest.update(piece)
                progress(done, total)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ModelError(f"Could not download {source.url}: {getattr(error, 'reason', error)}.") from error
    if done < total:
        raise ModelError("The download broke off. Try again.")
    if source.sha256 and digest.hexdigest() != source.sha256.lower():
        raise ModelError("The download does not match its checksum, so it was thrown away.")


def _unpack(archive: Path, into: Path) -> Path:
    try:
        with zipfile.ZipFile(archive) as zipped:
            for name in map(PureWindowsPath, zipped.namelist()):  # it splits on both kinds of slash
                if name.anchor or ".." in name.parts:
                    raise ModelError("The archive holds a path outside its own folder, so it was thrown away.")
            if sum(member.file_size for member in zipped.infolist()) > LARGEST:
                raise ModelError("The archive unpacks to over 4 GB.")
            zipped.extractall(into)
    except zipfile.BadZipFile as error:
        raise ModelError("The download is not a zip archive.") from error
    for folder in (into, *into.glob("*")):
        try:
            check(folder)
        except UnusableModel as error:
            raise ModelError(f"The downloaded model cannot be used: {error.reason}.") from error
        except ModelError:
            continue
        return folder
    raise ModelError("The archive holds no Vosk model.")


def install_model(source: Source, target: Path, progress: Progress) -> None:
    """A model that is already there stays until the new one is whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".download-") as name:
        scratch = Path(name)
        _fetch(source, scratch / "model.zip", progress)
        folder = _unpack(scratch / "model.zip", scratch / "new")
        if target.exists():
            target.rename(scratch / "old")
        folder.rename(target)


def install_file(source: Source, folder: Path, progress: Progress) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / source.url.rpartition("/")[2]
    with tempfile.TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
        _fetch(source, Path(scratch, "file"), progress)
        os.replace(Path(scratch, "file"), target)
    return target
