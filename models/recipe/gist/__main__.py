"""Trains the gist of a sentence, from wordings.tsv and the host's own table, and writes it to OUT."""

import lzma
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
import numpy as np
from scipy import optimize, sparse, special

from host.scripts.meaning import gist, sentences
from host.scripts.meaning.templates import expand
from host.scripts.meaning.words import Words, after, phrases_of, words_of
from host.scripts.phrases import WAKE

from . import written

Example = tuple[str, Words]
_UNADDRESSED = ("side", "abstain", "proxy", "none")
_ASKING = ("can you", "could you", "please", "sorry", "just", "i think", "um", "okay")
_THANKS = ("please", "please", "now", "thanks", "mate", "then")
_COPIES, _A_LINE = 4, 4
_SHRINK = 0.25  # the penalty on each squared weight
_SMALLEST = 0.06


def _listed(rng: random.Random) -> Iterator[tuple[str, str]]:
    tables = {
        **sentences.REQUESTS,
        **{label: sentences.ABOUT_A_PLAYER[label] for label in ("join", "leave")},
        "proxy": sentences.ABOUT_A_PLAYER["answer"],
        "abstain": sentences.WHOLE_ANSWERS["abstain"],
        "none": sentences.MENTIONS,
        "side": sentences.COMMONEST_VOTES,
    }
    for label, templates in tables.items():
        for line in map(expand, templates.strip().splitlines()):
            count = len(line) if label in _UNADDRESSED else min(_A_LINE, len(line))
            yield from ((label, text) for text in rng.sample(line, count))


def _as_heard(label: str, text: str, rng: random.Random) -> Example:
    text = re.sub(r"(?i)\{side}|\{answer}|\beast\b|\bwest\b", gist.SIDE, text).replace("{name}", gist.NAME)
    words = words_of(text)
    if label == gist.TALK:
        words = _of_kipling(words, rng)
    elif label not in _UNADDRESSED:
        words = _to_kipling(words, rng)
    if len(words) > 4 and rng.random() < 0.3:  # a scribe loses a word, or writes one that was never trained on
        at = rng.randrange(len(words))
        if words[at] not in (WAKE, gist.SIDE, gist.NAME, "not"):
            words = (*words[:at], *rng.choice([(), ("xxxx",)]), *words[at + 1 :])
    return label, words


def _to_kipling(words: Words, rng: random.Random) -> Words:
    opening = words_of(rng.choice(_ASKING)) if rng.random() < 0.15 else ()
    ending = words_of(rng.choice(_THANKS)) if rng.random() < 0.15 else ()
    if rng.random() < 0.15:
        return (*opening, *words, WAKE)
    return (*["hey"] * (rng.random() < 0.3), WAKE, *opening, *words, *ending)


def _of_kipling(words: Words, rng: random.Random) -> Words:
    bare = after(words, phrases_of(sentences.GREETINGS))
    if bare[:1] != (WAKE,):
        return words
    if len(bare) > 4 and rng.random() < 0.35:  # the ending of "paused" or "repeats" is easily lost
        bare = (WAKE, re.sub(r"(?<=...[^s])s$|(?<=[sdtr]e)d$|ped$|ed$", "", bare[1]), *bare[2:])
    return ("hey", *bare) if words[0] == "hey" else bare


def _fitted(examples: list[Example]) -> gist.Weights:
    labels = sorted({label for label, _ in examples})
    found = [gist.clues(words) for _, words in examples]
    counts = Counter(clue for clues in found for clue in clues)
    known = {clue: number for number, clue in enumerate(sorted(clue for clue, count in counts.items() if count > 1))}
    places = [(row, known[clue]) for row, clues in enumerate(found) for clue in sorted(clues) if clue in known]
    given = sparse.csr_array((np.ones(len(places)), tuple(zip(*places, strict=True))))
    wanted = np.eye(len(labels))[[labels.index(label) for label, _ in examples]]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(len(known), -1)
        logs = special.log_softmax(given @ weights, axis=1)
        slope = given.T @ (np.exp(logs) - wanted) + 2 * _SHRINK * weights
        return float(_SHRINK * flat @ flat - (logs * wanted).sum()), slope.ravel()

    start = np.zeros(len(known) * len(labels))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 90, "maxcor": 5})
    rows = zip(known, best.x.reshape(len(known), -1), strict=True)
    kept = {clue: {n: round(w * gist.SCALE) for n, w in enumerate(row) if abs(w) >= _SMALLEST} for clue, row in rows}
    return gist.Weights(labels, {clue: row for clue, row in kept.items() if row})


@click.command(help=__doc__)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(out: Path) -> None:
    rng = random.Random(0)
    lines = [*written(), *_listed(rng)]
    weights = _fitted([_as_heard(label, text, rng) for label, text in lines for _ in range(_COPIES)])
    out.write_bytes(lzma.compress(msgspec.json.encode(weights)))
    click.echo(f"{len(lines)} sentences gave {len(weights.clues)} clues")


if __name__ == "__main__":
    main()
