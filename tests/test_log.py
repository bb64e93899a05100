"""Faults are kept for whoever mends them, and secrets are not."""

from pathlib import Path

import pytest

from host import log

from .process import Host, eventually, run, with_python

PLAY = ("play", "--players", "Ann,Zebedee,Cy", "--first", "Ann", "--secrets", "screen", "--mute", "--no-mic")
BREAK_THE_PICK = """
from host.engine import play
def broken(state, answer, events):
    raise KeyError(f"{state.table.seats} {answer.value}")
play._answered = broken
"""
BREAK_THE_LISTENER = """
import sys
if "host.speech.listen.worker" in sys.orig_argv:
    from host.speech.listen.listener import Listener
    def broken(self, token, grammar):
        print(*(each.intent for each in grammar.phrases if "Ann" in each.intent.players), file=sys.stderr, flush=True)
        raise LookupError(repr(grammar))
    Listener.open = broken
"""


def test_a_fault_of_the_hosts_own_shows_no_traceback_and_no_secret(tmp_path, home):
    result = run(*PLAY, "--json", lines=["west"], env=with_python(tmp_path, BREAK_THE_PICK))
    kept = (home / "faults.log").read_text(encoding="utf-8")
    assert (result.returncode, "kipling-host resume" in result.stderr, "KeyError" in kept) == (1, True, True)
    assert not [word for word in ("west", "Zebedee", "Traceback") if word in result.stderr + kept]


def test_a_workers_error_reaches_the_report_without_the_names(room, tmp_path, home):
    with Host(*PLAY[:-1], env=with_python(tmp_path, BREAK_THE_LISTENER, room.env)) as host:
        assert "Vosk has stopped" in host.until("say", containing="hearing has failed")["text"]
        eventually(lambda: "LookupError" in (home / "faults.log").read_text(encoding="utf-8"))
    report = run("doctor", "--report", env=room.env)
    assert report.returncode == 0
    assert all(part in report.stdout for part in ("vosk 0.3", "speaker: default", "listen.worker: LookupError"))
    assert not [word for word in ("Ann", "Zebedee", "Say ") if word in report.stdout]


def test_the_log_stays_small_and_keeps_the_latest(home):
    log.start(home)
    for number in range(3000):
        log.note("test", f"{number} {'x' * 1000}")
    assert sum(path.stat().st_size for path in home.iterdir()) < 110_000
    assert "test: 2999 " in log.last_lines(home, 1)[0]


def test_the_users_folder_is_not_named(home):
    log.start(home)
    log.note("test", f"cannot open {Path.home()}/x \x1b[2J")
    assert log.last_lines(home, 1)[0].endswith("cannot open ~/x [2J")


@pytest.mark.filterwarnings("error")
def test_a_log_that_cannot_be_written_disturbs_nothing(home, capsys):
    (home / "faults.log").mkdir(parents=True)
    log.start(home)
    log.note("test", "lost")
    assert capsys.readouterr() == ("", "")
