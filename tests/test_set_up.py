"""The guided set-up, and setting a game up by phone."""

import hashlib
import json
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from threading import Thread

import pytest

from host import decks
from host.cli.options import packs
from host.conductor import inputs
from host.speech.audio import Audio
from host.speech.faults import Fault
from host.speech.models.download import Source
from host.speech.models.folders import BUILT_IN, SENTENCE_FILES
from host.speech.workers.protocol import Arrived, Choices, Download
from host.storage import journal, settings

from .phones import LOOPBACK, QUIET, Party
from .process import PATIENCE, run
from .table import Table
from .test_voices import CONFIG, NETWORK


def set_up(*lines):
    result = run("--json", *QUIET, lines=lines)
    return result, journal.read(journal.paths(settings.home())[0])


def of(kind, result):
    return [event for event in map(json.loads, result.stdout.splitlines()) if event["type"] == kind]


def test_the_names_and_enter_start_a_new_table_on_a_warm_up_and_nothing_is_downloaded(home):
    result, saved = set_up("Ann, Bo, Cy", "")
    assert (of("turn", result)[0]["number"], saved.record.state.options.house_rules["votes"]) == (0, "together")
    assert "Hugging Face" not in result.stderr
    assert [slug for slug in ("east-west", "six-men") if slug in result.stderr] == []
    assert not settings.Memory(home, print).settings.downloading


def test_a_card_typed_at_the_summary_is_kept_and_dealt_first(home):
    result, _ = set_up("Ann, Bo, Cy", "add card", "add card our town", "", "skip")
    assert of("turn", result)[-1]["card"] == "our town"
    assert "our town" in (home / "ours.txt").read_text(encoding="utf-8")


def test_a_table_is_new_until_it_has_finished_a_turn():
    numbers = []
    for turn in (["skip"], ["", "all east", "e"], []):
        numbers.append(of("turn", set_up("Ann, Bo, Cy", "", *turn, "end", "no")[0])[0]["number"])
    assert numbers == [0, 0, 1]


def test_anything_on_the_summary_can_be_changed_and_a_bad_answer_is_asked_again():
    lines = ["Ann", "Ann; Bo and Cy", "Speed Debate, ken", "shouting", "3", "shouting", "open", "clock 1:30", "short"]
    result, saved = set_up(
        *lines, "cards printed food", "printed", "scores 1 2", "9", "10 20 30", "first cy", "warm-up no", ""
    )
    options, turn = saved.record.state.options, of("turn", result)[0]
    assert (turn["number"], turn["roles"], turn["card"]) == (1, {"dealer": "Cy", "contender": "Bo"}, None)
    assert (options.variants, options.seconds, options.target) == (("speed", "ken-jennings"), 90, 60)
    assert (options.house_rules["votes"], saved.record.state.table.scores) == ("open", {"Ann": 10, "Bo": 20, "Cy": 30})


def test_next_time_it_offers_the_last_table_and_its_choices_unless_their_deck_has_gone(tmp_path):
    (own := tmp_path / "my cards.txt").write_text("our cat\n")
    first = set_up("Ann, Bo, Cy", "length 80", "food and own deck", "nowhere.txt", f"'{own}'", "", "end", "no")
    assert "Cannot use the deck" in first[0].stderr
    for _, saved in (first, set_up("", "", "end", "no"), set_up("!", "end", "no")):
        assert (saved.record.state.options.target, saved.record.state.table.seats) == (80, ["Ann", "Bo", "Cy"])
        assert set(saved.header.deck) == {"our cat", *decks.pack("food").cards}
    own.unlink()
    assert len(set_up("!")[1].header.deck) == 300


def test_a_length_in_minutes_and_the_rollover_are_offered_and_remembered():
    for lines in (("Ann, Bo, Cy", "length", "20 minutes", "rollover", ""), ("", "")):
        options = set_up(*lines, "end", "no")[1].record.state.options
        assert (options.minutes, options.target, options.house_rules["ties"]) == (20, 150, "rollover")
    assert set_up("", "short", "")[1].record.state.options.minutes is None


def test_play_has_a_warm_up_only_if_asked():
    for options, number in (((), 1), (["--warm-up"], 0)):
        assert of("turn", run("play", "--players", "A,B,C", "--json", *QUIET, *options))[0]["number"] == number


def chosen(phone):
    return {setting["name"]: setting["chosen"]["value"] for setting in phone.view()["settings"]}


def test_guests_set_the_game_up_and_start_it_from_their_phones():
    with Party("--phones", *LOOPBACK, *QUIET, lobby=True) as party:
        ann, bo = party.phone("Ann"), party.phone("Bo")
        assert party.phone().post("start").status_code == 401
        assert "3 to 8" in ann.post("start").json()["reason"]
        assert ann.post("setting", name="clock", value="7").status_code == 422
        wanted = {"variant": "contender", "clock": "60", "length": "60", "cards": "food"}
        for name, value in wanted.items():
            assert bo.post("setting", name=name, value=value).ok
        assert chosen(ann) == {"game": "east-west", "votes": "sealed", "ties": "do-over", **wanted}
        assert all(option["meaning"] for setting in ann.view()["settings"] for option in setting["options"])
        assert party.phone("Cy").post("start").ok
        assert "Cy starts the game." in party.until("say")["text"]
        party.until("ask")
        assert ann.post("setting", name="clock", value="30").status_code == 409
        party.send("skip")
        assert party.until("turn")["card"] in decks.pack("food").cards
    options = journal.unfinished(settings.home()).record.state.options
    assert (options.variants, options.seconds, options.target) == (("contender",), 60, 60)


def test_the_same_settings_serve_play_again_and_survive_undo_and_resume():
    table = Table(phones=True, night={"packs": packs()}).pair("Bo", "Cy").play("end")
    assert table.send(inputs.Choice("Bo", "cards", "work")).said == "Bo sets the cards: Work."
    table.send(inputs.Choice("Cy", "variant", "speed")).tap("Cy", "yes")
    card = table.card
    assert (card in decks.pack("work").cards, table.state.options.seconds) == (True, 120)
    assert table.play("skip/undo").resume().card == card
    assert table.play("skip/end/yes").card in set(decks.pack("work").cards) - {card}


@pytest.fixture
def served(tmp_path):
    """Serves a folder on this machine."""
    servers = []

    def serve(folder):
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)))
        Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield serve
    for server in servers:
        server.shutdown()


def sources(url, folder, names):
    return tuple(Source(f"{url}/{name}", hashlib.sha256((folder / name).read_bytes()).hexdigest()) for name in names)


def running(download, **choices):
    """Yields the news of an `Audio` that is downloading, each time that something has happened."""
    inbox = SimpleQueue()
    audio = Audio(Choices(BUILT_IN, **choices), inbox.put, time.monotonic())
    audio.download([download])
    try:
        while True:
            audio.handle(inbox.get(timeout=PATIENCE), time.monotonic())
            yield audio, audio.news(time.monotonic())
    finally:
        audio.close()


@pytest.mark.slow
def test_the_sentence_model_is_used_once_it_has_arrived(served, whisper_folder, tmp_path):
    download = Download("sentences", sources(served(whisper_folder), whisper_folder, SENTENCE_FILES), tmp_path / "new")
    arrived = []
    for audio, news in running(download, speak=False):
        arrived += [each for each in news if isinstance(each, Arrived)]
        if audio.whisper.ready:
            break
    assert arrived == [Arrived(download)]


@pytest.mark.slow
@pytest.mark.linux
def test_the_natural_voice_is_used_from_the_turn_after_it_has_arrived(served, tmp_path):
    (tmp_path / "hum.onnx").write_bytes(NETWORK)
    (tmp_path / "hum.onnx.json").write_bytes(CONFIG)
    download = Download("voice", sources(served(tmp_path), tmp_path, ("hum.onnx.json", "hum.onnx")), tmp_path / "new")
    for audio, _ in running(download, listen=False):
        assert not (audio.voice.ready and audio.voice.ready.name == "Piper hum")
        audio.new_turn()
        if audio.voice.ready and audio.voice.ready.name == "Piper hum":
            break


@pytest.mark.slow
def test_a_download_that_fails_is_shown_and_not_said(served, tmp_path):
    download = Download("voice", (Source(f"{served(tmp_path)}/gone.onnx", "0"),), tmp_path / "new")
    news = (each for _, news in running(download, speak=False, listen=False) for each in news)
    fault = next(each for each in news if isinstance(each, Fault))
    assert (fault.what, "404" in fault.mend, "try again next time" in fault.mend) == ("", True, True)
