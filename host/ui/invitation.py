"""How to join by phone, for a terminal."""

import io

from host.conductor.messages import Serving


def short(serving: Serving) -> str:
    return f"Phones: {serving.url.split('/')[2]}  code {serving.code}"


def qr(serving: Serving) -> str:
    """Its blocks are the light modules, so it suits a dark terminal."""
    import segno  # only a game with phones pays for it

    drawing = io.StringIO()
    segno.make_qr(serving.url, error="l").terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def in_words(serving: Serving) -> str:
    origin = serving.url.partition("/?")[0]
    return f"Scan it, or go to {origin} and type the code {serving.code}.\nA television goes to {origin}/tv"
