"""The real command, driven through --json."""

import json
import os
import queue
import subprocess
import sys
import threading
import time

import psutil

COMMAND = [sys.executable, "-m", "host"]
PATIENCE = 60  # only so that a broken test ends


class Host:
    def __init__(self, *arguments, env=None, **options):
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments), "--json"],
            env={**os.environ, **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        self.events, self.ask, self._queue = [], None, queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._queue.put({**json.loads(line), "seen": time.monotonic()})
        self._queue.put(None)

    def until(self, *types, containing=""):
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                event = self._queue.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise AssertionError(f"no {types} after {self.events[-6:]}") from None
            assert event, f"the host ended: {self.process.stderr.read()} {self.events[-6:]}"
            self._keep(event)
            if event["type"] in types and containing in event.get("text", ""):
                return event

    def drain(self):
        """Every event so far."""
        while not self._queue.empty() and (event := self._queue.get()):
            self._keep(event)
        return self.events

    def _keep(self, event):
        self.events.append(event)
        if event["type"] == "ask":
            self.ask = event

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def type(self, *lines):
        for line in lines:
            self.send(line)
            self.until("ask")
        return self.ask

    def speak(self, room, *lines):
        """As a player does: wait for the question, then answer it, once."""
        for line in lines:
            self.until("listening")
            room.say(line)
            event = self.until("answer", "say", "rejected")
        return event

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def notices(self):
        return [event["text"] for event in self.of("say") if event["kind"] == "notice"]

    def worker(self, name):
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if f"host.speech.{name}.worker" in child.cmdline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def run(*arguments, lines=(), env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input="".join(f"{line}\n" for line in lines),
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        **options,
    )


def with_python(tmp_path, code, env=()):
    """An environment in which the host and its workers run this code first."""
    (folder := tmp_path / "site").mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(code, encoding="utf-8")
    return {**dict(env), "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


def eventually(check):
    """Wait for something that must happen. How long it takes never decides a test."""
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def events(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]
