"""Text that users bring: names, cards and typed lines."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii

_JOINERS = "\u200c\u200d"  # These are invisible, but are part of Persian spelling and of emoji.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # These count as letters or symbols, and show nothing.


def clean(text: str) -> str:
    """Return one line that is safe to print or speak, with no control, direction or private-use characters."""
    spaced = " ".join(text.split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Co", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def fold(text: str) -> str:
    """Return the form in which two spellings count as the same."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


@lru_cache(1024)
def name_key(name: str) -> str:
    """Return a key that ignores case, accents, punctuation and emoji. It is empty if nothing would show.

    A name of emoji alone is known by its emoji.
    """
    shown = [each for each in fold(name) if each not in _BLANKS]
    letters, is_accentable = "", True
    for each in unicodedata.normalize("NFD", "".join(shown)):
        script = unicodedata.name(each, "").partition(" ")[0]
        if each.isalnum():
            is_accentable = script in ("LATIN", "GREEK", "DIGIT")
            letters += anyascii(each) if script == "LATIN" else each
        elif unicodedata.category(each) in ("Mn", "Mc") and not is_accentable and script != "VARIATION":
            letters += each  # In other scripts a mark may be a whole vowel.
    return letters or "".join(
        each for each in shown if unicodedata.category(each) in ("So", "Sk") and not each.isascii()
    )
