"""The real download code, against a server on this machine, and the choice of a speech model."""

import hashlib
import io
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from click.testing import CliRunner
from huggingface_hub import close_session

from host.cli import main
from host.speech.models import download, folders
from host.speech.models.folders import BUILT_IN, DOWNLOADED, ModelError

from .process import run

GRAPH = ["HCLr.fst", "Gr.fst", "disambig_tid.int"]
NESTED = ["am/final.mdl", "conf/model.conf", *(f"graph/{name}" for name in GRAPH), "graph/phones/word_boundary.int"]
FLAT = ["final.mdl", "mfcc.conf", *GRAPH, "word_boundary.int"]


def zipped(names, text=""):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, text)
    return data.getvalue()


def locked(archive):
    """The same archive, with its first member marked as needing a password."""
    changed = bytearray(archive)
    changed[archive.index(b"PK\x01\x02") + 8] |= 1
    return bytes(changed)


GOOD = zipped([f"model/{name}" for name in NESTED], "first")


class Reply(NamedTuple):
    body: bytes = GOOD
    status: int = 200
    missing: int = 0  # bytes promised and never sent
    headers: tuple[tuple[str, str], ...] = ()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """Gives the server's replies in turn, and the last one from then on."""
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        self.server.asked.append(self.headers)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if reply.status == 200 else 0
        size = len(reply.body) + reply.missing
        self.send_response(206 if start else reply.status)
        ranged = [("Content-Range", f"bytes {start}-{size - 1}/{size}")] * bool(start)
        for header in [("Location", "/elsewhere.zip"), ("Content-Length", str(size - start)), *ranged, *reply.headers]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body[start:])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    served = HTTPServer(("127.0.0.1", 0), Handler)
    served.url = f"http://127.0.0.1:{served.server_port}/model.zip"
    served.replies = [Reply()]
    served.asked = []
    threading.Thread(target=served.serve_forever, args=(0.02,), daemon=True).start()
    yield served
    served.shutdown()
    served.server_close()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Those between tries are noted, and not waited for."""
    noted = []
    for module in ("file_download", "utils._http"):
        monkeypatch.setattr(f"huggingface_hub.{module}.time", SimpleNamespace(sleep=noted.append))
    yield noted
    close_session()  # It has read the proxy and the certificates of this test.


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def sha256(body):
    return hashlib.sha256(body).hexdigest()


def fetch(url, body=GOOD):
    return command("model", "download", "--url", url, "--sha256", sha256(body))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def in_use():
    return [line.partition(":")[0] for line in command("model").stdout.splitlines() if line.endswith("(in use)")]


def test_a_download_is_used_only_once_it_is_preferred(server, home):
    assert in_use() == ["built-in"]
    assert "doctor compares the two on your voice" in fetch(server.url).stdout
    assert in_use() == ["built-in"]
    folders.prefer(home, folders.installed(home)["downloaded"])
    assert in_use() == ["downloaded"]
    assert folders.chosen(Path("named"), home) == Path("named")
    folders.prefer(home, BUILT_IN)
    assert in_use() == ["built-in"]


def test_a_new_download_replaces_the_old_and_must_be_compared_again(server, home):
    fetch(server.url)
    folders.prefer(home, home / "models" / DOWNLOADED)
    server.replies = [Reply(second := zipped(NESTED, "second"))]
    assert fetch(server.url, second).exit_code == 0
    assert set(files(home).values()) == {b"second"}
    assert in_use() == ["built-in"]


def test_the_built_in_model_takes_over_when_the_preferred_one_is_deleted(server, home):
    fetch(server.url)
    folders.prefer(home, home / "models" / DOWNLOADED)
    shutil.rmtree(home / "models" / DOWNLOADED)
    assert folders.chosen(None, home) == BUILT_IN
    with pytest.raises(ModelError, match="neither"):
        folders.prefer(home, home / "models" / DOWNLOADED)


def model_of(names, folder):
    zipfile.ZipFile(io.BytesIO(zipped(names))).extractall(folder)
    return folder


@pytest.mark.parametrize("layout", [NESTED, FLAT], ids=["nested", "flat"])
def test_a_model_that_lacks_a_part_is_refused_with_its_name(tmp_path, layout):
    assert command("model", "--model", model_of(layout, tmp_path / "whole")).exit_code == 0
    for number, part in enumerate(layout[1:]):
        folder = model_of([name for name in layout if name != part], tmp_path / str(number))
        result = command("model", "--model", folder)
        assert result.exit_code == 1
        assert f"it has no {part}, which" in result.stderr


@pytest.mark.parametrize("names", [[*NESTED, "graph/HCLG.fst"], ["final.mdl", "mfcc.conf", "HCLG.fst"]])
def test_a_model_with_a_fixed_graph_is_refused(tmp_path, names):
    with pytest.raises(ModelError, match="would ignore the phrases"):
        folders.check(model_of(names, tmp_path / "model"))


@pytest.mark.slow
def test_the_listener_refuses_a_real_model_without_word_boundaries(tmp_path):
    folder = shutil.copytree(BUILT_IN, tmp_path / "model", ignore=shutil.ignore_patterns("word_boundary.int"))
    result = run("hear", "--model", folder, "a.wav")
    assert result.returncode == 1
    assert "word_boundary.int, which the host needs to tell when each word begins and ends" in result.stderr


FAILURES = {
    "404 Not Found": (Reply(b"No such file", 404), 1),
    "503 Service Unavailable": (Reply(b"Busy", 503), 1),
    "without sending complete message": (Reply(missing=50), 6),
    "Could not download": (Reply(b"Pas trouv\xe9", 404), 1),
    "not a zip": (Reply(b"<html>"), 1),
    "locked": (Reply(locked(GOOD)), 1),
    "no Vosk model": (Reply(zipped(["readme"])), 1),
    "outside": (Reply(zipped([*NESTED, "../../escaped"])), 1),
    "no graph/phones/word_boundary.int": (Reply(zipped(NESTED[:-1])), 1),
    "fixed graph": (Reply(zipped([*NESTED, "graph/HCLG.fst"])), 1),
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failed_download_names_its_cause_and_changes_nothing(server, home, cause):
    fetch(server.url)
    folders.prefer(home, home / "models" / DOWNLOADED)
    before = files(home)
    reply, tries = FAILURES[cause]
    server.replies = [reply]
    server.asked = []
    result = fetch(server.url, reply.body)
    assert cause in result.stderr
    assert (result.exit_code, len(server.asked)) == (1, tries)
    assert {path: data for path, data in files(home).items() if path.suffix != ".partial"} == before


def test_a_wrong_sum_is_refused(server, home):
    result = fetch(server.url, b"another file")
    assert (result.exit_code, files(home)) == (1, {})
    assert "does not match its checksum" in result.stderr


@pytest.mark.parametrize(
    "first",
    [Reply(status=429), Reply(GOOD[:100], missing=len(GOOD) - 100), Reply(b"", status=302)],
    ids=["busy", "cut short", "moved"],
)
def test_a_second_request_mends_a_passing_fault(server, home, first):
    server.replies = [first, Reply()]
    assert (fetch(server.url).exit_code, len(server.asked)) == (0, 2)
    assert set(files(home).values()) == {b"first"}


def test_a_download_that_was_cut_goes_on_from_there_and_leaves_nothing_behind(server, home, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 100)
    server.replies = [Reply(GOOD[:500], missing=len(GOOD) - 500)]
    assert fetch(server.url).exit_code == 1
    server.replies = [Reply()]
    assert fetch(server.url).exit_code == 0
    assert server.asked[-1]["Range"] == "bytes=500-"
    assert [path.name for path in (home / "models").iterdir()] == [DOWNLOADED]


def test_a_busy_server_is_given_the_time_that_it_asks_for(server, pauses):
    server.replies = [Reply(status=429, headers=(("Retry-After", "40"),)), Reply()]
    assert fetch(server.url).exit_code == 0
    assert pauses[0] >= 40


def test_no_token_is_sent(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    fetch(server.url)
    assert "hf_secret" not in str(server.asked[0])


def test_an_archive_that_unpacks_hugely_is_refused(server, monkeypatch):
    monkeypatch.setattr(download, "LARGEST", 1000)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(1001))
    server.replies = [Reply(data.getvalue())]
    assert "unpacks to over" in fetch(server.url, data.getvalue()).stderr


def test_the_old_model_comes_back_if_the_new_one_cannot_be_moved_in(server, home, monkeypatch):
    fetch(server.url)
    before = files(home)
    rename = Path.rename

    def held(path, target):
        if path.name == "model":
            raise PermissionError(13, "Access is denied", str(path))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", held)
    assert "Access is denied" in fetch(server.url).stderr
    assert files(home) == before


def test_a_server_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as bound:  # ours, and not listening
        bound.bind(("127.0.0.1", 0))
        result = fetch(f"http://127.0.0.1:{bound.getsockname()[1]}/model.zip")
    line = result.stderr.splitlines()[-1]
    assert "refused" in line
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("url", ["model.zip", "http://", "gopher:model.zip"])
def test_a_bad_address_is_named(url):
    result = fetch(url)
    assert result.exit_code == 1
    assert f"Could not download {url}:" in result.stderr


@pytest.mark.linux
def test_https_trusts_the_systems_certificates_and_no_others(server, tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), *names.split()], cwd=tmp_path, capture_output=True, check=True)
    bundle = str(tmp_path / "certificate.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(bundle, tmp_path / "key.pem")

    def secure_connection():
        connection, address = server.socket.accept()
        return context.wrap_socket(connection, server_side=True), address

    server.get_request = secure_connection
    url = server.url.replace("http:", "https:")
    assert "certificate verify failed" in fetch(url).stderr
    monkeypatch.setenv("SSL_CERT_FILE", bundle)
    close_session()
    assert fetch(url).exit_code == 0


def test_a_launch_does_not_import_the_download_libraries():
    code = "import sys, host.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True).stdout.split()
    assert "host.speech.models.download" in loaded
    assert not {"huggingface_hub", "httpx2"} & set(loaded)


def test_the_sentence_model_is_checked_and_counts_only_when_whole(server, home, whisper_folder):
    mirror = ("model", "download", "sentences", "--url", server.url)
    words, weights = ((whisper_folder / name).read_bytes() for name in folders.SENTENCE_FILES)
    server.replies = [Reply(words), Reply(b"something else")]
    assert "checksum" in command(*mirror).stderr
    assert (folders.sentences(home), "152 MB" in command("model").stdout) == (None, True)
    server.replies = [Reply(weights)]
    assert command(*mirror).exit_code == 0
    assert f"sentences: {folders.sentences(home)}" in command("model").stdout
    assert round((len(words) + len(weights)) / 1e6) == download.WHISPER_MEGABYTES
    shutil.rmtree(folders.sentences(home))
