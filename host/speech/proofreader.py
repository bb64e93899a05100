"""Checks what Whisper wrote against the speller, which has no expectations."""

import math

import numpy as np
from msgspec.structs import replace

from host import margins
from host.grammar import Sentences
from host.intent import Intent

from .protocol import Reading, Written
from .speller import ANYTHING, fits

_NEXT_TO_NONE = 1e-30  # odds, for a reading with more letters than the sound has room for


def reweighed(written: Written) -> Written:
    """The same readings and the same odds in all, with more of them for those that fit the sound."""
    if len(written) < 2 or not written[0].spelling:
        return written
    fit = fits(written[0].spelling, [reading.text for reading in written])
    odds = np.array([reading.odds for reading in written])
    weights = odds * np.exp(margins.SPELLERS_SAY * (fit - fit.max()))
    weights *= odds.sum() / (weights.sum() or 1.0)
    return [replace(reading, odds=float(weight)) for reading, weight in zip(written, weights, strict=True)]


def may_name_another(reading: Reading, sentences: Sentences) -> bool:
    """Whisper and the speller both lean toward the host's name, so it must beat "Kaplan" and its like by a long way."""
    text = reading.text.lower()
    if not reading.spelling or sentences.name not in text:
        return False
    texts = [text.replace(sentences.name, name) for name in (sentences.name, *sentences.like_names)]
    own, *others = fits(reading.spelling, texts).tolist()
    return bool(own - max(others) < margins.OVER_LIKE_NAMES)


def doubt_of_the_name(reading: Reading, odds: float, intent: Intent, sentences: Sentences) -> float | None:
    """How poorly the sound fits the one player whom the intent is about, beside the others and beside any name at all.

    Whisper picks a name from its list even if somebody else was named. `odds` are its own, for that intent.
    """
    found = sentences.name_in(reading.text, intent)
    if not (found and reading.spelling):
        return None
    names = [ANYTHING, *sentences.players]
    texts = [reading.text, *(found.before + name.replace("-", "") + found.after for name in names)]
    as_written, anyone, *each = fits(reading.spelling, texts).tolist()
    by_form = dict(zip(sentences.players, each, strict=True))
    own = max(as_written, *(by_form[form] for form in found.forms))
    rival = max((fit for form, fit in by_form.items() if form not in found.forms), default=-math.inf)
    lead = min(own - rival, margins.CLEAR_LEAD)
    return float(anyone - own - lead - margins.WHISPERS_SAY * math.log(odds or _NEXT_TO_NONE))
