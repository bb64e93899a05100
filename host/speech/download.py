"""Fetching a model that the user asked for. This is the only code that uses the network.

pooch checks the sum and tries again, and its requests brings root certificates, which some Pythons lack. Both are
imported only when needed, because every launch imports this module.
"""

import logging
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, NamedTuple

from .models import DOWNLOADED, SENTENCE_FILES, ModelError, UnusableModel, check

LARGEST = 4 << 30  # bytes, packed or unpacked
_RETRIES = 2
_TIMEOUT = 30  # seconds without a byte
_WORTH_RETRYING = (408, 429, *range(500, 600))  # HTTP statuses


class Source(NamedTuple):
    url: str
    sha256: str | None


VOSK_ENGLISH = Source(
    f"https://alphacephei.com/vosk/models/{DOWNLOADED}.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)
_PIPER = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PIPER_VOICE = (
    Source(f"{_PIPER}.json", "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    Source(_PIPER, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
)
# One revision, since the tuning that ships with the host is a change to exactly these weights.
WHISPER = "https://huggingface.co/openai/whisper-tiny.en/resolve/87c7102498dcde7456f24cfd30239ca606ed9063"
WHISPER_MEGABYTES = 152
_WHISPER_SUMS = (
    "3ba3c3109ff33976c4bd966589c11ee14fcaa1f4c9e5e154c2ed7f99d80709e7",
    "db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad",
)

Progress = Callable[[int, int], None]  # bytes so far, and in all (0 if unknown); a retry counts from 0 again


class _Meter:
    """Stands between a download and its file, to report progress and hold the size limit."""

    def __init__(self, file: BinaryIO, progress: Progress) -> None:
        self._file = file
        self._progress = progress
        self._done = 0
        self._total = 0

    def expect(self, reply: Any, **_: object) -> None:
        self._total = int(reply.headers.get("Content-Length", 0))
        self._hold_limit(self._total)

    def write(self, piece: bytes) -> None:
        self._done += len(piece)
        self._hold_limit(self._done)
        self._file.write(piece)
        self._progress(self._done, self._total)

    def flush(self) -> None:
        self._file.flush()

    def _hold_limit(self, size: int) -> None:
        if size > LARGEST:
            raise ModelError("That download is over 4 GB.")


def _failure(url: str, error: BaseException) -> ModelError:
    """Names the first cause, which requests buries under several layers of its own."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        cause = f"the server answered {error.response.status_code} {error.response.reason}"
    elif isinstance(error, requests.exceptions.ChunkedEncodingError):
        return ModelError("The download broke off. Try again.")
    else:
        while earlier := error.__cause__ or error.__context__:
            error = earlier
        cause = str(getattr(error, "strerror", None) or error)
    return ModelError(f"Could not download {url}: {cause.rstrip('.')}.")


def _may_pass(error: Exception) -> bool:
    import requests

    if isinstance(error, requests.HTTPError):
        return error.response is not None and error.response.status_code in _WORTH_RETRYING
    return isinstance(error, requests.ConnectionError | requests.Timeout | requests.exceptions.ChunkedEncodingError)


def _transfer(url: str, meter: _Meter) -> None:
    import urllib.request

    import pooch

    if url.lower().startswith(("http:", "https:")):
        downloader = pooch.HTTPDownloader(
            chunk_size=1 << 16,
            timeout=_TIMEOUT,
            headers={"Accept-Encoding": "identity"},  # so that the stated length is that of the file
            hooks={"response": meter.expect},
        )
        downloader(url, meter, None)
    else:  # a mirror may be a file: URL, which pooch does not read
        with urllib.request.urlopen(url, timeout=_TIMEOUT) as reply:
            meter.expect(reply)
            shutil.copyfileobj(reply, meter)


def _attempt(progress: Progress, url: str, path: str, _: object) -> None:
    """One try. pooch repeats it after an error from requests, but not after a ModelError."""
    try:
        with open(path, "wb") as file:
            _transfer(url, _Meter(file, progress))
    except (OSError, ValueError) as error:
        if _may_pass(error):
            raise
        raise _failure(url, error) from error


def _fetch(source: Source, path: Path, progress: Progress) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.WARNING)  # it would print over the progress bar
    store = pooch.Pooch(
        path.parent,
        base_url="",
        registry={path.name: f"sha256:{source.sha256}" if source.sha256 else None},
        urls={path.name: source.url},
        retry_if_failed=_RETRIES,
    )
    try:
        store.fetch(path.name, downloader=partial(_attempt, progress))
    except requests.RequestException as error:
        raise _failure(source.url, error) from error
    except ValueError as error:
        raise ModelError("The download does not match its checksum, so it was thrown away.") from error


def _unpack(archive: Path, into: Path) -> None:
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
    except (RuntimeError, EOFError, zlib.error) as error:  # a password, an unknown compression, or damage
        raise ModelError("The archive cannot be unpacked: it is damaged, locked or of an unusual kind.") from error


def _model_in(unpacked: Path) -> Path:
    for folder in (unpacked, *unpacked.glob("*")):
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
        _unpack(scratch / "model.zip", scratch / "new")
        folder = _model_in(scratch / "new")
        old = scratch / "old"
        try:
            if target.exists():
                target.rename(old)
            folder.rename(target)
        finally:
            if old.exists() and not target.exists():  # on Windows a virus scanner can hold the new folder
                old.rename(target)


def sentence_sources(url: str = WHISPER) -> list[Source]:
    return [Source(f"{url.rstrip('/')}/{name}", sum_) for name, sum_ in zip(SENTENCE_FILES, _WHISPER_SUMS, strict=True)]


def install_file(source: Source, folder: Path, progress: Progress) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / source.url.rpartition("/")[2]
    with tempfile.TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
        _fetch(source, Path(scratch, "file"), progress)
        os.replace(Path(scratch, "file"), target)
    return target
