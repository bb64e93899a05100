"""Trains the gist of a sentence."""

import csv
from collections.abc import Iterator
from pathlib import Path


def written() -> Iterator[tuple[str, str]]:
    """The label and text of each line in wordings.tsv."""
    with open(Path(__file__).with_name("wordings.tsv"), encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield row["label"], row["text"]
