"""A six-men guess in ordinary words, with its rows in any order."""

from collections.abc import Sequence
from itertools import groupby

from host.engine.six_men.hand import GRADES, ROWS, rows
from host.intent import UNCLEAR, UNHEARD, Meaning, Sense, answer

from ..understand import wordings
from ..understand.templates import holds, matches
from ..understand.words import AUXILIARIES, Words, each

_REST = "rest"
_OTHER_WORDS = {
    **dict.fromkeys(("y", "motive", "reason", "intention", "first"), "why"),
    **dict.fromkeys(("words", "wording", "second"), "what"),
    **dict.fromkeys(("tone", "third", "last"), "how"),
    **{"positive": "good", "nice": "good", "negative": "bad"},
    **dict.fromkeys(each("all every each everything rest other others remaining board triple"), _REST),
}
_LOOSE_WORDS = {**_OTHER_WORDS, "kind": "good", "flat": "neutral", "harsh": "bad", "nasty": "bad"}  # They need a check.
# These may stand anywhere in a guess, as may whatever stands around any answer.
_AROUND = f"""
    {wordings.BEFORE_AN_ANSWER}
    {wordings.AFTER_AN_ANSWER}
    (the|a|is|are|was|were|it|that|this|for|on|of|with|but|both|two|three|they|them|else|finally|plus|across|which)
    (row|rows|card|cards|one|ones|cube|cubes|fourth|equals|goes|in|except|apart|from|as|also|too|maybe|my|guess|answer)
    (i|i'll|i'd|i'm|i'm going to|i'm going|let's) [say|go|guess|guessing|saying|put|place|have|had|hold|held|got]
    (put|place|stack|stick|pop|double up|double down|extra|bonus|hedge|last cube)
    (go|going|say|no idea|not sure|i don't know|lock in|i bet|yaar|same|ditto|just|bit|very)
"""
_SUBJECTS = each("i it that this you we they")
_REMARKS = "((what|how) (a|an) (good|bad)|[oh] (good|nice) (one|question|point|call|choice)|all in good time)"
# These repeat the grade before, as in "why is good and so is what" or "why is good, what too".
_DITTO, _DITTO_AFTER_A_ROW = "(so is|as is|same for|same with)", "(too|as well|same|ditto)"
_GOES_ON = each("as is are")  # These words cancel a ditto, as in "what as well as how" or "what too is bad".
_PLACING = each("on put place stack hedge double tone motive words")  # Without one, a lone "what" is only a question.
_A_PLACE = "(on|in|to) [the] (why|what|how|motive|words|tone)"
_ABOUT_THE_CUBE = "[(why|what|how) [good|bad]] (is|does|can|should) (the|a|that) [fourth|extra|last] (cube|bonus)"
THE_CUBE = each("cube bonus fourth hedge")
_ORDINALS = each("first second third last")
_CORRECTIONS = each("mean sorry actually")
_ONLY_IN_A_QUESTION = each("that it so this")
EXAMPLES = """
    [the] (why|what|how) [is] (good|neutral|bad) [and] [the] (why|what|how)
    (good|neutral|bad) [for] (why|what|how)
    (why|what) and (what|how) [are] (good|neutral|bad)
    [put it] on the (why|what|how|motive|words|tone)
    (all|the rest|the rest are|the other two are) (good|neutral|bad)
    [i think|i'd say|um|okay] (good|neutral|bad) (good|neutral|bad) [and] (good|neutral|bad)
"""


def _asks(words: Words) -> bool:
    """Say whether the verb comes before its subject: "are they bad" is a question, and "they are bad" an answer."""
    threes = zip(("", *words), words, words[1:], strict=False)
    is_inverted = any(verb in AUXILIARIES and then in _SUBJECTS and one not in _SUBJECTS for one, verb, then in threes)
    return is_inverted or any(matches(_ABOUT_THE_CUBE, words))


def _ditto(terms: Sequence[str], words: Words, at: int) -> tuple[str, int] | None:
    """Return the grade that the words from `at` repeat, and where they end."""
    grades = [term for term in terms if term in GRADES]
    if not grades:
        return None
    # In "bad why, bad what too" the row already has its grade.
    wants_one = terms[-1] in ROWS and terms[0] in ROWS
    end = next((match.end for match in matches(_DITTO_AFTER_A_ROW if wants_one else _DITTO, words, at)), None)
    return (grades[-1], end) if end and _GOES_ON.isdisjoint(words[end : end + 1]) else None


def _terms(words: Words) -> list[str] | None:
    """List the rows and grades in the order said, or return None if any word is about something else."""
    terms: list[str] = []
    at = 0
    while at < len(words):
        term, end = _OTHER_WORDS.get(words[at], words[at]), at + 1
        spare = max((match.end for match in matches(_AROUND, words, at)), default=at)
        if words[at - 1 : end] in (("first", "two"), ("last", "two")):
            terms.append("what")
        elif ditto := _ditto(terms, words, at):
            grade, end = ditto
            terms.append(grade)
        elif words[at] in _CORRECTIONS and terms:
            return None
        elif term in (*ROWS, *GRADES, _REST) and spare <= end:
            is_said_already = term == _REST and (terms[-1:] == [_REST] or set(terms[-3:]) == set(ROWS))
            terms += [term] * (not is_said_already)  # "Why, what and how are all bad" needs no "all".
        elif spare > at:
            end = spare
        else:
            return None
        at = end
    return None if _asks(words) else terms


def _pairs(terms: Sequence[str]) -> list[tuple[str, str]] | None:
    """Pair each row with its grade, which may come before it or after."""
    twos = [sorted(terms[at : at + 2], key=GRADES.__contains__) for at in range(0, len(terms), 2)]
    if all(len(two) == 2 and two[0] not in GRADES and two[1] in GRADES for two in twos):
        return [(row, grade) for row, grade in twos]
    runs = [list(run) for _, run in groupby(terms, GRADES.__contains__)]
    named, grades = (runs[1::2], runs[::2]) if terms[0] in GRADES else (runs[::2], runs[1::2])
    if len(named) != len(grades) or any(len(run) > 1 for run in grades):
        return None
    if any(_REST in run and len(run) > 1 for run in named):  # "All but the why" grades only some of the rows.
        return None
    return [(row, grade) for run, (grade,) in zip(named, grades, strict=True) for row in run]


def _graded(terms: Sequence[str], known: dict[str, str]) -> dict[str, str] | None:
    gaps = [row for row in ROWS if row not in known]
    if set(terms) <= set(GRADES):
        meant = ROWS if len(terms) == len(ROWS) else gaps
        return known | dict(zip(meant, terms, strict=False)) if len(terms) <= len(meant) else None
    pairs = _pairs(terms)
    if pairs is None or len(dict(pairs)) < len(pairs):
        return None
    said = dict(pairs)
    rest = said.pop(_REST, None)
    if rest and not said and known:
        return None  # "All bad" and "the rest bad" differ here.
    return known | (dict.fromkeys(ROWS, rest) if rest else {}) | said


def guess(words: Words, so_far: str | None) -> Meaning | None:
    """Read a guess. In its value, ? stands for a row not yet heard."""
    terms = _terms(words)
    if not terms or set(GRADES).isdisjoint(terms) or (len(terms) < 3 and any(matches(_REMARKS, words))):
        return None
    known = {row: grade for row, grade in zip(ROWS, (so_far or "").split(), strict=False) if grade != UNHEARD}
    grades = _graded(terms, known)
    if grades is None:
        return UNCLEAR
    if len(terms) < 3 and _REST not in terms and not _ONLY_IN_A_QUESTION.isdisjoint(words) and not known:
        return None
    value = " ".join(grades.get(row, UNHEARD) for row in ROWS)
    return Meaning(Sense.CLEAR if len(grades) == len(ROWS) else Sense.UNFINISHED, answer(value))


def cube(words: Words, own: str | None) -> Meaning | None:
    """Read the fourth cube. A row alone, as in "put it on the tone", stacks it on the player's `own` guess."""
    terms = _terms(words)
    if own and terms and len(terms) == 1 and terms[0] in ROWS and "hedge" not in words and _PLACING.intersection(words):
        return Meaning(Sense.CLEAR, answer(f"{terms[0]} {rows(own)[terms[0]]}"))
    if not terms or set(GRADES).isdisjoint(terms):
        return UNCLEAR if terms and _PLACING.intersection(words) else None
    pairs = _pairs(terms)
    if not pairs or len(pairs) > 1 or _REST in terms:
        return UNCLEAR
    return Meaning(Sense.CLEAR, answer(" ".join(pairs[0])))


def without_strays(words: Words) -> Words:
    """Keep only the rows and the grades. A question keeps nothing."""
    pairs = zip(words, (*words[1:], ""), strict=True)
    terms = [_LOOSE_WORDS.get(word, word) for word, then in pairs if word not in _ORDINALS and then != "of"]
    kept = tuple(term for term in terms if term in (*ROWS, *GRADES))
    is_placed = holds(_A_PLACE, words)  # Otherwise a "what" with no grade is only a question.
    return () if _asks(words) else ("on",) * is_placed + kept


def part_within(words: Words) -> str:
    """Find three grades, or one row and its grade, in a sentence such as "change my tone to bad"."""
    terms = [_OTHER_WORDS.get(word, word) for word in words if word not in _ORDINALS]
    grades = [term for at, term in enumerate(terms) if term in GRADES and terms[:at][-1:] not in (["not"], ["from"])]
    named = [term for term in terms if term in ROWS]
    if THE_CUBE.intersection(words):
        return f"{named[0]} {grades[0]}" if len(grades) == len(named) == 1 else ""
    if len(grades) == len(ROWS) and named in ([], list(ROWS)):
        return " ".join(grades)
    if len(grades) == len(named) == 1:
        return " ".join(grades[0] if row in named else UNHEARD for row in ROWS)
    return ""
