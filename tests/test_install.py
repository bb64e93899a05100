"""The package works away from the checkout, installed with plain pip."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import pytest

from .espeak import voice
from .phones import LOOPBACK, QUIET, Phone

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
@pytest.mark.linux
def test_a_wheel_built_from_a_git_url_plays_and_hears(tmp_path):
    def call(*command, **options):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=PIPE, text=True, **options).stdout

    call(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", f"git+{ROOT.as_uri()}")
    (wheel,) = tmp_path.glob("*.whl")
    model = [member for member in zipfile.ZipFile(wheel).infolist() if "/english/" in member.filename]
    assert 1e6 < sum(member.file_size for member in model) < 15e6
    call(sys.executable, "-m", "venv", "venv")
    call("venv/bin/pip", "install", "-q", "--no-compile", wheel)
    played = call("venv/bin/kipling-host", "play", "--players", "A,B,C", "--mute", "--no-mic", input="\nall east\ne\n")
    assert "20 to" in played
    served = ("play", "--players", "A,B,C", "--phones", *map(str, LOOPBACK), *QUIET)
    with subprocess.Popen(["venv/bin/kipling-host", *served, "--json"], cwd=tmp_path, stdin=PIPE, stdout=PIPE) as host:
        serving = json.loads(host.stdout.readline())
        phone = Phone(SimpleNamespace(origin=serving["url"].partition("/?")[0]))
        assert phone.get("/tv", code=serving["code"]).ok
        assert phone.get("/static/atkinson-700.woff2").ok
    (tmp_path / "east.wav").write_bytes(voice("East"))
    assert json.loads(call("venv/bin/kipling-host", "hear", "east.wav"))["answer"] == "east"


@pytest.mark.slow
@pytest.mark.linux
def test_the_oldest_versions_that_are_declared_can_play_and_the_hint_for_an_extra_works(tmp_path):
    def call(*command, **options):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=PIPE, text=True, **options).stdout

    path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".uv" / "bin")])
    uv = shutil.which("uv", path=path)
    call(uv, "venv", "-q", "--python", sys.executable, "venv")
    call(uv, "pip", "install", "-q", "--python", "venv", "--resolution", "lowest-direct", ROOT)
    (tmp_path / "ours.csv").write_text("Card\ntea\n")
    served = ("play", "--players", "A,B,C", "--deck", "ours.csv", "--phones", *map(str, LOOPBACK), *QUIET)
    assert "20 to" in call("venv/bin/kipling-host", *served, input="e\n\ne\ne\n")
    (tmp_path / "east.wav").write_bytes(voice("East"))
    assert json.loads(call("venv/bin/kipling-host", "hear", "east.wav"))["answer"] == "east"

    env = {**os.environ, "PATH": path}
    refusal = subprocess.run([tmp_path / "venv/bin/kipling-host", "voice", "download"], capture_output=True, env=env)
    call(*shlex.split(refusal.stderr.decode().partition("First run: ")[2]), "-q", "--no-deps")
    assert list(tmp_path.glob("venv/lib/*/site-packages/piper"))
