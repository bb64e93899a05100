"""Very large letters, drawn with half blocks."""

import unicodedata
from functools import lru_cache

HEIGHT = 5
_FONT = {
    "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.", "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.", "E": "#### #... ###. #... ####", "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#", "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.", "K": "#..# #.#. ##.. #.#. #..#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#", "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...", "Q": ".##. #..# #..# #.#. .#.#", "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.", "T": "### .#. .#. .#. .#.", "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..", "W": "#...# #...# #.#.# ##.## #...#", "X": "#..# #..# .##. #..# #..#",
    "Y": "#.# #.# .#. .#. .#.", "Z": "#### ...# .##. #... ####", "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###", "3": "### ..# .## ..# ###", "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###", "6": "### #.. ### #.# ###", "7": "### ..# ..# .#. .#.", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###", " ": ".. .. .. .. ..", ":": ". # . # .", ".": ". . . . #", ",": ".. .. .. .# #.",
    "'": "# # . . .", "-": ".. .. ## .. ..", "!": "# # # . #", "?": "##. ..# .#. ... .#.",
    "&": ".#.. #.#. .#.. #.#. .#.#", "+": "... .#. ### .#. ...", "✓": "....# ....# #..#. .##.. ..#..",
}  # fmt: skip


def _width(line: str) -> int:
    return sum(_FONT[letter].index(" ") + 1 for letter in line) - 1


def _wrapped(words: list[str], width: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and _width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _drawn(lines: list[str], scale: int) -> list[str]:
    widest, pixels = max(map(_width, lines)), []
    for line in lines:
        for row in range(HEIGHT):
            dots = ".".join(_FONT[letter].split()[row] for letter in line).center(widest, ".")
            pixels += ["".join(dot * scale for dot in dots)] * scale
        pixels += ["." * widest * scale] * scale
    pixels = pixels[: len(pixels) - scale + 1]
    blocks = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
    return [
        "".join(blocks[a + b] for a, b in zip(*pair, strict=True))
        for pair in zip(pixels[::2], pixels[1::2], strict=False)
    ]


@lru_cache(256)
def large(text: str, width: int, height: int, most: int = 99) -> tuple[str, ...]:
    """Draw the text as large as will fit. Return no rows if it does not fit, or if the font lacks a letter."""
    bare = "".join(
        c for c in unicodedata.normalize("NFD", text.upper().replace("’", "'")) if not unicodedata.combining(c)
    )
    if not bare.strip() or not set(bare) <= _FONT.keys():
        return ()
    for scale in range(min(most, 2 * height // HEIGHT), 0, -1):
        lines = _wrapped(bare.split(), width // scale)
        if max(map(_width, lines)) * scale <= width and (len(lines) * (HEIGHT + 1) - 1) * scale <= 2 * height:
            return tuple(_drawn(lines, scale))
    return ()
