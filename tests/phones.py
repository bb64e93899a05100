"""Phones and televisions for the real program: over plain HTTP, and in Chromium. All stay on loopback."""

import json
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import requests

from host.conductor.roll_call import CROSSED

from .process import PATIENCE, Host

QUIET = ("--mute", "--no-mic")
LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)
PHONE, TELEVISION = {"width": 390, "height": 760}, {"width": 1280, "height": 720}


class Party(Host):
    """Started, and at its first question or in its lobby."""

    def __init__(self, *arguments, lobby=False, **options):
        super().__init__(*arguments, **options)
        self.serving = self.until("serving")
        self.code, self.port = self.serving["code"], urlsplit(self.serving["url"]).port
        self.origin = f"http://127.0.0.1:{self.port}"
        if not lobby:
            self.until("ask")

    @classmethod
    def play(cls, *options, players="Ann,Bo,Cy,Di", seed=1, sound=QUIET, **more):
        first = players.split(",")[0]
        arguments = ("play", "--phones", "--players", players, "--first", first, "--seed", seed)
        return cls(*arguments, *LOOPBACK, *sound, *options, **more)

    def phone(self, name=None):
        phone = Phone(self)
        assert name is None or phone.join(name).status_code == 200
        return phone

    def send_after_a_tap(self, line):
        """Any sooner, it would be taken for an answer to the question that the tap closed."""
        self.room()
        time.sleep(2 * CROSSED)
        self.send(line)

    def room(self):
        return self.phone().get("/api/view", code=self.code).json()


class Phone:
    def __init__(self, party):
        self.party, self.session = party, requests.Session()
        self.session.trust_env = False

    def get(self, route, **query):
        return self.session.get(self.party.origin + route, params=query, timeout=PATIENCE)

    def post(self, route, **body):
        return self.session.post(f"{self.party.origin}/api/{route}", json=body, timeout=PATIENCE)

    def join(self, name):
        return self.post("join", code=self.party.code, name=name)

    def view(self):
        response = self.get("/api/view")
        assert response.status_code == 200, response.text
        return response.json()

    @property
    def ask(self):
        return self.view()["ask"]

    def answer(self, value):
        response = self.post("answer", id=self.ask["id"], value=value)
        assert response.status_code == 200, response.text

    def command(self, name):
        return self.post("command", command=name).status_code

    def stream(self, **query):
        return Stream(self.session.get(self.party.origin + "/stream", params=query, stream=True, timeout=PATIENCE))


class Stream:
    def __init__(self, response):
        assert response.status_code == 200
        self.response, self._lines = response, response.iter_lines(chunk_size=None)

    def draws(self):
        """Until it ends."""
        for line in self._lines:
            if line.startswith(b"data: {"):
                yield json.loads(line.removeprefix(b"data: "))

    def until(self, text):
        pages = []
        for draw in self.draws():
            pages.append(draw["html"])
            if text in draw["html"]:
                return pages
        raise AssertionError(f"the stream ended without {text}")


@contextmanager
def chromium():
    """party.test is not a secure origin, where localhost would be."""
    from playwright.sync_api import sync_playwright

    flags = ["--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def open_page(browser, party, path="/", size=PHONE, code=True, **options):
    context = browser.new_context(viewport=size, has_touch=size is not TELEVISION, **options)
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.goto(f"http://party.test:{party.port}{path}" + (f"?code={party.code}" if code else ""))
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def seat(browser, party, name, **options):
    page = open_page(browser, party, **options)
    tap(page, name)
    page.locator("[data-leave]").wait_for(state="attached")
    return page


def shows(page, text):
    page.get_by_text(text).locator("visible=true").first.wait_for()
