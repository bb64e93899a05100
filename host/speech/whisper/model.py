"""Whisper tiny.en in numpy, with this project's tuning added to its weights, and a beam search for hypotheses."""

import json
import math
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain, permutations
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from safetensors import SafetensorError, safe_open

from ..blocks import RATE
from ..listen.recogniser import Hypothesis
from ..models.folders import ModelError
from .ctc import letter_probabilities, misfits
from .layers import LAYERS, Floats, Layers, features
from .shortlist import Shortlist

Memory = dict[str, tuple[Floats, Floats]]  # It holds the keys and values of each attention block.
_Tokens = tuple[int, ...]

TUNING = Path(__file__).with_name("tuning.npz")
END, _PREVIOUS, _START, _NO_TIMES = 50256, 50360, 50257, 50362
_SPACE = "Ġ"  # The vocabulary writes a space as this character.
_TOKENS_A_SECOND = 9

# A wider search finds more of what was said, and takes longer.
_BEAM = 5
_WORTH_FOLLOWING = 0.015  # A draft needs this share of the best one's probability.
_HOPELESS = 0.008  # The search gives up below this probability. No true request has had under 0.04.
_FAVOUR = 12.0  # A draft with a player's name, or the first pass's words, is followed as if so many times likelier.
_CTC_WEIGHT = 0.2  # A higher weight trusts the CTC head over the decoder, which may repeat a word.


class _Vocabulary(Protocol):
    def probabilities(self, states: Floats, expected: Sequence[int]) -> Floats: ...


class _Draft(NamedTuple):
    tokens: _Tokens = ()
    probabilities: tuple[float, ...] = ()
    parent: int = 0  # This row of the memory holds all but the draft's last token.
    promise: float = 1.0  # This is the draft's probability, raised if the draft is expected.


class _Expected:
    """The names and Vosk's hypotheses. A draft that holds one is followed further, but is no likelier for it."""

    def __init__(self, names: Sequence[_Tokens], sentences: Sequence[_Tokens]) -> None:
        self.tokens = [token for tokens in (*names, *sentences) for token in tokens]
        self._parts = {name[:length] for name in names for length in range(1, len(name) + 1)}
        self._names, self._first_tokens = names, {part[0] for part in self._parts}
        self._openings = {sentence[:length] for sentence in sentences for length in range(1, len(sentence) + 1)}

    def after(self, tokens: _Tokens) -> set[int]:
        in_a_name = {part[-1] for part in self._parts if len(part) == 1 or tokens[1 - len(part) :] == part[:-1]}
        return in_a_name | {opening[-1] for opening in self._openings if opening[:-1] == tokens}

    def holds(self, tokens: _Tokens) -> bool:
        tails = [tokens[start:] for start, token in enumerate(tokens) if token in self._first_tokens]
        has_a_name = any(tail in self._parts or tail[: len(name)] == name for tail in tails for name in self._names)
        return has_a_name or tokens in self._openings


class Spelling:
    """Converts between ASCII text and tokens. It takes the longest piece first, as the tuning did."""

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
        """Return the decoder's prompt, which holds the players' names so that Whisper can spell them."""
        return [_PREVIOUS, *self.tokens(" ".join(f"{name}," for name in names))[:96], _START, _NO_TIMES]


def published(folder: Path) -> dict[str, Floats]:
    def one(name: str) -> Floats:
        # The file is reopened for each tensor, or all of it would stay in memory too.
        with safe_open(folder / "model.safetensors", "np") as file:
            weight: Floats = file.get_tensor(name)
        return weight

    with safe_open(folder / "model.safetensors", "np") as file:
        names = file.keys()
    return {name.removeprefix("model."): one(name) for name in names}


class Whisper:
    def __init__(self, folder: Path, tuning: Path = TUNING, vocabulary: _Vocabulary | None = None) -> None:
        try:
            self.spelling = Spelling(folder)
            weights = published(folder)
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"The sentence model in {folder} is damaged.") from error
        with np.load(tuning) as changes:
            for name, weight in weights.items():
                if name in changes:
                    weight += changes[name]
                elif f"{name}.up" in changes:
                    weight += changes[f"{name}.up"].astype(np.float32) @ changes[f"{name}.down"].astype(np.float32)
            weights |= {name: changes[name].astype(np.float32) for name in changes if name.startswith("ctc.")}
        # The published values fit in half the bytes exactly, and only a few rows are used at a time.
        self.layers, self._embedding = Layers(weights), weights.pop("decoder.embed_tokens.weight").astype(np.float16)
        self._vocabulary = vocabulary or Shortlist(self._embedding, END + 1)

    def transcribe(
        self, sound: bytes, players: Sequence[Sequence[str]], suggested: Sequence[str] = ()
    ) -> list[Hypothesis]:
        """Run a beam search, and return the likeliest hypothesis first."""
        samples = np.frombuffer(sound, np.int16).astype(np.float32)
        names = [name for spellings in players for name in spellings]
        expected = _Expected(
            [tuple(self.spelling.tokens(name)) for name in names],
            [(*self.spelling.tokens(text), END) for text in suggested],
        )
        heard = self.layers.encoded(features(samples))
        opening, memory = self.spelling.opening(names), self._remembered(heard)
        drafts, finished, fed = [_Draft()], list[_Draft](), [opening]
        for length in range(4 + _TOKENS_A_SECOND * len(samples) // RATE):
            probabilities = self.probabilities(fed, len(opening) + length - len(fed[0]), memory, expected.tokens)
            longer = nlargest(_BEAM, _longer(drafts, probabilities, expected), key=lambda draft: draft.promise)
            if max(math.prod(draft.probabilities) for draft in (*longer, *finished)) < _HOPELESS:
                return []
            least = _WORTH_FOLLOWING * max(draft.promise for draft in (longer[0], *finished))
            finished += [draft for draft in longer if draft.promise >= least and draft.tokens[-1] == END]
            drafts = [draft for draft in longer if draft.promise >= least and draft.tokens[-1] != END]
            if not drafts:
                break
            fed, rows = [[draft.tokens[-1]] for draft in drafts], [draft.parent for draft in drafts]
            memory |= {name: (kept[0][rows], kept[1][rows]) for name, kept in memory.items() if "self_attn" in name}
        return self._rescored(finished or drafts, letter_probabilities(heard, self.layers), players)

    def _rescored(
        self, drafts: Sequence[_Draft], letters: Floats, players: Sequence[Sequence[str]]
    ) -> list[Hypothesis]:
        """Share out the drafts' total probability again, in favour of those whose letters fit the sound."""
        texts = ["".join(self.spelling.text(token) for token in draft.tokens if token != END) for draft in drafts]
        spellings = [_respelt(text, players) for text in texts]
        of_spelling = misfits(letters, list(chain(*spellings)))
        misfit = np.array([min(of_spelling[each] for each in own) for own in spellings])
        own = np.array([math.prod(draft.probabilities) for draft in drafts])
        weights = own * np.exp(-_CTC_WEIGHT * (misfit - misfit.min()))
        found = map(_hypothesis, texts, (weights * own.sum() / weights.sum()).tolist(), misfit.tolist())
        return sorted(found, key=lambda hypothesis: hypothesis.probability, reverse=True)

    def listen(self, frames: Floats) -> Memory:
        return self._remembered(self.layers.encoded(frames))

    def _remembered(self, heard: Floats) -> Memory:
        blocks = [f"decoder.layers.{layer}.encoder_attn" for layer in range(LAYERS)]
        return {block: self.layers.remember(block, heard) for block in blocks}

    def probabilities(
        self, tokens: Sequence[Sequence[int]], place: int, memory: Memory, expected: Sequence[int] = ()
    ) -> Floats:
        """Return the next token's probabilities for each row. The rows start at `place`, and are added to `memory`."""
        layers, count = self.layers, len(tokens[0])
        x = self._embedding[np.array(tokens)] + layers.weights["decoder.embed_positions.weight"][place : place + count]
        ahead = np.triu(np.full((count, place + count), -np.inf, np.float32), place + 1)
        for layer in range(LAYERS):
            block = f"decoder.layers.{layer}"
            own, heard = f"{block}.self_attn", f"{block}.encoder_attn"
            normalised = layers.layer_norm(f"{own}_layer_norm", x)
            keys, values = layers.remember(own, normalised)
            if place:
                keys = np.concatenate([memory[own][0], keys], axis=2)
                values = np.concatenate([memory[own][1], values], axis=2)
            memory[own] = keys, values
            x += layers.attend(own, normalised, keys, values, ahead)
            x += layers.attend(heard, layers.layer_norm(f"{heard}_layer_norm", x), *memory[heard])
            x += layers.feed_forward(block, x)
        return self._vocabulary.probabilities(layers.layer_norm("decoder.layer_norm", x[:, -1]), [END, *expected])


def _respelt(text: str, players: Sequence[Sequence[str]]) -> list[str]:
    """Whisper writes "Niamh" where the letters that fit the sound are "Neev"."""
    return [
        text,
        *(text.replace(own, other) for forms in players for own, other in permutations(forms, 2) if own in text),
    ]


def _hypothesis(text: str, probability: float, misfit: float) -> Hypothesis:
    words = text.replace(",", " ").split()
    confidence = probability ** (1 / (len(words) + 1))  # The end counts as a word.
    return Hypothesis(" ".join(words), probability, confidence, "," in text, misfit)


def _longer(drafts: Sequence[_Draft], probabilities: Floats, expected: _Expected) -> Iterator[_Draft]:
    """Yield each draft extended by each token that is likely or expected."""
    for row, (draft, own) in enumerate(zip(drafts, probabilities, strict=True)):
        likely = np.flatnonzero(own >= own.max() * _WORTH_FOLLOWING)
        for token in {*likely[np.argsort(own[likely])[-_BEAM:]].tolist(), *expected.after(draft.tokens)}:
            tokens, each = (*draft.tokens, token), (*draft.probabilities, own.item(token))
            yield _Draft(tokens, each, row, math.prod(each) * (_FAVOUR if expected.holds(tokens) else 1))
