"""A question's sentences, in the form that the listener asks for."""

import re
from collections.abc import Sequence

from msgspec import Struct

from host.grammar import NameIn
from host.intent import Intent, Meaning, Risk

from ..phrases import PASS_FOR_THE_WAKE
from . import commands, examples, listed, names, sentences
from .context import Context
from .wordings import WAKE
from .words import spans, words_of


class Reader(Struct, frozen=True):
    context: Context

    @property
    def name(self) -> str:
        return WAKE

    @property
    def like_names(self) -> Sequence[str]:
        return PASS_FOR_THE_WAKE

    @property
    def players(self) -> Sequence[str]:
        return [form for form, _ in self.context.names]

    def examples(self) -> Sequence[str]:
        return examples.expected(self.context)

    def meaning(self, text: str) -> Meaning:
        return sentences.meaning(text, self.context)

    def is_listed(self, text: str) -> bool:
        return sentences.meaning(text, self.context, only_listed=True).intent is not None

    def risk(self, intent: Intent) -> Risk:
        return commands.risk(intent)

    def name_in(self, text: str, intent: Intent) -> NameIn | None:
        if len(intent.players) != 1:
            return None
        pieces = re.findall(r"'s\b|[\w']+?(?='s\b|[^\w']|$)", text)
        said = {span: words_of(" ".join(pieces[slice(*span)])) for span in spans(pieces, names.LONGEST)}
        places = [span for span in said if names.by_spelling(said[span], dict(self.context.names)) in intent.players]
        places = places or [span for span in said if listed.player(said[span], self.context) in intent.players]
        if not places:
            return None
        start, end = places[0]
        before, after = (" ".join(part).replace(" 's", "'s") for part in (pieces[:start], pieces[end:]))
        forms = tuple(form for form, name in self.context.names if name in intent.players)
        return NameIn(f"{before} ", after if after.startswith("'s") else f" {after}", forms)
