"""Kaldi's binary format: just enough to write a final.mdl."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Item = bytes | str | bool | int | float | list[int] | Array


class Layer(NamedTuple):
    name: str
    source: str  # The source is an nnet3 input descriptor.
    component: bytes


def _one(item: Item) -> bytes:
    match item:
        case bytes():
            return item
        case str():
            return item.encode() + b" "
        case bool():
            return b"T" if item else b"F"
        case int():
            return struct.pack("<bi", 4, item)
        case float():
            return struct.pack("<bf", 4, item)
        case list():
            return struct.pack(f"<bi{len(item)}i", 4, len(item), *item)
    if item.ndim == 1:
        return _pack("FV", len(item), item.astype("<f4").tobytes())
    low, span = float(item.min()), float(np.ptp(item))  # Matrices are stored in 16 bits.
    steps = ((item - low) / span * 65535).round().astype("<u2")
    return _pack("CM2", struct.pack("<ffii", low, span, *item.shape), steps.tobytes())


def _pack(*items: Item) -> bytes:
    return b"".join(map(_one, items))


def _transition_model(pdfs: Sequence[int]) -> bytes:
    """Each phone has one state. Phone p (from 1) emits pdfs[p - 1], with transition ids 2p - 1 (stay) and 2p (move)."""
    count = len(pdfs)
    states = _pack(1, 2, 0, 2, 0, 0.5, 1, 0.5, -1, 0)
    topology = _pack("<Topology>", list(range(1, count + 1)), [-1] + [0] * count, states, "</Topology>")
    triples = _pack(
        "<Triples>", count, *(n for phone, pdf in enumerate(pdfs, 1) for n in (phone, 0, pdf)), "</Triples>"
    )
    probabilities = _pack("<LogProbs>", np.log([1] + [0.5] * 2 * count), "</LogProbs>")
    return _pack("<TransitionModel>", topology, triples, probabilities, "</TransitionModel>")


def _component(kind: str, *fields: Item) -> bytes:
    return _pack(f"<{kind}Component>", *fields, f"</{kind}Component>")


def affine(weight: Array, bias: Array) -> bytes:
    return _component("FixedAffine", "<LinearParams>", weight, "<BiasParams>", bias)


def nonlinear(kind: str, size: int) -> bytes:
    return _component(kind, "<Dim>", size, "<ValueAvg>", np.zeros(0), "<DerivAvg>", np.zeros(0), "<Count>", 0.0)


def batch_norm(mean: Array, variance: Array) -> bytes:
    shape = _pack("<Dim>", len(mean), "<BlockDim>", len(mean), "<Epsilon>", 1e-5, "<TargetRms>", 1.0)
    return _component(
        "BatchNorm", shape, "<TestMode>", True, "<Count>", 1.0, "<StatsMean>", mean, "<StatsVar>", variance
    )


def no_op(size: int) -> bytes:
    return _component("NoOp", "<Dim>", size, "<BackpropScale>", 1.0)


def acoustic_model(pdfs: Sequence[int], inputs: int, layers: Sequence[Layer], priors: Array) -> bytes:
    """Pack a final.mdl. The last layer is the output, which Kaldi divides by `priors`."""
    nodes = [f"input-node name=input dim={inputs}"]
    nodes += [f"component-node name={name} component={name} input={source}" for name, source, _ in layers]
    nodes += [f"output-node name=output input={layers[-1].name} objective=linear"]
    parts = [_pack("<ComponentName>", name, body) for name, _, body in layers]
    network = _pack(
        "<Nnet3>", ("\n" + "\n".join(nodes) + "\n\n").encode(), "<NumComponents>", len(parts), *parts, "</Nnet3>"
    )
    return _pack(b"\0B", _transition_model(pdfs), network, "<LeftContext>", 0, "<RightContext>", 0, "<Priors>", priors)
