"""Whisper tiny.en in numpy, with this project's tuning added to its weights.

Ready-made runtimes always work on 30 s of sound. This takes a sentence as long as it is, which is ten times less work.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from .blocks import RATE
from .models import ModelError
from .protocol import Reading, Written

Floats = NDArray[np.float32]
Memory = dict[str, tuple[Floats, Floats]]  # keys and values, for each attention block

TUNING = Path(__file__).with_name("whisper_tuning.npz")
LAYERS, HEADS, BANDS = 4, 6, 80
END, _PREVIOUS, _START, _NO_TIMES = 50256, 50360, 50257, 50362
_WINDOW, _HOP = 400, 160
_SPACE = "Ġ"  # as the vocabulary writes it
_LOUDNESS = 0.05
_TOKENS_A_SECOND = 9
_SPARE_STEPS = 14  # for all the other readings together, so that nobody waits for them
_OTHER_READINGS, _WORTH_A_FORK = 4, 0.08  # a token must be this likely, beside the best


class _Draft(NamedTuple):
    tokens: tuple[int, ...]
    odds: tuple[float, ...]
    memory: Memory  # of all but its last token


def _filter_bank() -> Floats:
    """Slaney's mel scale: even steps up to 1 kHz, and even ratios above."""
    ratio = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / ratio, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(ratio * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)[:, None]
    rising = (hertz - edges[:-2]) / np.diff(edges)[:-1]
    falling = (edges[2:] - hertz) / np.diff(edges)[1:]
    bank: Floats = (np.maximum(0, np.minimum(rising, falling)) * 2 / (edges[2:] - edges[:-2])).astype(np.float32)
    return bank


_BANK = _filter_bank()
_TAPER = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)


def features(samples: Floats) -> Floats:
    """A row of log mel energies for each 10 ms. The microphone's gain makes no difference."""
    levelled = samples * np.float32(_LOUDNESS / (samples.std() + 1e-9))
    frames = sliding_window_view(np.pad(levelled, _WINDOW // 2, "reflect"), _WINDOW)[::_HOP][:-1]
    power = abs(np.fft.rfft(frames * _TAPER)) ** 2
    levels = np.log10(np.maximum(power @ _BANK, 1e-10))
    scaled: Floats = ((np.maximum(levels, levels.max() - 8) + 4) / 4).astype(np.float32)
    return scaled


class Spelling:
    """Between ASCII text and tokens. It takes the longest piece first, as the tuning did."""

    def __init__(self, folder: Path) -> None:
        self._numbers: dict[str, int] = json.loads((folder / "vocab.json").read_bytes())
        self._pieces: dict[int, str] = {number: piece for piece, number in self._numbers.items()}

    def tokens(self, text: str) -> list[int]:
        tokens = []
        for word in text.split():
            rest = _SPACE + word
            while rest:
                length = next((n for n in range(len(rest), 0, -1) if rest[:n] in self._numbers), 0)
                tokens += [self._numbers[rest[:length]]] if length else []
                rest = rest[length or 1 :]
        return tokens

    def text(self, token: int) -> str:
        return self._pieces[token].replace(_SPACE, " ")

    def opening(self, names: Sequence[str]) -> list[int]:
        """What comes before the words: the players' names, so that it can spell them."""
        return [_PREVIOUS, *self.tokens(" ".join(f"{name}," for name in names))[:96], _START, _NO_TIMES]


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def _gelu(x: Floats) -> Floats:
    gated: Floats = 0.5 * x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x)))
    return gated


def _by_head(x: Floats) -> Floats:
    return x.reshape(len(x), HEADS, -1).swapaxes(0, 1)


def published(folder: Path) -> dict[str, Floats]:
    def one(name: str) -> Floats:
        with safe_open(folder / "model.safetensors", "np") as file:  # reopened, or the whole file stays in memory too
            weight: Floats = file.get_tensor(name)
        return weight

    with safe_open(folder / "model.safetensors", "np") as file:
        names = file.keys()
    return {name.removeprefix("model."): one(name) for name in names}


class Whisper:
    def __init__(self, folder: Path, tuning: Path = TUNING) -> None:
        try:
            self.spelling = Spelling(folder)
            self._weights = published(folder)
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"The sentence model in {folder} is damaged.") from error
        with np.load(tuning) as changes:
            for name, weight in self._weights.items():
                if name in changes:
                    weight += changes[name]
                elif f"{name}.up" in changes:
                    weight += changes[f"{name}.up"].astype(np.float32) @ changes[f"{name}.down"].astype(np.float32)

    def write(self, sound: bytes, names: Sequence[str], suggested: Sequence[str] = ()) -> Written:
        """Its own best reading, those that part from it where it hesitated most, and the suggested ones."""
        samples = np.frombuffer(sound, np.int16).astype(np.float32)
        opening, most = self.spelling.opening(names), 4 + _TOKENS_A_SECOND * len(samples) // RATE
        memory = self.listen(features(samples))
        self._states(opening[:-1], 0, memory)
        best, forks = self._finish(_Draft((), (), memory), opening, most)
        forks.sort(key=lambda fork: fork.odds[-1] / best.odds[len(fork.odds) - 1], reverse=True)
        drafts, spare = [best], _SPARE_STEPS
        for fork in forks[:_OTHER_READINGS]:
            if (steps := len(best.tokens) - len(fork.tokens)) <= spare:
                drafts.append(self._finish(fork, opening, len(best.tokens) + 2)[0])
                spare -= steps
        for text in suggested:
            tokens = (*self.spelling.tokens(text), END)
            if all(draft.tokens != tokens for draft in drafts):
                drafts.append(self._dictated(tokens, opening, dict(memory)))
        return [Reading(self._words(draft), math.prod(draft.odds)) for draft in drafts]

    def _dictated(self, tokens: tuple[int, ...], opening: Sequence[int], memory: Memory) -> _Draft:
        odds = self._odds(self._states([opening[-1], *tokens[:-1]], len(opening) - 1, memory))
        return _Draft(tokens, tuple(odds.item(place, token) for place, token in enumerate(tokens)), memory)

    def _finish(self, draft: _Draft, opening: Sequence[int], most: int) -> tuple[_Draft, list[_Draft]]:
        """Goes on by the likeliest token each time. Also gives the drafts that it turned down."""
        forks = []
        while draft.tokens[-1:] != (END,) and len(draft.tokens) < most:
            memory = dict(draft.memory)
            odds = self.odds(draft.tokens[-1:] or opening[-1:], len(opening) + len(draft.tokens) - 1, memory)
            likely = sorted(map(int, np.flatnonzero(odds >= odds.max() * _WORTH_A_FORK)), key=odds.item, reverse=True)
            draft, *others = (_Draft((*draft.tokens, t), (*draft.odds, odds.item(t)), memory) for t in likely[:3])
            forks += others
        return draft, forks

    def _words(self, draft: _Draft) -> tuple[tuple[str, float], ...]:
        words: list[tuple[str, float]] = []
        for token, odds in zip(draft.tokens, draft.odds, strict=True):
            if token != END:
                piece = self.spelling.text(token)
                so_far, sure = words.pop() if words and not piece.startswith(" ") else ("", 1.0)
                words.append((so_far + piece.strip(), min(sure, odds)))
        return tuple(words)

    def listen(self, frames: Floats) -> Memory:
        x = self._convolved("encoder.conv1", frames, stride=1)
        x = self._convolved("encoder.conv2", x, stride=2)
        x += self._weights["encoder.embed_positions.weight"][: len(x)]
        for layer in range(LAYERS):
            block = f"encoder.layers.{layer}"
            normal = self._normal(f"{block}.self_attn_layer_norm", x)
            x += self._attend(f"{block}.self_attn", normal, *self._remember(f"{block}.self_attn", normal))
            x += self._digest(block, x)
        heard = self._normal("encoder.layer_norm", x)
        blocks = [f"decoder.layers.{layer}.encoder_attn" for layer in range(LAYERS)]
        return {block: self._remember(block, heard) for block in blocks}

    def odds(self, tokens: Sequence[int], place: int, memory: Memory) -> Floats:
        """Of each token that might come next. `tokens` start at `place`, and are added to `memory`."""
        return self._odds(self._states(tokens, place, memory)[-1])

    def _odds(self, states: Floats) -> Floats:
        return _softmax((self._weights["decoder.embed_tokens.weight"][: END + 1] @ states.T).T)

    def _states(self, tokens: Sequence[int], place: int, memory: Memory) -> Floats:
        embedding = self._weights["decoder.embed_tokens.weight"]
        x = embedding[list(tokens)] + self._weights["decoder.embed_positions.weight"][place : place + len(tokens)]
        ahead = np.triu(np.full((len(tokens), place + len(tokens)), -np.inf, np.float32), place + 1)
        for layer in range(LAYERS):
            block = f"decoder.layers.{layer}"
            own, heard = f"{block}.self_attn", f"{block}.encoder_attn"
            normal = self._normal(f"{own}_layer_norm", x)
            keys, values = self._remember(own, normal)
            if place:
                keys = np.concatenate([memory[own][0], keys], axis=1)
                values = np.concatenate([memory[own][1], values], axis=1)
            memory[own] = keys, values
            x += self._attend(own, normal, keys, values, ahead)
            x += self._attend(heard, self._normal(f"{heard}_layer_norm", x), *memory[heard])
            x += self._digest(block, x)
        return self._normal("decoder.layer_norm", x)

    def _linear(self, name: str, x: Floats) -> Floats:
        weight = self._weights[f"{name}.weight"]
        result: Floats = x @ weight.reshape(len(weight), -1).T + self._weights.get(f"{name}.bias", 0)
        return result

    def _convolved(self, name: str, x: Floats, stride: int) -> Floats:
        triples = sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return _gelu(self._linear(name, triples.reshape(len(triples), -1)))

    def _normal(self, name: str, x: Floats) -> Floats:
        centred = x - x.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
        normal: Floats = centred / spread * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return normal

    def _remember(self, name: str, x: Floats) -> tuple[Floats, Floats]:
        return _by_head(self._linear(f"{name}.k_proj", x)), _by_head(self._linear(f"{name}.v_proj", x))

    def _attend(self, name: str, x: Floats, keys: Floats, values: Floats, mask: Floats | float = 0.0) -> Floats:
        queries = _by_head(self._linear(f"{name}.q_proj", x)) * keys.shape[-1] ** -0.5
        found = _softmax(queries @ keys.swapaxes(1, 2) + mask) @ values
        return self._linear(f"{name}.out_proj", found.swapaxes(0, 1).reshape(x.shape))

    def _digest(self, block: str, x: Floats) -> Floats:
        normal = self._normal(f"{block}.final_layer_norm", x)
        return self._linear(f"{block}.fc2", _gelu(self._linear(f"{block}.fc1", normal)))
