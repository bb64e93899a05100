"""Real speakers' running speech, with the place of every phone."""

import random
from collections import defaultdict
from collections.abc import Sequence

from tqdm import tqdm

from .. import splice
from ..align import Aligned, align
from ..corpus import RATE, Clip

SECONDS_A_SPEAKER = 90
CHOIRS, LENDERS = 50, 400
LENT = "lent"  # not a speaker: words said alone, which lend their endings to everyone


def _first_seconds(clips: Sequence[Clip]) -> list[Aligned]:
    aligned: list[Aligned] = []
    for clip in clips:
        if sum(len(each.samples) for each in aligned) >= SECONDS_A_SPEAKER * RATE:
            break
        if (found := align(clip)) and found.sounds:
            aligned.append(found)
    return aligned


def speakers(clips: Sequence[Clip]) -> dict[str, list[Aligned]]:
    """For each speaker, the clips that are thickest with the sounds of East and West."""
    rng = random.Random("aligned")
    running = [clip for clip in clips if clip.source in (*splice.READERS, "common-voice")]
    by_speaker = defaultdict(list)
    for clip in sorted(running, key=splice._usefulness, reverse=True):
        name = clip.speaker if clip.source in splice.READERS else f"choir-{rng.randrange(CHOIRS)}"
        by_speaker[name].append(clip)
    found = {name: _first_seconds(own) for name, own in tqdm(by_speaker.items(), desc="align", mininterval=2)}
    alone = [clip for clip in clips if clip.source == "speech-commands" and clip.text in splice.SAID_ALONE]
    lenders = map(align, rng.sample(alone, min(LENDERS, len(alone))))
    found[LENT] = [each for each in lenders if each and each.sounds]
    return found
