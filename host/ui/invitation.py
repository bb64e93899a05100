"""How to join by phone, for a terminal."""

import io

import click

from host.conductor.messages import Serving

from .keyboard import is_dumb


def short(serving: Serving) -> str:
    return f"Phones: {serving.url.split('/')[2]}  code {serving.code}"


def qr(serving: Serving) -> str:
    """Its blocks are the light modules, so it suits a dark terminal."""
    import segno  # only a game with phones pays for it

    drawing = io.StringIO()
    segno.make_qr(serving.url, error="l").terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def on_black(serving: Serving) -> str:
    """The QR code for a terminal of any colours."""
    rows = qr(serving).splitlines()
    return "\n".join(rows if is_dumb() else (click.style(row, fg="bright_white", bg="black") for row in rows))


def in_words(serving: Serving) -> str:
    origin = serving.url.partition("/?")[0]
    return f"Scan it, or go to {origin} and type the code {serving.code}.\nA television goes to {origin}/tv"
