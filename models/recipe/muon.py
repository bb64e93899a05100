"""The Muon optimiser (orthogonalised momentum). Torch's own always uses bfloat16, which is slow on many processors."""

from collections.abc import Sequence

import torch
from torch import Tensor


class Muon:
    """The weights must be matrices that all have one shape, or its transpose."""

    def __init__(self, weights: Sequence[Tensor]) -> None:
        self.weights = weights
        self.momentum = torch.zeros(len(weights), *sorted(weights[0].shape))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        wide = [len(weight) < weight.shape[1] for weight in self.weights]
        found = [weight.grad for weight in self.weights if weight.grad is not None]
        grads = torch.stack([grad if flat else grad.T for grad, flat in zip(found, wide, strict=True)])
        update = grads + 0.9 * self.momentum.mul_(0.9).add_(grads)
        update /= update.norm(dim=(1, 2), keepdim=True) + 1e-7
        for _ in range(4):
            gram = update @ update.mT
            update = torch.baddbmm(
                update, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445
            )
        for weight, change, flat in zip(self.weights, update, wide, strict=True):
            weight.mul_(1 - rate * 0.01).sub_(change if flat else change.T, alpha=rate)
