"""A six-men guess in ordinary words, with its rows in any order."""

from collections.abc import Sequence
from itertools import groupby

from host.engine.six_men.hand import GRADES, ROWS
from host.grammar import Meaning, Sense

from .meaning.answers import around, asks
from .meaning.words import Words, after, each, phrases_of, without

_REST = "rest"
_OTHER_WORDS = {
    **dict.fromkeys(("y", "motive", "reason", "first"), "why"),
    **dict.fromkeys(("words", "second"), "what"),
    **dict.fromkeys(("tone", "third", "last"), "how"),
    **{"positive": "good", "nice": "good", "negative": "bad"},
    **dict.fromkeys(each("all every each everything rest other others remaining board triple"), _REST),
}
_AROUND = each("""
    the are was were both two three they them else then finally plus across rows row cards ones cube cubes equals goes
    in except apart which
""")
_IDIOMS = "(all right|thank you|no idea|not sure|i don't know|lock in|lock it in|final answer|every time|i bet|yaar)"
_REMARKS = "((what|how) (a|an) (good|bad)|[oh] (good|nice) (one|question|point|call|choice)|all in good time)"
# These repeat the grade before: "why is good and so is what", "why is good, what too".
_DITTO, _DITTO_AFTER_A_ROW = "(so is|as is|same for|same with)", "(too|as well|same|ditto)"
_GOES_ON = each("as is are")  # "what as well as how", "what too is bad"
_CORRECTIONS = each("mean sorry actually")
_ONLY_IN_A_QUESTION = each("that it so this")
EXAMPLES = """
    [the] (why|what|how) [is] (good|neutral|bad) [and] [the] (why|what|how)
    (good|neutral|bad) [for] (why|what|how)
    (why|what) and (what|how) [are] (good|neutral|bad)
    (all|the rest|the rest are|the other two are) (good|neutral|bad)
    [i think|i'd say|um|okay] (good|neutral|bad) (good|neutral|bad) [and] (good|neutral|bad)
"""


def _repeated(terms: Sequence[str], phrases: set[Words]) -> str | None:
    grades = [term for term in terms if term in GRADES]
    if not grades:
        return None
    # In "bad why, bad what too" the row already has its grade.
    wants_one = terms[-1] in ROWS and terms[0] in ROWS
    dittos = phrases_of(_DITTO_AFTER_A_ROW if wants_one else _DITTO)
    return None if phrases.isdisjoint(dittos) else grades[-1]


def _terms(words: Words) -> list[str] | None:
    """Rows and grades, in the order said. None if it is about something else."""
    terms: list[str] = []
    if asks(words):
        return None
    for earlier, word, following in zip(("", *words), words, (*words[1:], ""), strict=False):
        term = _OTHER_WORDS.get(word, word)
        if word == "two" and earlier in ("first", "last"):
            terms.append("what")
        elif following not in _GOES_ON and (grade := _repeated(terms, {(word,), (earlier, word)})):
            terms.append(grade)
        elif term == _REST and set(terms[-3:]) == set(ROWS):  # "why, what and how are all bad"
            continue
        elif term in (*ROWS, *GRADES, _REST):
            terms += [term] if term != _REST or terms[-1:] != [_REST] else []
        elif word not in around() | _AROUND or (word in _CORRECTIONS and terms):
            return None
    return terms


def _pairs(terms: Sequence[str]) -> list[tuple[str, str]] | None:
    """Each row with its grade, which may come before it or after."""
    twos = [sorted(terms[at : at + 2], key=GRADES.__contains__) for at in range(0, len(terms), 2)]
    if all(len(two) == 2 and two[0] not in GRADES and two[1] in GRADES for two in twos):
        return [(row, grade) for row, grade in twos]
    runs = [list(run) for _, run in groupby(terms, GRADES.__contains__)]
    rows, grades = (runs[1::2], runs[::2]) if terms[0] in GRADES else (runs[::2], runs[1::2])
    if len(rows) != len(grades) or any(len(run) > 1 for run in grades):
        return None
    if any(_REST in run and len(run) > 1 for run in rows):  # "all but the why"
        return None
    return [(row, grade) for run, (grade,) in zip(rows, grades, strict=True) for row in run]


def _graded(terms: Sequence[str], known: dict[str, str]) -> dict[str, str] | None:
    gaps = [row for row in ROWS if row not in known]
    if set(terms) <= set(GRADES):
        rows = ROWS if len(terms) == len(ROWS) else gaps
        return known | dict(zip(rows, terms, strict=False)) if len(terms) <= len(rows) else None
    pairs = _pairs(terms)
    if pairs is None or len(dict(pairs)) < len(pairs):
        return None
    said = dict(pairs)
    rest = said.pop(_REST, None)
    if rest and not said and known:
        return None  # "all bad" and "the rest bad" differ here
    return known | (dict.fromkeys(ROWS, rest) if rest else {}) | said


def _is_a_remark(words: Words, terms: Sequence[str]) -> bool:
    return len(terms) < 3 and after(words, phrases_of(_REMARKS)) != words


def guess(words: Words, so_far: str | None) -> Meaning:
    """In the line, ? stands for a row not yet heard."""
    terms = _terms(without(words, phrases_of(_IDIOMS)))
    if not terms or set(GRADES).isdisjoint(terms) or _is_a_remark(words, terms):
        return Meaning(Sense.CHATTER)
    known = {row: grade for row, grade in zip(ROWS, (so_far or "").split(), strict=False) if grade != "?"}
    grades = _graded(terms, known)
    if grades is None:
        return Meaning(Sense.UNCLEAR)
    line = " ".join(grades.get(row, "?") for row in ROWS)
    if len(terms) < 3 and _REST not in terms and not _ONLY_IN_A_QUESTION.isdisjoint(words) and not known:
        return Meaning(Sense.CHATTER)
    return Meaning(Sense.UNFINISHED if "?" in line else Sense.CLEAR, line)


def cube(words: Words) -> Meaning:
    terms = _terms(without(words, phrases_of(_IDIOMS)))
    if not terms or set(GRADES).isdisjoint(terms):
        return Meaning(Sense.CHATTER)
    pairs = _pairs(terms)
    if not pairs or len(pairs) > 1 or _REST in terms:
        return Meaning(Sense.UNCLEAR)
    return Meaning(Sense.CLEAR, " ".join(pairs[0]))
