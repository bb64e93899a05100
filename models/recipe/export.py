"""Write a network as a folder that Vosk loads."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import wordfreq

from . import features, graph, kaldi
from .kaldi import Array, Layer
from .lexicon import PHONES, WORDS, pronounce
from .network import BLANK_PENALTY, BYPASS, MEAN, NECK, OUTPUTS, SPLICE, SPREAD, STRIDE, TAPS, WIDTH, Network
from .words import VOCABULARY

COMMON_WORDS = 28000
# The silence phones must hold the gap too, or many words never reach an endpoint.
CONF = """--min-active=200
--max-active=3000
--beam=13.0
--lattice-beam=2.0
--acoustic-scale=1.0
--frame-subsampling-factor=3
--frames-per-chunk=9
--endpoint.silence-phones=1:2
--endpoint.rule2.min-trailing-silence=0.35
--endpoint.rule3.min-trailing-silence=0.6
--endpoint.rule4.min-trailing-silence=1.0
"""


def _layers(state: Mapping[str, Array]) -> Iterator[Layer]:
    def relu_norm(name: str, key: str) -> Iterator[Layer]:
        yield Layer(f"{name}.relu", f"{name}.affine", kaldi.nonlinear("RectifiedLinear", WIDTH))
        yield Layer(
            f"{name}.norm", f"{name}.relu", kaldi.batch_norm(state[f"{key}.running_mean"], state[f"{key}.running_var"])
        )

    weight = state["first.weight"] / SPREAD
    spliced = ", ".join(f"Offset(input, {t})" for t in range(-SPLICE, SPLICE + 1))
    yield Layer(
        "first.affine", f"Append({spliced})", kaldi.affine(weight, state["first.bias"] - MEAN * weight.sum(axis=1))
    )
    yield from relu_norm("first", "norm")
    before = "first.norm"
    for number, (down, up) in enumerate(TAPS):
        name, key = f"block{number}", f"blocks.{number}"
        neck = kaldi.affine(np.hstack(np.split(state[f"{key}.down.weight"], 2)), np.zeros(NECK))
        wide = kaldi.affine(state[f"{key}.up.weight"], state[f"{key}.up.bias"])
        yield Layer(f"{name}.neck", f"Append({before}, Offset({before}, {down * STRIDE}))", neck)
        yield Layer(f"{name}.affine", f"Append({name}.neck, Offset({name}.neck, {up * STRIDE}))", wide)
        yield from relu_norm(name, f"{key}.norm")
        yield Layer(name, f"Sum(Scale({BYPASS}, {before}), {name}.norm)", kaldi.no_op(WIDTH))
        before = name
    yield Layer("last", before, kaldi.affine(state["last.weight"], state["last.bias"]))
    yield Layer("scores", "last", kaldi.nonlinear("LogSoftmax", OUTPUTS))


def export(network: Network, out: Path, common_words: int = COMMON_WORDS) -> None:
    for folder in ("am", "conf", "graph/phones"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    state = {key: value.numpy() for key, value in network.state_dict().items()}
    priors = np.exp(BLANK_PENALTY * np.eye(OUTPUTS)[0])
    (out / "am/final.mdl").write_bytes(kaldi.acoustic_model(graph.PDFS, features.BINS, list(_layers(state)), priors))
    (out / "conf/fbank.conf").write_text(features.CONF)
    (out / "conf/model.conf").write_text(CONF)

    common = [w for w in wordfreq.top_n_list("en", common_words) if w in WORDS and re.fullmatch("[a-z][a-z']*", w)]
    words = ["<eps>", "[unk]", *sorted({*common, *VOCABULARY})]
    known = list(enumerate(words))[2:]
    entries = [(n, phones, 0.0) for n, word in known for phones in WORDS.get(word) or [pronounce(word)]]
    entries += [(1, (phone,), graph.UNKNOWN_COST) for phone in range(1, len(PHONES) + 1)]
    graph.lexicon_graph(entries).write(out / "graph/HCLr.fst")
    graph.unigram({n: wordfreq.word_frequency(word, "en", minimum=1e-6) for n, word in known}).write(
        out / "graph/Gr.fst"
    )
    (out / "graph/words.txt").write_text("".join(f"{word} {number}\n" for number, word in enumerate(words)))
    (out / "graph/phones/word_boundary.int").write_text(graph.BOUNDARIES)
    (out / "graph/disambig_tid.int").write_text("")
