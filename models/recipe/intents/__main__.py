"""Fits the intent classifier to this folder's sentences and the host's own tables, and writes its weights to OUT."""

import lzma
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
import msgspec
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from host.scripts.understand import classifier

from .examples import Example, examples

_INVERSE_PENALTY = 2.0
_SMALLEST = 0.03  # A smaller weight is left out of the file.


def fitted(given: Sequence[Example]) -> classifier.Model:
    found = [classifier.features(words) for _, words in given]
    counts = Counter(feature for features in found for feature in features)
    columns = DictVectorizer()
    rows = columns.fit_transform({feature: 1 for feature in features if counts[feature] > 1} for features in found)
    rows.indices, rows.indptr = rows.indices.astype("int32"), rows.indptr.astype("int32")
    model = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, max_iter=300)  # The feature ^ is the intercept.
    model.fit(rows, [label for label, _ in given])
    first = len(model.classes_) - len(model.coef_)  # With two labels, only the second has weights.
    weights = {
        feature: {number: round(w * classifier.SCALE) for number, w in enumerate(row, first) if abs(w) >= _SMALLEST}
        for feature, row in zip(columns.feature_names_, model.coef_.T.tolist(), strict=True)
    }
    return classifier.Model(model.classes_.tolist(), {feature: row for feature, row in weights.items() if row})


@click.command(help=__doc__)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(out: Path) -> None:
    models = {name: fitted(given) for name, given in examples(random.Random(0)).items()}
    out.write_bytes(lzma.compress(msgspec.json.encode(models)))
    for name, model in models.items():
        click.echo(f"{name}: {len(model.labels)} labels, {len(model.weights)} features")


if __name__ == "__main__":
    main()
