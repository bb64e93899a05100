"""Text that users bring: names, cards and typed lines."""

import unicodedata

_JOINERS = "\u200c\u200d"  # invisible, but part of Persian spelling and of emoji


def clean(text: str) -> str:
    """One line that is safe to print or speak: no control, direction or private-use characters."""
    spaced = " ".join(text.split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Co", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def fold(text: str) -> str:
    """The form in which two spellings count as the same."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
