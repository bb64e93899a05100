"""Takes colour codes, HTML and Markdown out of a card, and leaves what only resembles them."""

import html
import re

from host.text import clean

_ESCAPES = re.compile(
    r"""
    (?:\x1b\[|\x9b) [0-?]* [@-~]                        # colours and cursor moves
    | \x1b\] [^\x07\x1b\n]* (?:\x07|\x1b\\)             # links and window titles
    | \x1b\(B                                           # part of tput's reset
    | (?:\\e|\\033|\\x1[bB]|\^\[) \[ [0-9;]* m          # colours spelled out
    """,
    re.VERBOSE,
)
# Tags are known by name, so that "<insert name>" stays.
_BREAKS = "blockquote|br|dd|div|dl|dt|h[1-6]|hr|li|ol|p|table|td|th|tr|ul"
_STYLES = "a|abbr|b|big|center|cite|code|color|del|em|font|i|img|ins|kbd|mark|s|small|span|strike|strong|sub|sup|tt|u"
_ATTRIBUTES = r"(?:(?: [\w-]+)*=[^<>]*| ?/)?"
_BREAK = re.compile(rf"</?(?:{_BREAKS}){_ATTRIBUTES}>", re.IGNORECASE)
_STYLE = re.compile(rf"</?(?:{_STYLES}){_ATTRIBUTES}>|<!--[^<>]*-->", re.IGNORECASE)
ENTITY = re.compile(r"&#?\w{1,32};")  # without its semicolon, "cut&copy" would turn into "cut©"

_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_WRAPPERS = (
    re.compile(r"\[(?P<text>[^\[\]]+)\]\((?:[^()]|\([^()]*\))*\)"),
    re.compile(r"\[\[(?P<text>[^\[\]]+)\]\]"),
    re.compile(r"(?<![\w`])`(?P<text>[^`]+)`(?!\w)"),
    re.compile(r"~~(?P<text>[^~]+)~~"),
    # Emphasis hugs whole words, so "M*A*S*H", "2 * 3 * 4" and blanks stay.
    re.compile(r"(?<![^\W_])(?<![*\\])(\*{1,3})(?! )(?P<text>[^*]+)(?<![ \\])\1(?![^\W_]|\*)"),
    re.compile(r"(?<![\w\\])(_{1,2})(?! )(?P<text>[^_]+)(?<![ \\])\1(?!\w)"),
    re.compile(r"(?<![\w*\\])\*\*(?! )(?P<text>[^*]+)(?<![ \\])\*\*(?![\w*])"),  # bold that held italics
    re.compile(r"\\(?P<text>[_*#|.!\[\]<>&-])"),
)
_LONGEST = 5000  # longer text is no card, whatever its markup
_SIGNS = re.compile(r"[<&\[`~*_\\]")


def without_escapes(text: str) -> str:
    return _ESCAPES.sub("", text)


def cell(text: str) -> str:
    """Safe to print. Colour codes go first, as `clean` would take only their first character."""
    return clean(without_escapes(text)) if text else ""


def plain(text: str) -> str:
    if len(text) > _LONGEST or not _SIGNS.search(text):
        return text
    text = _BREAK.sub(" ", text)
    text = _STYLE.sub("", text)
    text = _IMAGE.sub("", text)
    for wrapper in _WRAPPERS:
        text = wrapper.sub(r"\g<text>", text)
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return clean(text)
