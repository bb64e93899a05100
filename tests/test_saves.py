"""Nothing is lost."""

import resource
import shutil
import signal
from pathlib import Path

import pytest

from host import journal
from host.conductor.conductor import Conductor
from host.engine import play
from host.settings import Memory

from .process import Host, events, run

SAMPLES = Path(__file__).with_name("samples")
KEYS = ("--mute", "--no-mic")
PLAY = ("play", "--players", "Ann,Bo,Cy,Di", "--first", "Ann", "--seed", "4", *KEYS)


def standing(host):
    return [{**host.of(kind)[-1], "id": 0, "seen": 0} for kind in ("turn", "scores", "ask")]


def resumed():
    with Host("resume", *KEYS) as host:
        host.until("ask")
    return host


@pytest.fixture
def sample(home):
    (home / "saves").mkdir(parents=True)
    return Path(shutil.copy(SAMPLES / "save-format-1.jsonl", home / "saves"))


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_resume_returns_to_the_same_card_scores_and_question(stop, status):
    with Host(*PLAY) as host:
        host.until("ask")
        host.type("", "e e w", "e", "", "w")
        host.process.send_signal(stop)
        assert host.process.wait() == status
    assert standing(resumed()) == standing(host)


def test_a_full_disk_refuses_the_answer_and_loses_nothing(home):
    with Host(*PLAY) as host:
        host.until("ask")
        host.type("", "e")
        size = journal.paths(home)[0].stat().st_size
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size + 20, resource.RLIM_INFINITY))
        assert host.type("w")["player"] == "Cy"
        assert "not saved" in host.of("rejected")[-1]["reason"]
        assert journal.paths(home)[0].stat().st_size == size
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert host.type("w")["player"] == "Di"
    assert standing(resumed()) == standing(host)


def test_a_save_cut_at_any_byte_resumes(sample):
    whole = sample.read_bytes()
    for size in range(len(whole)):
        sample.write_bytes(whole[:size])
        saved = journal.read(sample)
        assert (saved is None) == (b"\n" not in whole[:size])
        if saved and (size == saved.size or size % 97 == 0):
            conductor = Conductor(saved.record, saved.header.deck, saved.header.seed, {})
            conductor.start(0, resumed=True, clock=saved.clock)
            assert play.asks(conductor.talk.state)


def test_play_goes_on_after_a_torn_line(sample):
    sample.write_bytes(sample.read_bytes() + b'{"type":"st')
    assert run("resume", *KEYS, lines=["score Ann 9"]).returncode == 0
    assert resumed().of("scores")[-1]["scores"]["Ann"] == 9


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b'"move":"skip"', b"\xff\0", "damaged at or before line"), (b'"format":1', b'"format":2', "newer")],
)
def test_a_save_that_cannot_be_read_is_reported_and_left_alone(sample, old, new, message):
    sample.write_bytes(changed := sample.read_bytes().replace(old, new))
    result = run("resume", *KEYS)
    assert (result.returncode, message in result.stderr, sample.read_bytes()) == (1, True, changed)


def test_one_writer_at_a_time():
    with Host(*PLAY) as host:
        host.until("ask")
        result = run("resume", *KEYS)
    assert (result.returncode, "another window" in result.stderr) == (1, True)


def test_a_finished_game_is_not_resumed():
    run(*PLAY, lines=["end", "no"])
    assert run("resume", *KEYS).returncode == 1


def test_an_old_turn_is_never_scored_again(sample):
    sample.write_bytes(sample.read_bytes().replace(b'"value":"bad bad bad"', b'"value":"bad bad good"'))
    assert list(journal.read(sample).record.state.table.scores.values()) == [2, 2, 0, 1, 2]


def test_format_1_opens_whole(sample):
    first, second = journal.read(sample).record.games()
    assert (first.state.table.scores, first.state.winners) == (
        {"Ann": 7, "Zoë": 30, "Bo": 10, "Cy": 30, "Di": 0},
        ("Zoë", "Cy"),
    )
    assert (second.state.options.game, second.state.number) == ("six-men", 2)
    asked = [event for event in events(run("resume", "--json", *KEYS, lines=["undo"])) if event["type"] == "ask"]
    assert [ask["about"] for ask in asked] == ["peek", "reveal"]


def test_settings_of_format_1_open_whole(tmp_path):
    shutil.copy(SAMPLES / "settings-format-1.json", tmp_path / "settings.json")
    kept = Memory(tmp_path, pytest.fail).settings
    assert (kept.microphone, kept.speaker, kept.voice, kept.rate, kept.volume) == ("USB", "HDMI", "america", 160, 80)
    assert (kept.players, kept.sounds_like, kept.taught) == (("Ann", "Siobhan"), {"Siobhan": "Shivawn"}, ("six-men",))
    assert (kept.early, kept.sound_checked) == (True, True)


def test_damaged_settings_are_reported_and_left_alone(home):
    home.mkdir()
    (home / "settings.json").write_text("{oops")
    result = run(*PLAY)
    assert (result.returncode, "settings.json" in result.stderr) == (0, True)
    assert (home / "settings.json").read_text() == "{oops"
