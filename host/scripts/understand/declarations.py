"""A show of hands in ordinary words: "everyone East except Tom", "two East, one West", "me and Josh went East".

The words become a row of terms, each written as one letter, and the row is cut into clauses in every way that fits.
If the readings differ, or a word had to be passed over, the declaration is unsure.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from host.intent import ANSWER, DECLARATION, OUTVOTED, UNHEARD, Intent, Meaning, Sense, Voter

from . import amounts, wordings
from . import declaration_words as tables
from .context import Context, other_side
from .slots import known_words
from .templates import Fields, Slots, holds, matches, past
from .words import AUXILIARIES, NEGATIONS, QUESTIONS, Words

_Who = str | Voter | None  # None is a name that was not made out.
_Votes = tuple[tuple[str | Voter, str], ...]

# Of two terms that fit as many words, the earlier is taken.
_TERMS = {
    "N": "{name}", "V": "{answer}", "M": tables.SPEAKER, "H": tables.REPORTER, "A": tables.ALL, "R": tables.THE_REST,
    "O": tables.ONLY, "L": tables.SO_MANY_MORE, "K": tables.COUNT, "E": tables.EACH, "T": tables.A_TIE,
    "X": tables.EXCEPT, "J": tables.JUST, "P": tables.THE_OTHER_WAY, "S": tables.TOO, "B": tables.SO_IS,
    "W": tables.THE_SAME_AS, "C": tables.CORRECTION, "Z": tables.RULED_OUT, "&": f"({'|'.join(tables.AND)})",
    " ": f"{tables.PADDING}{tables.ASIDES}",
}  # fmt: skip
_UNKNOWN = "U"
_WHO = "[NMn]+"  # Among the terms, n is a name and v is an answer that was not made out.
_CLAUSES = {
    "named": rf"{_WHO}[AJS]?VS?|[NM]v|X{_WHO}V|V{_WHO}S?|HV|{_WHO}(P|W({_WHO})?)V",
    "rest": r"[AR]+J?V[AR]?|V[AR]+",
    "only": rf"[OJ]{_WHO}V|{_WHO}OV|V[OJ]{_WHO}|OV{_WHO}|{_WHO}VO",
    "except": rf"([AR]+V|V[AR]+)X({_WHO}|K)V?|[AR]+X({_WHO}|K)V|X{_WHO}V?[AR]+V",
    "count": rf"KV({_WHO})?|VK({_WHO})?|KAV|KVV",
    "only a count": rf"[OJ]KV({_WHO})?",
    "so many more": rf"({_WHO})?LV|V({_WHO})?L",
    "score": r"KKV|VKK",
    "level": r"KK|K[AE]|T",
    "the same": rf"{_WHO}S|B{_WHO}",
    "the same as": rf"{_WHO}W({_WHO})?",
    "the rest too": r"[AR]S|B[AR]",
    "the other way": rf"{_WHO}[PO]",
    "in order": rf"NN{_WHO}VVV+",
    "nothing": r"H",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _CLAUSES.items()}
_MOST_COUNTED = 8
_MOST_TERMS = 24  # The ways to cut a longer row grow too fast.


class _Term(NamedTuple):
    letter: str
    fields: Fields
    words: Words = ()
    joined: bool = False  # "And" comes before it.


class _Clause(NamedTuple):
    kind: str
    terms: Sequence[_Term]

    @property
    def letters(self) -> str:
        return _letters(self.terms)

    @property
    def who(self) -> list[_Who]:
        own = {"M": Voter.SPEAKER, "H": Voter.SPEAKER}
        return [term.fields.get("player", own.get(term.letter)) for term in self.terms if term.letter in "NMHWn"]

    def each(self, field: str) -> list[str]:
        return [term.fields[field] for term in self.terms if field in term.fields]

    @property
    def counts(self) -> list[int]:
        return [term.fields.get("count", 2) for term in self.terms if term.letter in "KL"]


class _Impossible(Exception):
    """The clauses contradict each other."""


def _letters(terms: Sequence[_Term]) -> str:
    return "".join(term.letter for term in terms)


def _terms(words: Words, slots: Slots) -> list[_Term]:
    def count(start: int, end: int) -> Fields | None:
        said = words[start:end]
        found = 0 if said in (("nothing",), ("none",), ("nobody",)) else amounts.points(said)
        return {"count": found} if found is not None and found <= _MOST_COUNTED and said[0] != "a" else None

    terms: list[_Term] = []
    at, before, slots = 0, "", {**slots, "count": count}
    while at < len(words):
        fits = [(letter, match) for letter in _TERMS for match in matches(_TERMS[letter], words, at, slots)]
        if before == "&" and any(letter == "N" for letter, _ in fits):  # In "Cy and Will pass", Will is no verb.
            fits = [fit for fit in fits if fit[0] == "N"]
        letter, (end, fields, _) = max(fits, key=lambda fit: fit[1].end, default=(_UNKNOWN, (at + 1, {}, 0)))
        if before == "N" and words[at] == "it":  # "Sam, it's West" is said to Sam, and not of him.
            letter = _UNKNOWN
        if letter == before == _UNKNOWN:
            terms[-1] = terms[-1]._replace(words=terms[-1].words + words[at:end])
        elif letter not in "& ":
            terms.append(_Term(letter, fields, words[at:end], before == "&"))
        at, before = end, letter
    return terms


def _cuts(terms: Sequence[_Term], start: int = 0) -> Iterator[list[_Clause]]:
    letters = _letters(terms)
    if start == len(terms):
        yield []
    for end in range(len(terms), start, -1):
        for kind in (kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(letters, start, end)):
            yield from ([_Clause(kind, terms[start:end]), *rest] for rest in _cuts(terms, end))


class _Reading:
    """The votes that one way of cutting the terms declares."""

    def __init__(self, context: Context, corrects: bool) -> None:
        self._context, self._corrects = context, corrects
        self._named: dict[str | Voter, str] = {}
        self._totals: dict[str, int] = {}  # A total includes those who are named.
        self._unnamed: Counter[str] = Counter()
        self._unheard: Counter[str] = Counter()
        self._rest = self._implied_rest = self._last = ""

    def add(self, clause: _Clause) -> None:
        who, values, counts = clause.who, clause.each("value"), clause.counts
        value = values[0] if values else ""
        match clause.kind:
            case "named":
                self._name(who, value)
            case "rest":
                self._for_the_rest(value)
            case "only":
                self._name(who, value)
                self._implied_rest = self._opposite(value)
            case "except":
                value = self._except(clause)
            case "count" | "only a count":
                self._count(clause)
            case "so many more":
                self._name(who, value)
                self._unnamed[value] += counts[0]
            case "score":
                self._total(value, max(counts))
                self._total(self._opposite(value, needed=True), min(counts))
            case "level":
                self._level(counts)
            case "the same":
                self._name(who, value := self._last or self._opposite("", needed=True))
            case "the same as":
                model = clause.terms[clause.letters.index("W")].fields["player"]
                self._name([one for one in who if one != model], value := self._vote_of(model))
            case "the rest too":
                self._for_the_rest(self._last or self._opposite("", needed=True))
            case "the other way":
                self._name(who, value := self._opposite(self._last, needed=True))
            case "in order" if len(who) == len(values):
                for one, own in zip(who, values, strict=True):
                    self._name([one], own)
            case "in order":
                raise _Impossible
        self._last = value or self._last

    def votes(self) -> _Votes:
        unnamed = self._unnamed.copy()
        implied_rest = "" if unnamed[self._implied_rest] else self._implied_rest  # "The other two" are the rest.
        rest = self._rest or implied_rest
        for value, total in self._totals.items():
            unnamed[value] = total - list(self._named.values()).count(value)
        if any(count < 0 for count in unnamed.values()):
            raise _Impossible
        if self._unheard[""]:  # One player's answer is not known, so "the rest" and the counts cannot be placed.
            return tuple(self._named.items())
        if rest or unnamed.total():  # Otherwise the roll call will come to whoever was not made out.
            unnamed |= self._unheard
        counted = [(Voter.COUNTED, value) for value in unnamed.elements()]
        return (*self._named.items(), *counted, *([(Voter.REST, rest)] if rest else []))

    def _name(self, who: Sequence[_Who], value: str) -> None:
        for one in who:
            if one is None or not value:
                self._unheard[value] += 1
            elif self._named.setdefault(one, value) != value and not self._corrects:
                raise _Impossible
            else:
                self._named[one] = value

    def _vote_of(self, name: str) -> str:
        if not (value := self._named.get(name) or dict(self._context.cast).get(name)):
            raise _Impossible
        return value

    def _for_the_rest(self, value: str) -> None:
        if self._rest not in ("", value) and not self._corrects:
            raise _Impossible
        self._rest = value

    def _total(self, value: str, count: int) -> None:
        if self._totals.get(value, count) != count and not self._corrects:
            raise _Impossible
        self._totals[value] = count

    def _opposite(self, value: str, needed: bool = False) -> str:
        sides = self._context.sides
        if needed and value not in sides:
            raise _Impossible
        return other_side(value, sides) if value in sides else ""

    def _except(self, clause: _Clause) -> str:
        values = clause.each("value")
        rest, *own = values[::-1] if clause.letters.startswith("X") else values
        value = own[0] if own else self._opposite(rest, needed=True)
        if value == rest:
            raise _Impossible
        self._for_the_rest(rest)
        self._name(clause.who, value)
        self._unnamed[value] += sum(clause.counts)
        return value

    def _count(self, clause: _Clause) -> None:
        (count,), (value, *one_more) = clause.counts, clause.each("value")
        if len(clause.who) not in (0, count):
            raise _Impossible
        self._total(value, count)
        self._name(clause.who, value)
        for other in one_more:
            self._total(other, 1)
        if clause.kind == "only a count":
            self._implied_rest = self._opposite(value)

    def _level(self, counts: Sequence[int]) -> None:
        if len(set(counts)) > 1:
            raise _Impossible
        for side in self._context.sides if counts else ():
            self._total(side, counts[0])


def _adds_up(votes: _Votes, context: Context) -> bool:
    unnamed = [who for who, _ in votes if who in (Voter.COUNTED, Voter.SPEAKER)]
    free = set(context.due) - {who for who, _ in votes}
    return Voter.COUNTED not in unnamed or len(unnamed) == len(free) or Voter.REST in dict(votes)


def _readings(terms: Sequence[_Term], context: Context, corrects: bool = False) -> list[_Votes]:
    """List the different things that the terms could declare, the likeliest first."""
    found: dict[object, _Votes] = {}
    for clauses in sorted(_cuts(terms), key=_awkwardness):
        reading = _Reading(context, corrects)
        try:
            for clause in clauses:
                reading.add(clause)
            votes = reading.votes()
        except _Impossible:
            continue
        found.setdefault(frozenset(Counter(votes).items()), votes)
    readings = [votes for votes in found.values() if votes]
    return [votes for votes in readings if _adds_up(votes, context)] or readings


def _awkwardness(clauses: Sequence[_Clause]) -> tuple[int, int]:
    """Names that are joined by "and" are likelier to be in one clause."""
    ends = pairwise(clauses)
    parted = sum(one.letters[-1] in "NM" and other.letters[0] in "NM" and other.terms[0].joined for one, other in ends)
    return parted, len(clauses)


def _half_heard(terms: Sequence[_Term], context: Context) -> list[_Votes]:
    """Read one strange word as a name or an answer that was not made out, and keep the other clauses."""
    (at, *others), letters = [at for at, term in enumerate(terms) if term.letter == _UNKNOWN], _letters(terms)
    if others or len(terms[at].words) > 1 or terms[at].words[0] in known_words():
        return []
    is_joined = (terms[at].joined and letters[:at].endswith(("N", "M"))) or any(
        term.joined and term.letter in "NM" for term in terms[at + 1 : at + 2]
    )
    is_beside_a_name = "NU" in letters or "UN" in letters
    could_be = "v" + "n" * (is_joined or not is_beside_a_name)
    each = [[*terms[:at], _Term(letter, {}), *terms[at + 1 :]] for letter in could_be]
    return [votes for guess in each for votes in _readings(guess, context)]


def _loosely(terms: Sequence[_Term], context: Context) -> list[_Votes]:
    """Pass over strange words, let a correction replace what it corrects, and if need be drop one stray term."""
    kept: list[_Term] = []
    corrects = is_correcting = False
    for term in terms:
        if term.letter == "C":
            corrects = is_correcting = bool(kept)
        elif term.letter not in (_UNKNOWN, "Z"):
            if is_correcting and _letters(kept[-1:]) == term.letter and not term.joined:
                kept.pop()
            kept.append(term)
            is_correcting = False
    if _letters(kept).endswith("X") and holds(tables.WANTS_A_NAME, kept[-1].words):
        kept.append(_Term("n", {}))
    shorter = ([*kept[:at], *kept[at + 1 :]] for at in reversed(range(len(kept))))
    return next(filter(None, (_readings(each, context, corrects) for each in (kept, *shorter))), [])


def _is_talk(words: Words) -> bool:
    asides = [range(at, match.end) for at in range(len(words)) for match in matches(tables.ASIDES, words, at)]
    places = [at for at in range(len(words)) if not any(at in aside for aside in asides)]
    return any(any(matches(tables.TALK, words, at)) for at in places)


def _is_a_question(words: Words, slots: Slots) -> bool:
    """Even if Will is playing, "Will Cy vote East" may be one."""
    at = past(f"{wordings.HESITATIONS}{wordings.OBJECTIONS}", words)[-1]
    opens_one = not (AUXILIARIES | QUESTIONS).isdisjoint(words[at : at + 1])
    return opens_one and (not any(matches("{name}", words, at, slots)) or any(matches("{name}", words, at + 1, slots)))


def _may_be_a_remark(words: Words, votes: _Votes, context: Context) -> bool:
    """Unless hands are out, "the others went West" may be about the debate, or an earlier turn."""
    is_loose = len(votes) == 1 or Voter.SPEAKER in dict(votes)
    return is_loose and not context.hands_out and any(any(matches(tables.REPORTING, (word,))) for word in words)


def _may_join_either(terms: Sequence[_Term], words: Words, slots: Slots) -> bool:
    """In "I'm East with Di, and Tom is West", Di could belong to the side before or the one after."""
    if not re.search("V[NM]{2,}V", _letters(terms)):
        return False
    return any(any(matches(tables.SIDING_WITH, words, at, slots)) for at in range(len(words)))


def _overruled(words: Words, votes: _Votes, context: Context) -> _Votes:
    """Return the votes that "everyone" or "only" would change, among those that have been cast already."""
    rest, named = dict(votes).get(Voter.REST), dict(votes)
    if not rest or holds(tables.ONLY_THOSE_LEFT, words) or (context.typed and "all" in words):
        return ()
    return tuple((name, rest) for name, side in context.cast if side != rest and name not in named)


def _intent(votes: _Votes) -> Intent | None:
    """The speaker's vote alone is an answer from whoever was asked, and is read as one elsewhere."""
    (who, value), *others = votes
    if others or who in (Voter.REST, Voter.COUNTED):
        return Intent(DECLARATION, votes=votes)
    return Intent(ANSWER, who, value) if isinstance(who, str) else None


def _bare_result(terms: Sequence[_Term], context: Context) -> Meaning | None:
    """Read "five to two" or "unanimous", whose side the host will ask for, or "nobody went West"."""
    letters, counts = _letters(terms), sorted(_Clause("", terms).counts)
    votes: _Votes
    if letters == "KK" and counts[0] < counts[1]:
        votes = ((Voter.COUNTED, UNHEARD),) * counts[1] + ((Voter.COUNTED, OUTVOTED),) * counts[0]
        return Meaning(Sense.CLEAR, Intent(DECLARATION, votes=votes))
    if letters == "R" and holds(tables.UNANIMOUS, terms[0].words) and not context.cast:
        return Meaning(Sense.CLEAR, Intent(DECLARATION, votes=((Voter.REST, UNHEARD),)))
    if letters == "KV" and counts == [0] and (side := terms[1].fields["value"]) in context.sides:
        votes = ((Voter.REST, other_side(side, context.sides)),)  # It is unsure, as some may have abstained.
        return Meaning(Sense.UNSURE, Intent(DECLARATION, votes=(*_overruled((), votes, context), *votes)))
    return None


def fully_declared(words: Words, slots: Slots, context: Context) -> Intent | None:
    """Read a declaration that has one reading, and no word that is strange."""
    terms = _terms(words, slots)
    readings = [] if len(terms) > _MOST_TERMS or _is_a_question(words, slots) else _readings(terms, context)
    if len(readings) != 1 or _may_join_either(terms, words, slots):
        return None
    if _may_be_a_remark(words, readings[0], context) or _overruled(words, readings[0], context):
        return None
    return _intent(readings[0])


def declaration(words: Words, slots: Slots, context: Context, loosely: bool = False) -> Meaning | None:
    """Read a declaration in which every word is accounted for or, `loosely`, one that will have to be checked."""
    terms = _terms(words, slots)
    letters = _letters(terms)
    if not 0 < len(terms) <= _MOST_TERMS or _is_a_question(words, slots):
        return None
    if context.hands_out and (result := _bare_result(terms, context)):
        return result
    if loosely:
        is_denied = letters.count("V") < 2 and any(NEGATIONS.intersection(term.words) for term in terms[1:])
        readings = [] if is_denied or _is_talk(words) else _loosely(terms, context)
    elif len(words) == len(terms) == letters.count("V") > 2:  # Nothing says that the sides are in the order of seats.
        readings = [tuple((Voter.COUNTED, term.fields["value"]) for term in terms)]
    elif letters == "T" and len(context.due) % 2 == 0:
        readings = [tuple((Voter.COUNTED, side) for side in context.sides for _ in context.due[::2])]
    elif _UNKNOWN in letters:
        readings = _half_heard(terms, context)
    else:
        opening = re.match("C*(?![VC])|", letters)  # "No wait" may open one, but "no Wests" is part of it.
        readings = _readings(terms[opening.end() if opening else 0 :], context)
    if not readings:
        return None
    overruled = _overruled(words, readings[0], context)
    intent = _intent((*overruled, *readings[0]))
    is_doubtful = overruled or _may_join_either(terms, words, slots) or _may_be_a_remark(words, readings[0], context)
    is_sure = len(set(readings)) == 1 and not (loosely or is_doubtful)
    return Meaning(Sense.CLEAR if is_sure else Sense.UNSURE, intent) if intent else None
