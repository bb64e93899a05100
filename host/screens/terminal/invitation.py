"""The invitation to join by phone, as a terminal shows it."""

import io
from itertools import zip_longest
from typing import TYPE_CHECKING

from host.conductor.messages import Serving

from .keyboard import is_dumb

if TYPE_CHECKING:
    from rich.text import Text

_COLOURS = {True: "color(16)", False: "color(231)"}  # No theme changes this black and this white.


def short(serving: Serving) -> str:
    return f"Phones: {serving.url.split('/')[2]}  code {serving.code}"


def qr(serving: Serving) -> "Text":
    """Draw the QR code with two modules to a character: the lower is a half block, and the upper is its background.

    Terminal.app leaves a gap between rows, which breaks a code that is drawn with full or upper half blocks.
    """
    import segno  # Only a game with phones spends time on loading this library.
    from rich.text import Text

    modules = [list(row) for row in segno.make_qr(serving.url, error="l").matrix_iter(border=2)]
    code = Text()
    for upper, lower in zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules)):
        for above, below in zip(upper, lower, strict=True):
            code.append("▄", f"{_COLOURS[bool(below)]} on {_COLOURS[bool(above)]}")
        code.append("\n")
    return code


def printable(serving: Serving) -> str:
    """Return the QR code as lines. A terminal with no colours gets plain blocks, which suit a dark background."""
    import segno
    from rich.console import Console

    drawing = io.StringIO()
    if is_dumb():
        segno.make_qr(serving.url, error="l").terminal(drawing, compact=True, border=2)
    else:
        Console(file=drawing, force_terminal=True, color_system="256", no_color=False, width=200).print(
            qr(serving), end=""
        )
    return drawing.getvalue().rstrip("\n")


def in_words(serving: Serving) -> str:
    origin = serving.url.partition("/?")[0]
    return f"Scan it, or go to {origin} and type the code {serving.code}.\nA television goes to {origin}/tv"
