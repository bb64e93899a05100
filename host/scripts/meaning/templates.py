"""Sentence templates: `(one|other)` is a choice, and `[one|other]` may be left out."""

import re
from functools import cache

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@cache
def expand(template: str) -> tuple[str, ...]:
    """Every sentence that the template stands for. A new line parts two templates."""
    lines = template.strip().splitlines()
    if len(lines) > 1:
        return tuple(dict.fromkeys(sentence for line in lines for sentence in _sentences(line)))
    return tuple(dict.fromkeys(_sentences(template)))


def _sentences(template: str) -> list[str]:
    group = _INNERMOST.search(template)
    if group is None:
        return [" ".join(template.split())]
    choices = group[1].split("|") if group[1] is not None else [*group[2].split("|"), ""]
    before, after = template[: group.start()], template[group.end() :]
    return [sentence for choice in choices for sentence in _sentences(before + choice + after)]
