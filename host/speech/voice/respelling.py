"""Respells text for a voice. Only what the voices say badly is put into words."""

import re
import unicodedata

from anyascii import anyascii

from host.text import clean

_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_NUMERAL = re.compile(r"\b(?P<before>\w+) (?P<numeral>(?=[IVXL])(XL|L?X{0,3})(IX|IV|V?I{0,3}))(?![\w'’-])")
_MONARCHS = """alexander alfonso benedict catherine charles constantine edward elizabeth francis frederick george henry
ivan james john leo louis mary napoleon nicholas paul peter philip pius ramesses richard wilhelm william""".split()
_COUNTED = ("war", "part", "act", "chapter", "volume", "episode")
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "₹": "rupee", "¥": "yen"}
_MONEY = re.compile(
    r"(?i)(?P<article>\b(?:an?|the) )?(?P<sign>[$£€₹¥]) ?(?P<amount>\d+(?:,\d{3})*(?:\.\d+(?= [mb]illion))?"
    r"(?: [mb]illion)?)(?:\.(?P<cents>\d\d))?\b(?P<noun>(?= \w))?"
)
_FRACTIONS = {"1/2": "a half", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter", "3/4": "three quarters"}
_FRACTION = re.compile(rf"(?P<whole>\d+ )?(?<![\d/])(?P<fraction>{'|'.join(_FRACTIONS)})(?![\d/])")
_SCALES = {"C": " Celsius", "F": " Fahrenheit", None: ""}


def _numeral(found: re.Match[str]) -> str:
    before, numeral = found["before"], found["numeral"]
    values = [_ROMAN[letter] for letter in numeral]
    number = sum(-value if value < later else value for value, later in zip(values, [*values[1:], 0], strict=True))
    if before.lower() in _MONARCHS:
        ending = "th" if number // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{before} the {number}{ending}"
    # "Malcolm X", "Size XL" and "an IV drip" hold no numbers.
    is_a_number = before.lower() in _COUNTED or (before.istitle() and len(numeral) > 1 and bool(numeral.strip("XL")))
    return f"{before} {number}" if is_a_number else found[0]


def _money(found: re.Match[str]) -> str:
    """Put money into words, which are "5 pounds" but "a 5 pound note"."""
    unit, cents = _CURRENCIES[found["sign"]], (found["cents"] or "").lstrip("0")
    is_singular = unit == "yen" or found["amount"] == "1" or (found["article"] and found["noun"] is not None)
    return f"{found['article'] or ''}{found['amount']} {unit}{'' if is_singular else 's'} {cents}".rstrip()


def _fraction(found: re.Match[str]) -> str:
    words = _FRACTIONS[found["fraction"]]
    return f"{found['whole']}and {words}" if found["whole"] else words.removeprefix("a ") if "half" in words else words


def _letters(character: str) -> str:
    if character.isascii() or "LATIN" in unicodedata.name(character, "") or unicodedata.category(character) == "Sc":
        return character
    return "" if unicodedata.category(character) in ("So", "Sk", "Me") else anyascii(character)  # An emoji is not said.


def sayable(text: str) -> str:
    """Remove markup and phoneme codes, and put other scripts into letters that a voice can say."""
    text = re.sub(r"[¼-¾⅐-⅞Ⅰ-Ⅻ℃℉]", lambda sign: f" {unicodedata.normalize('NFKC', sign[0])}", clean(text))
    text = re.sub(r" ?° ?(?:([CF])\b)?", lambda found: f" degrees{_SCALES[found[1]]} ", text)
    text = clean("".join(map(_letters, text)))
    text = _FRACTION.sub(_fraction, _MONEY.sub(_money, _NUMERAL.sub(_numeral, text)))
    text = re.sub(r"_{2,}|(?<!\w)_(?!\w)", " blank ", text)
    text = re.sub(r" ([,.?!:])", r"\1", clean(re.sub(r"[<>\[\]_*]", " ", text)))
    return text if any(character.isalnum() for character in text) else ""
