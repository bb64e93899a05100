"""The real download code, against a server on this machine."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from host.speech import download
from host.speech.models import RECOMMENDED

from .process import run


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


GOOD = zipped({"model/am/final.mdl": "first"})


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(served.status)
            self.send_header("Content-Length", str(len(served.body) + served.missing))
            self.end_headers()
            self.wfile.write(served.body)

        def log_message(self, *_):
            pass

    served = HTTPServer(("127.0.0.1", 0), Handler)
    served.url = f"http://127.0.0.1:{served.server_port}/model.zip"
    threading.Thread(target=served.serve_forever, args=(0.02,), daemon=True).start()
    yield served
    served.shutdown()
    served.server_close()


def fetch(server, body, checksum=None, status=200, missing=0):
    server.body, server.status, server.missing = body, status, missing
    return run("model", "download", "--url", server.url, "--sha256", checksum or hashlib.sha256(body).hexdigest())


def test_a_downloaded_model_is_used_from_then_on(server, home):
    assert "english (in use)" in run("model").stdout
    assert fetch(server, GOOD).returncode == 0
    assert f"{RECOMMENDED} (in use)" in run("model").stdout
    assert fetch(server, zipped({"am/final.mdl": "second"})).returncode == 0
    assert (home / "models" / RECOMMENDED / "am/final.mdl").read_text() == "second"


@pytest.mark.parametrize(
    ("body", "how", "cause"),
    [
        (GOOD, {"checksum": "00"}, "checksum"),
        (GOOD, {"status": 404}, "Not Found"),
        (GOOD, {"missing": 50}, "broke off"),
        (b"<html>", {}, "not a zip"),
        (zipped({"readme": ""}), {}, "no Vosk model"),
        (zipped({"am/final.mdl": "", "../../escaped": ""}), {}, "outside"),
    ],
    ids=range(6),
)
def test_a_failed_download_leaves_the_old_model(server, home, body, how, cause):
    fetch(server, GOOD)
    result = fetch(server, body, **how)
    assert (result.returncode, cause in result.stderr) == (1, True)
    assert [(path.name, path.read_text()) for path in home.rglob("*") if path.is_file()] == [("final.mdl", "first")]


def test_a_voice_file_arrives_whole(server, tmp_path):
    server.body, server.status, server.missing = b"voice", 200, 0
    assert download.install_file(download.Source(server.url, None), tmp_path, lambda *_: None).read_bytes() == b"voice"
