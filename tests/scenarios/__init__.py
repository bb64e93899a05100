"""Scenarios for the listener, as tables. A line that starts with # names the group under it."""

import csv
from pathlib import Path
from types import SimpleNamespace


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    table = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t", restval="")
    return [SimpleNamespace(**row) for row in table]
