"""Fits the intent classifier."""

import csv
from collections.abc import Iterator
from pathlib import Path


def written() -> Iterator[tuple[str, str]]:
    """Yield the label and text of each model-written line in this folder's tables."""
    for path in sorted(Path(__file__).parent.glob("*.tsv")):
        with open(path, encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                yield row["label"], row["text"]
