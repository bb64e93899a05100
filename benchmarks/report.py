"""Counts, confidence intervals and the plot."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import stats

from host.replay import Taken

from .scenes import CONDITIONS, SIDES, Scene


class Result(NamedTuple):
    scene: Scene
    taken: list[Taken]
    seconds: float
    cpu: float

    @property
    def first(self) -> str | None:
        return self.taken[0].line if self.taken else None

    @property
    def right(self) -> bool:
        return self.first == self.scene.expect

    @property
    def wrong(self) -> bool:
        return self.first not in (None, self.scene.expect)

    @property
    def voted(self) -> bool:
        return self.first in SIDES


Results = Sequence[Result]


def _of(results: Results, kind: str, condition: str = "") -> Results:
    return [r for r in results if r.scene.kind == kind and condition in ("", r.scene.condition)]


def _share(kind: str, verdict: str, condition: str = "") -> Callable[[Results], str]:
    def cell(results: Results) -> str:
        if not (chosen := _of(results, kind, condition)):
            return ""
        count = sum(getattr(result, verdict) for result in chosen)
        low, high = stats.binomtest(count, len(chosen)).proportion_ci(method="wilson")
        return f"{count}/{len(chosen)}, {count / len(chosen):.0%} ({100 * low:.0f}-{100 * high:.0f})"

    return cell


def rate(count: int, seconds: float) -> str:
    hours = seconds / 3600
    low, high = (stats.chi2.ppf(0.025, 2 * count) if count else 0) / 2, stats.chi2.ppf(0.975, 2 * count + 2) / 2
    return f"{count} in {seconds / 60:.0f} min, {count / hours:.1f}/h ({low / hours:.1f}-{high / hours:.1f})"


def _in_talk(results: Results) -> str:
    talk = _of(results, "talk")
    return rate(sum(len(r.taken) for r in talk), sum(r.seconds for r in talk)) if talk else ""


def _delay(results: Results) -> str:
    delays = [r.taken[0].at - r.scene.end for r in _of(results, "vote") if r.right]
    return "{:.2f} s, {:.2f} s".format(*np.percentile(delays, [50, 95])) if delays and np.isfinite(delays).all() else ""


ROWS: dict[str, Callable[[Results], str]] = {
    **{f"East and West taken, `{condition}`": _share("vote", "right", condition) for condition in CONDITIONS},
    "East or West taken as another answer": _share("vote", "wrong"),
    "Near misses taken as a vote": _share("near", "voted"),
    "Other words taken as a vote": _share("other", "voted"),
    "Taken from talk and noise": _in_talk,
    "Delay: median, 95th percentile": _delay,
    "CPU, of one core": lambda results: f"{sum(r.cpu for r in results) / sum(r.seconds for r in results):.1%}",
    "Yes and no taken": _share("yes-no", "right"),
    "Yes and no taken wrongly": _share("yes-no", "wrong"),
    "Commands taken": _share("command", "right"),
    "Commands taken wrongly": _share("command", "wrong"),
    "Whole guesses right, `quiet`": _share("guess", "right"),
    "Whole guesses wrong, `quiet`": _share("guess", "wrong"),
    '"Um, East" and the like taken': _share("wrapped", "right"),
    '"Not East" taken as a vote': _share("refused", "voted"),
    '"West, no, East" left as West': _share("corrected", "wrong"),
}


def table(by_listener: Mapping[str, Results], voices: str) -> str:
    columns = {
        name: own for name, results in by_listener.items() if (own := [r for r in results if r.scene.voices == voices])
    }
    rows = [[voices.title(), *columns], ["---"] * (len(columns) + 1)]
    rows += [[label, *cells] for label, cell in ROWS.items() if any(cells := list(map(cell, columns.values())))]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plot(by_listener: Mapping[str, Results], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((9, 3.8), layout="constrained")
    for axes, voices in zip(figure.subplots(1, 2, sharex=True, sharey=True), ("people", "synthetic"), strict=True):
        for (name, results), marker in zip(by_listener.items(), "osD^v", strict=False):
            own = [result for result in results if result.scene.voices == voices]
            points, bars = [], []
            for verdicts in ([r.voted for r in _of(own, "near")], [not r.right for r in _of(own, "vote")]):
                interval = stats.binomtest(sum(verdicts), len(verdicts)).proportion_ci(method="wilson")
                points.append(share := 100 * sum(verdicts) / len(verdicts))
                bars.append([[max(0, share - 100 * interval.low)], [max(0, 100 * interval.high - share)]])
            axes.errorbar(
                points[0], points[1], xerr=bars[0], yerr=bars[1], marker=marker, label=name, capsize=3, linestyle=""
            )
        axes.set(title=voices.title(), xlabel="Near misses taken as a vote, %", ylabel="Votes missed, %")
        axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=100)
