"""A factorised time-delay network that Kaldi can run as it is. It has an output every 30 ms and sees 210 ms ahead."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import BINS

WIDTH, NECK, OUTPUTS, SPLICE, STRIDE, BYPASS = 320, 128, 40, 3, 3, 0.8
# Each pair says how many output frames a block's two layers look back (negative) or ahead.
TAPS = [(-1, 1), (-1, 1), (-1, 1), (-2, 1), (-2, -1), (-2, 1), (-3, -1), (-3, 1), (-4, -2), (-4, -1)]
MEAN, SPREAD = 12.0, 4.0
BLANK_PENALTY = 1.0  # This is taken off the blank when decoding, or a word in noise would lose to silence.


def _shift(rows: Tensor, by: int) -> Tensor:
    """Shift the rows, so that row t of the result is row t + by."""
    return functional.pad(rows[by:], (0, 0, 0, by)) if by > 0 else functional.pad(rows[:by], (0, 0, -by, 0))


class Block(nn.Module):
    def __init__(self, taps: tuple[int, int]) -> None:
        super().__init__()
        self.taps, self.norm = taps, nn.BatchNorm1d(WIDTH, affine=False)
        self.down, self.up = nn.Linear(WIDTH, 2 * NECK, bias=False), nn.Linear(2 * NECK, WIDTH)

    def forward(self, rows: Tensor) -> Tensor:
        now, then = self.down(rows).chunk(2, dim=1)
        neck = now + _shift(then, self.taps[0])
        wide = self.up(torch.cat([neck, _shift(neck, self.taps[1])], dim=1)).relu_()
        return torch.add(self.norm(wide), rows, alpha=BYPASS)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.norm = nn.Linear(BINS * (2 * SPLICE + 1), WIDTH), nn.BatchNorm1d(WIDTH, affine=False)
        self.blocks, self.last = nn.ModuleList(map(Block, TAPS)), nn.Linear(WIDTH, OUTPUTS)

    def forward(self, frames: Tensor) -> Tensor:
        """Turn one long stream's log mel energies (frames by bins) into log probabilities (frames / 3 by outputs)."""
        frames = functional.pad((frames - MEAN) / SPREAD, (0, 0, SPLICE, SPLICE))
        rows = self.norm(self.first(frames.unfold(0, 2 * SPLICE + 1, STRIDE).transpose(1, 2).flatten(1)).relu_())
        for block in self.blocks:
            rows = block(rows)
        scores: Tensor = self.last(rows).float().log_softmax(dim=1)
        return scores
