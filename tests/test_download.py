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

from host.cli import main
from host.speech import download, models
from host.speech.models import BUILT_IN, DOWNLOADED, ModelError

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
    sized: bool = True


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """Gives the server's replies in turn, and the last one from then on."""
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        self.server.asked += 1
        self.send_response(reply.status)
        self.send_header("Location", "/elsewhere.zip")
        if reply.sized:
            self.send_header("Content-Length", str(len(reply.body) + reply.missing))
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    served = HTTPServer(("127.0.0.1", 0), Handler)
    served.url = f"http://127.0.0.1:{served.server_port}/model.zip"
    served.replies = [Reply()]
    served.asked = 0
    threading.Thread(target=served.serve_forever, args=(0.02,), daemon=True).start()
    yield served
    served.shutdown()
    served.server_close()


@pytest.fixture(autouse=True)
def no_pause_between_tries(monkeypatch):
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))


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
    models.prefer(home, models.installed(home)["downloaded"])
    assert in_use() == ["downloaded"]
    assert models.chosen(Path("named"), home) == Path("named")
    models.prefer(home, BUILT_IN)
    assert in_use() == ["built-in"]


def test_a_new_download_replaces_the_old_and_must_be_compared_again(server, home):
    fetch(server.url)
    models.prefer(home, home / "models" / DOWNLOADED)
    server.replies = [Reply(second := zipped(NESTED, "second"))]
    assert fetch(server.url, second).exit_code == 0
    assert set(files(home).values()) == {b"second"}
    assert in_use() == ["built-in"]


def test_the_built_in_model_takes_over_when_the_preferred_one_is_deleted(server, home):
    fetch(server.url)
    models.prefer(home, home / "models" / DOWNLOADED)
    shutil.rmtree(home / "models" / DOWNLOADED)
    assert models.chosen(None, home) == BUILT_IN
    with pytest.raises(ModelError, match="neither"):
        models.prefer(home, home / "models" / DOWNLOADED)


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
        models.check(model_of(names, tmp_path / "model"))


@pytest.mark.slow
def test_the_listener_refuses_a_real_model_without_word_boundaries(tmp_path):
    folder = shutil.copytree(BUILT_IN, tmp_path / "model", ignore=shutil.ignore_patterns("word_boundary.int"))
    result = run("hear", "--model", folder, "a.wav")
    assert result.returncode == 1
    assert "word_boundary.int, which the host needs to tell when each word begins and ends" in result.stderr


FAILURES = {
    "404 Not Found": (Reply(status=404), 1),
    "503 Service Unavailable": (Reply(status=503), 3),
    "broke off": (Reply(missing=50), 3),
    "over 4 GB": (Reply(missing=5 << 30), 1),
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
    models.prefer(home, home / "models" / DOWNLOADED)
    before = files(home)
    reply, tries = FAILURES[cause]
    server.replies = [reply]
    server.asked = 0
    result = fetch(server.url, reply.body)
    assert cause in result.stderr
    assert (result.exit_code, server.asked) == (1, tries)
    assert files(home) == before


def test_a_wrong_sum_is_refused(server, home):
    result = fetch(server.url, b"another file")
    assert (result.exit_code, files(home)) == (1, {})
    assert "does not match its checksum" in result.stderr


@pytest.mark.parametrize(
    "first",
    [Reply(status=503), Reply(GOOD[:100], missing=50), Reply(b"garbled"), Reply(b"", status=302)],
    ids=["busy", "cut short", "garbled", "moved"],
)
def test_a_second_request_mends_a_passing_fault(server, home, first):
    server.replies = [first, Reply()]
    assert (fetch(server.url).exit_code, server.asked) == (0, 2)
    assert set(files(home).values()) == {b"first"}


def test_the_size_limit_holds_when_no_size_is_stated_and_after_unpacking(server, monkeypatch):
    monkeypatch.setattr(download, "LARGEST", 1000)
    server.replies = [Reply(bytes(1001), sized=False)]
    assert "download is over" in fetch(server.url).stderr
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


def test_a_server_that_is_not_there_is_named_in_one_line(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as bound:  # ours, and not listening
        bound.bind(("127.0.0.1", 0))
        result = fetch(f"http://127.0.0.1:{bound.getsockname()[1]}/model.zip")
    (line,) = result.stderr.splitlines()
    assert "refused" in line
    assert "HTTPConnectionPool" not in line


@pytest.mark.parametrize("url", ["model.zip", "http://", "gopher:model.zip"])
def test_a_bad_address_is_named(url):
    result = fetch(url)
    assert result.exit_code == 1
    assert f"Could not download {url}:" in result.stderr


def test_a_mirror_may_be_a_file(tmp_path):
    (tmp_path / "model.zip").write_bytes(GOOD)
    assert fetch((tmp_path / "model.zip").as_uri()).exit_code == 0


@pytest.mark.linux
def test_https_trusts_the_bundled_certificates_and_no_others(server, tmp_path, monkeypatch):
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
    monkeypatch.delenv("REQUESTS_CA_BUNDLE", raising=False)
    monkeypatch.delenv("CURL_CA_BUNDLE", raising=False)
    assert "certificate verify failed" in fetch(url).stderr
    monkeypatch.setattr("requests.adapters.DEFAULT_CA_BUNDLE_PATH", bundle)
    assert fetch(url).exit_code == 0


def test_a_file_arrives_whole_and_progress_counts_its_bytes(server, tmp_path):
    body = bytes(100_000)
    server.replies = [Reply(body)]
    reports = []
    path = download.install_file(download.Source(server.url, None), tmp_path, lambda *sizes: reports.append(sizes))
    assert path.read_bytes() == body
    assert reports[0][0] < len(body)
    assert reports[-1] == (len(body), len(body))


def test_a_launch_does_not_import_the_download_libraries():
    code = "import sys, host.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True).stdout.split()
    assert "host.speech.download" in loaded
    assert not {"pooch", "requests"} & set(loaded)


def test_the_sentence_model_is_checked_and_counts_only_when_whole(server, home, whisper_folder):
    mirror = ("model", "download", "sentences", "--url", server.url)
    words, weights = ((whisper_folder / name).read_bytes() for name in models.SENTENCE_FILES)
    server.replies = [Reply(words), Reply(b"something else")]
    assert "checksum" in command(*mirror).stderr
    assert (models.sentences(home), "152 MB" in command("model").stdout) == (None, True)
    server.replies = [Reply(words), Reply(weights)]
    assert command(*mirror).exit_code == 0
    assert f"sentences: {models.sentences(home)}" in command("model").stdout
    assert round((len(words) + len(weights)) / 1e6) == download.WHISPER_MEGABYTES
    shutil.rmtree(models.sentences(home))
