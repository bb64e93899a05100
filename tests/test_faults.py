"""Each fault is caused for real, and the game must go on."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from host.speech.models.folders import BUILT_IN

from .process import Host, events, eventually, run, with_python

PLAY = ("play", "--players", "Ann,Bo,Cy", "--first", "Ann", "--variant", "speed", "--seed", 1, "--rate", 300)


def hears(host, room):
    return host.speak(room, "East").get("value") == "east"


def test_with_no_devices_it_says_so_once_and_picks_them_up_later(empty_room):
    with Host(*PLAY, env=empty_room.env) as host:
        host.until("say", containing="no microphone")
        assert host.type("w")["player"] == "Cy"
        time.sleep(2)
        assert hears(host, empty_room.start())
    assert len(host.notices) == 2


def test_with_no_microphone_the_end_of_input_saves(empty_room):
    assert "Saved" in events(run(*PLAY, "--json", lines=["e"], env=empty_room.env))[-1]["text"]


@pytest.mark.parametrize(("lose", "mend"), [("unplug", "start"), ("freeze", "thaw")])
def test_a_lost_microphone_is_noticed_and_picked_up_again(room, lose, mend):
    with Host(*PLAY, env=room.env) as host:
        host.until("listening")
        getattr(room, lose)()
        host.until("say", containing="lost the microphone")
        assert host.type("w")["player"] == "Cy"
        time.sleep(2.5)
        getattr(room, mend)()
        host.until("say", containing="is back")
        assert hears(host, room)
    assert len(host.notices) == 2


@pytest.mark.parametrize("how", ["SIGSEGV", "SIGSTOP"], ids=["crash", "hang"])
@pytest.mark.parametrize("worker", ["listen", "voice", "devices"])
def test_a_worker_may_crash_or_hang(room, worker, how):
    with Host(*PLAY, env=room.env) as host:
        host.until("listening")
        (victim := host.worker(worker)).send_signal(getattr(signal, how))
        host.type("scores")
        psutil.wait_procs([victim], timeout=30)
        host.type("w")
        assert hears(host, room)
        assert host.worker(worker).pid != victim.pid
    assert ("crashed" in "".join(host.notices)) == ((worker, how) == ("devices", "SIGSEGV"))


def test_a_microphone_muted_from_the_start_is_reported_once(room):
    room.mute()
    with Host(*PLAY, env=room.env) as host:
        assert "Unmute" in host.until("say", containing="only silence")["text"]
        host.type("w")
        room.mute(False)
        host.until("say", containing="is back")
        assert hears(host, room)
    assert len(host.notices) == 2


def test_a_quiet_table_is_no_fault_and_a_microphone_muted_later_is(room):
    with Host(*PLAY, env=room.env) as host:
        host.until("listening")
        assert hears(host, room)  # when it listens again, having tried its own voice on a microphone that gave zeros
        assert not host.notices
        host.until("listening")
        room.mute()
        host.until("say", containing="only silence")


def test_the_voice_follows_the_sound_servers_default(room):
    with Host(*PLAY, env=room.env) as host:
        host.until("listening")
        room.run("pactl", "load-module", "module-null-sink", "sink_name=television", check=True)
        room.run("pactl", "set-default-sink", "television", check=True)
        television = room.run("pactl", "list", "short", "sinks").stdout.splitlines()[-1].split()[0]
        streams = [line.split() for line in room.run("pactl", "list", "short", "sink-inputs").stdout.splitlines()]
    assert [stream[1] for stream in streams if b"protocol-native.c" in stream] == [television]


def test_workers_die_with_the_host(room):
    with Host(*PLAY, env=room.env) as host:
        host.until("listening")
        workers = psutil.Process(host.process.pid).children()
    alive = psutil.wait_procs(workers, timeout=5)[1]
    assert (len(workers), [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE]) == (3, [])


def test_after_a_sleep_the_clock_is_paused_and_the_audio_is_back(room):
    with Host(*PLAY, env=room.env) as host:
        host.until("ask")
        host.type("e", "w")
        host.until("listening")
        everyone = [psutil.Process(host.process.pid), *psutil.Process(host.process.pid).children()]
        for action, pause in (("suspend", 4.5), ("resume", 0)):
            for process in everyone:
                getattr(process, action)()
            time.sleep(pause)
        host.until("say", containing="Paused")
        host.until("listening")
        room.say("Kipling, call the vote")
        assert host.until("ask")["about"] == "vote"
    assert not host.notices


@pytest.mark.parametrize("broken", ["graph/HCLr.fst", "am/final.mdl", None])
def test_a_broken_model_leaves_the_keyboard(room, tmp_path, broken):
    if broken:
        os.truncate(shutil.copytree(BUILT_IN, tmp_path / "model") / broken, 1000)
    with Host(*PLAY, "--model", tmp_path / "model", env=room.env) as host:
        host.until("say", containing="speech model does not work")
        assert host.type("e", "e")["player"] == "Bo"
    assert len(host.notices) == 1


@pytest.mark.parametrize(("library", "mend"), [("portaudio", "libportaudio2"), ("espeak", "install espeak-ng")])
def test_a_missing_library_is_named(room, tmp_path, library, mend):
    (tmp_path / "sitecustomize.py").write_text(
        f"import ctypes, ctypes.util as util\nfind, load = util.find_library, ctypes.cdll.LoadLibrary\n"
        f"util.find_library = lambda name: None if {library!r} in name else find(name)\n"
        f"ctypes.cdll.LoadLibrary = lambda name: load('missing' if {library!r} in name else name)\n"
    )
    with Host(*PLAY, env={**room.env, "PYTHONPATH": str(tmp_path)}) as host:
        host.until("say", containing=mend)
        assert host.type("e", "e")["player"] == "Bo"
    assert len(host.notices) == 1


REFUSAL = """
import sys

def refuse(event, arguments):
    if event == "subprocess.Popen" and "host.speech.{}.worker" in arguments[1]:
        raise OSError(12, "Cannot allocate memory")

sys.addaudithook(refuse)
"""


@pytest.mark.parametrize("worker", ["listen", "voice", "devices", "whisper"])
def test_the_game_goes_on_if_the_system_will_not_start_a_worker(room, tmp_path, with_sentences, worker):
    with Host(*PLAY, env=with_python(tmp_path, REFUSAL.format(worker), room.env)) as host:
        eventually(lambda: host.drain() and host.notices and host.ask)
        assert host.type("e", "e")["player"] == "Bo"
    assert len(host.notices) == 1


def test_the_system_voice_takes_over_from_piper(room, tmp_path):
    (tmp_path / "voice.onnx").write_text("broken")
    with Host(*PLAY, "--voice", tmp_path / "voice.onnx", env=room.env) as host:
        host.until("say", containing="Piper has failed")
        assert hears(host, room)
        assert host.worker("voice").is_running()


def test_doctor_says_how_to_mend(empty_room):
    result = run("doctor", env=empty_room.env)
    assert (result.returncode, "Plug one in" in result.stdout, "ok     Speech model" in result.stdout) == (
        1,
        True,
        True,
    )


SCREEN_SAVER = """
from jeepney import MessageType, HeaderFields, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
bus = open_dbus_connection()
bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
print("ready", flush=True)
while True:
    if (call := bus.receive()).header.message_type == MessageType.method_call:
        print(member := call.header.fields[HeaderFields.member], flush=True)
        bus.send(new_method_return(call, "u", (1,)) if member == "Inhibit" else new_method_return(call))
"""


@pytest.mark.linux
def test_the_desktop_is_asked_to_stay_awake_during_a_game(tmp_path):
    address, piped = f"unix:path={tmp_path}/bus", {"stdout": subprocess.PIPE, "text": True}
    env = {"DBUS_SESSION_BUS_ADDRESS": address}
    bus = subprocess.Popen(["dbus-daemon", "--session", f"--address={address}", "--print-address"], **piped)
    bus.stdout.readline()
    desktop = subprocess.Popen(
        ["timeout", "60", sys.executable, "-c", SCREEN_SAVER], env={**os.environ, **env}, **piped
    )
    try:
        desktop.stdout.readline()
        with Host(*PLAY, "--mute", "--no-mic", env=env) as host:
            assert desktop.stdout.readline() == "Inhibit\n"
            host.send("quit")
            assert desktop.stdout.readline() == "UnInhibit\n"
    finally:
        for process in (desktop, bus):
            process.terminate()
            process.wait()
