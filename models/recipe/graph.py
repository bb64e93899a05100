"""The decoding graph: CTC paths for every word, which Vosk composes with a grammar at run time."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import pywrapfst as fst

from .lexicon import PHONES, Phones

SIL, GAP = 1, 2  # Both emit the blank, SIL between words and GAP inside one.
POSITIONS = ("begin", "internal", "end", "singleton")
PDFS = [0, 0] + [phone for phone in range(1, len(PHONES) + 1) for _ in POSITIONS]
BOUNDARIES = "1 nonword\n2 internal\n" + "".join(f"{n + 3} {POSITIONS[n % 4]}\n" for n in range(len(PHONES) * 4))
UNKNOWN_COST = 1.0  # Each phone that [unk] takes up costs this much.


def _stay(unit: int) -> int:
    return 2 * unit - 1


def _enter(unit: int) -> int:
    return 2 * unit


def _units(phones: Phones) -> tuple[int, ...]:
    places = [3] if len(phones) == 1 else [0] + [1] * (len(phones) - 2) + [2]
    return tuple(4 * phone - 1 + place for phone, place in zip(phones, places, strict=True))


def lexicon_graph(entries: Iterable[tuple[int, Phones, float]]) -> Any:
    """Build the graph from (word id, phones, cost). A word comes out on its first arc, and word endings are shared."""
    graph = fst.VectorFst()
    endings: dict[tuple[int, ...], int] = {}
    between, silent, starts = (graph.add_state() for _ in range(3))

    def arc(source: int, target: int, label: int = 0, word: int = 0, cost: float = 0.0) -> None:
        graph.add_arc(source, fst.Arc(label, word, cost, target))

    def ending(rest: tuple[int, ...]) -> int:
        """Return the state inside the first phone of `rest`."""
        if rest not in endings:
            endings[rest] = here = graph.add_state()
            arc(here, here, _stay(rest[0]))
            if len(rest) == 1:
                arc(here, between)
            else:
                gap, after = graph.add_state(), ending(rest[1:])
                arc(here, gap, _enter(GAP))
                arc(gap, gap, _stay(GAP))
                arc(gap, after, _enter(rest[1]))
                if PDFS[rest[0] - 1] != PDFS[rest[1] - 1]:
                    arc(here, after, _enter(rest[1]))
        return endings[rest]

    graph.set_start(between)
    graph.set_final(between)
    graph.set_final(silent)
    arc(between, silent, _enter(SIL))
    # No arc leads back to `between`, or every way to split a silence would enter the lattice.
    arc(silent, silent, _stay(SIL))
    arc(between, starts)
    arc(silent, starts)
    for word, phones, cost in entries:
        path = _units(phones)
        arc(starts, ending(path), _enter(path[0]), word, cost)
    return fst.convert(graph.arcsort("olabel"), "const")


def unigram(frequencies: Mapping[int, float]) -> Any:
    """Build the graph that a recogniser uses when it has no grammar, from each word id's frequency."""
    graph = fst.VectorFst()
    graph.set_start(graph.add_state())
    graph.set_final(0)
    for word, frequency in frequencies.items():
        graph.add_arc(0, fst.Arc(word, word, -0.6 * math.log(frequency), 0))
    return graph.arcsort("ilabel")
