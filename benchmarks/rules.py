"""The acceptance rules, tried in seconds on saved evidence. The folders are as for benchmarks.hearing.

The scenes are decoded once, into WORK. Delete that file after a change to anything but the rules. A question stays open
here after it is answered, so the figures can differ a little from those of benchmarks.hearing.
"""

import pickle
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import click
import soundfile

from host.replay import responses
from host.scripts.samples import sample_grammar
from host.speech.listen.accept import accept
from host.speech.listen.decision import Action, Decision
from host.speech.listen.evidence import Answered, Evidence
from host.speech.listen.gathering import suggestions, with_hypotheses
from host.speech.listen.question import SECOND_THOUGHTS, Question
from host.speech.listen.recogniser import Recogniser
from host.speech.listen.tape import Tape
from host.speech.models.folders import BUILT_IN
from host.speech.vosk.model import Model
from host.speech.vosk.recogniser import VoskRecogniser
from host.speech.whisper.recogniser import LocalWhisper

from . import hearing, listeners, report, wordings
from .report import Result
from .scenes import Scene


class Saved(NamedTuple):
    evidence: Evidence
    at: float
    recognising: float  # The recogniser took this many seconds.


class Decoded(NamedTuple):
    scene: Scene
    seconds: float
    by_listener: dict[str, list[Saved]]


@cache
def _parts(sentences: Path) -> tuple[Model, dict[str, Recogniser]]:
    model = Model(BUILT_IN)
    return model, {hearing.OURS: LocalWhisper(sentences), hearing.ALONE: VoskRecogniser(model)}


_grammar = cache(sample_grammar)


def _recognised(evidence: Evidence, recogniser: Recogniser, at: float) -> Saved:
    """What the screening rules ignore is not recognised, so a saved run cannot loosen those rules."""
    began, sentences, screened = time.process_time(), evidence.grammar.sentences, accept(evidence)
    if sentences and not (screened and screened.action is Action.IGNORE):
        hypotheses = recogniser.recognise(evidence.utterance.sound, sentences, suggestions(evidence, sentences))
        evidence = with_hypotheses(evidence, recogniser.name, hypotheses.result(), sentences)
    return Saved(replace(evidence, utterance=evidence.utterance._replace(sound=b"")), at, time.process_time() - began)


def decoded(sentences: Path, scene: Scene) -> Decoded:
    (model, recognisers), tape = _parts(sentences), Tape()
    question = Question(
        0, _grammar(scene.question, None, scene.players), model, tape, (), host_level=0.0, prompt_level=0.0
    )
    saved: dict[str, list[Saved]] = {name: [] for name in recognisers}
    for block in listeners.blocks(soundfile.read(scene.path, dtype="int16")[0].tobytes()):
        tape.add(block, listening=True)
        if evidence := question.evidence(block):
            for name, recogniser in recognisers.items():
                saved[name].append(_recognised(evidence, recogniser, tape.now))
    return Decoded(scene, tape.now, saved)


def decisions(saved: Sequence[Saved]) -> Iterator[tuple[Decision, float]]:
    answered, token = None, 0
    for evidence, at, recognising in saved:
        is_recent = answered and evidence.utterance.start < answered.end + SECOND_THOUGHTS
        evidence = replace(evidence, answered=answered if is_recent else None)
        screened = accept(replace(evidence, recogniser="", candidates=()))
        decision = screened or accept(evidence) or Decision(Action.IGNORE, "not_saved")
        token += decision.action is Action.TAKE
        yield decision._replace(token=token), at if screened else at + recognising
        if decision.action is Action.TAKE and decision.intent and decision.reason != "part_of_an_answer":
            said = evidence.utterance
            answered = Answered(decision.intent.own_answer, said.end, said.level, prompt_level=0.0)


def judged(everything: Sequence[Decoded]) -> dict[str, list[Result]]:
    return {
        name: [Result(each.scene, responses(decisions(each.by_listener[name])), each.seconds) for each in everything]
        for name in everything[0].by_listener
    }


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(wordings.PARTS), default="tuning", show_default=True)
@click.option("--debate-minutes", default=30, show_default=True)
def main(folders: tuple[Path, ...], part: str, debate_minutes: int) -> None:
    own = hearing.own_folder(folders, part, None)
    if not (path := own / f"evidence-{debate_minutes}.pickle").exists():
        scenes = hearing.all_scenes(folders, part, None, debate_minutes)
        with ProcessPoolExecutor() as pool:
            work = partial(decoded, hearing.sentence_model(folders[-1] / "whisper"))
            path.write_bytes(pickle.dumps([tuple(each) for each in pool.map(work, scenes, chunksize=8)]))
    results = judged([Decoded(*each) for each in pickle.loads(path.read_bytes())])
    click.echo(report.tables(results))
    for name, own_results in results.items():
        reasons = Counter(response.reason for result in own_results for response in result.responses)
        click.echo(f"Reasons, {name}: {', '.join(f'{reason} {count}' for reason, count in reasons.most_common())}")


if __name__ == "__main__":
    from benchmarks.rules import main as importable_main  # The saved classes must not belong to __main__.

    importable_main()
