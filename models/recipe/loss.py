"""Phone CTC, and a contest that sets each word against its near misses, scored as Vosk will score them."""

import random
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from host.scripts.understand.phrases import NEAR_MISSES

from .lexicon import Phones, spell
from .mixer import Batch
from .network import BLANK_PENALTY, OUTPUTS
from .words import CLOSEST, COMMANDS, GRADES, NEAR_EAST, NEAR_WEST, SIDES

NEAR = {"east": NEAR_EAST, "west": NEAR_WEST}
CONTEST_WEIGHT, MARGIN = 3.0, 1.0
SHARPNESS = 2.5  # Vosk scores a word's best path, where CTC sums them all. Sharpening brings the sum close to that.


def _costs(outputs: Tensor, spans: Sequence[tuple[int, int]], targets: Sequence[Phones]) -> Tensor:
    """Return the CTC cost for each span (first row, rows) of `outputs` and its target."""
    starts, lengths = torch.tensor(spans).T
    # A single gather is used because pad_sequence would copy the whole gradient once for every span.
    rows = (torch.arange(int(lengths.max()))[:, None] + starts).clamp(max=len(outputs) - 1)
    flat, sizes = torch.tensor([phone for each in targets for phone in each]), torch.tensor(list(map(len, targets)))
    return functional.ctc_loss(
        functional.embedding(rows, outputs), flat, lengths, sizes, reduction="none", zero_infinity=True
    )


def _rivals(text: str, rng: random.Random) -> list[str]:
    """Return the true words first, and then what they are most easily taken for."""
    if text in SIDES:
        return [text, SIDES[text == SIDES[0]], "", *dict.fromkeys([*CLOSEST[text], *rng.sample(NEAR[text], 2)])]
    if text.startswith("kipling ") and text.removeprefix("kipling ") in COMMANDS:
        return list(dict.fromkeys([text, *(f"kipling {other}" for other in rng.sample(COMMANDS, 6))]))
    if set(said := text.split()) <= set(GRADES) and len(said) > 1:
        at = rng.randrange(len(said))
        return list(dict.fromkeys(" ".join([*said[:at], word, *said[at + 1 :]]) for word in (said[at], *GRADES, "")))
    if text in ("yes", "no"):
        return [text, "", *SIDES, *NEAR_MISSES[text].split()]
    return [text, *SIDES, ""] if " " not in text else []


def loss(outputs: Tensor, batch: Batch, rng: random.Random) -> tuple[Tensor, float, float]:
    """Return the loss to minimise and, for the report, the CTC cost per phone and the share of contests lost."""
    phones = [example.phones for example in batch.examples]
    spans = list(zip(accumulate(batch.lengths, initial=0), batch.lengths, strict=False))
    plain, count = _costs(outputs, spans, phones).sum(), sum(map(len, phones))
    # The gradient of ctc_loss assumes normalised scores, but its error is the same for every rival and cancels.
    sharp = (outputs - BLANK_PENALTY * torch.eye(OUTPUTS)[0]) * SHARPNESS
    contests = [
        (span, rivals) for span, e in zip(spans, batch.examples, strict=True) if (rivals := _rivals(e.text, rng))
    ]
    if not contests:
        return plain / count, plain.item() / count, 0.0
    costs = _costs(
        sharp, [span for span, rivals in contests for _ in rivals], [spell(w) for _, rivals in contests for w in rivals]
    )
    table = (
        -pad_sequence(list(torch.split(costs, [len(rivals) for _, rivals in contests])), True, padding_value=1e4)
        / SHARPNESS
    )
    lost = (table.argmax(dim=1) > 0).float().mean().item()
    table[:, 0] -= MARGIN
    return (plain - CONTEST_WEIGHT * table.log_softmax(dim=1)[:, 0].sum()) / count, plain.item() / count, lost
