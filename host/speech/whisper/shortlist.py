"""Estimates the probabilities of Whisper's 50,000 tokens, since scoring them in full is most of the decoder's work.

All are scored roughly, from the few directions in which the decoder's states vary most, and the likeliest exactly.
The directions come from `models.recipe.shortlist`.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .layers import CACHED_ROWS, Floats, softmax, times

DIRECTIONS = Path(__file__).with_name("shortlist.npz")
_COMMONEST = 16 * CACHED_ROWS  # Tokens are numbered from the commonest, and this many are always scored exactly.
_LIKELIEST = 1024  # This many of the other tokens are scored exactly, for all the states together.
_UNDERRATED = 0.5  # A rough score lacks the spread of a true one, so the rest would add up to too little.


class Shortlist:
    def __init__(self, embedding: NDArray[np.floating], count: int, directions: Path = DIRECTIONS) -> None:
        """Only the first `count` tokens may be written."""
        self._embedding, self._count = embedding, count
        with np.load(directions) as stored:
            self._usual, self._down, up = (stored[name].astype(np.float32) for name in ("usual", "down", "up"))
        whole_pieces = embedding[: (count // CACHED_ROWS + 1) * CACHED_ROWS].astype(np.float32)
        self._commonest, self._narrow = whole_pieces[:_COMMONEST].copy(), whole_pieces @ up
        self._usual_scores = whole_pieces @ self._usual + np.float32(_UNDERRATED)

    def probabilities(self, states: Floats, expected: Sequence[int]) -> Floats:
        """Return a row for each state. The `expected` tokens, such as those of a rare name, are scored exactly too."""
        scores = times(self._narrow, (states - self._usual) @ self._down) + self._usual_scores
        scores = scores[:, : self._count]
        nearness = (scores - scores.max(axis=1, keepdims=True)).max(axis=0)
        likeliest = _COMMONEST + np.argpartition(nearness[_COMMONEST:], -_LIKELIEST)[-_LIKELIEST:]
        chosen = np.append(likeliest, np.array(expected, int))
        scores[:, chosen] = (self._embedding[chosen].astype(np.float32) @ states.T).T
        scores[:, :_COMMONEST] = times(self._commonest, states)
        return softmax(scores)
