"""The recipe, from a tiny synthesised corpus to a model that libvosk loads."""

import json
import lzma
import random
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
import soundfile
import torch
import vosk

from host.scripts.understand import classifier
from host.speech.listen.keywords import KeywordClassifier
from host.speech.models.folders import BUILT_IN
from host.speech.vosk.model import Model
from host.speech.whisper.model import TUNING
from models.recipe import corpus, features, loss, splice, train, voices
from models.recipe.lexicon import spell
from models.recipe.network import BLANK_PENALTY

ROOT = Path(__file__).parents[2]
WEIGHTS = ROOT / "models/weights.pt"
SENTENCES = ["we went to see the best of the west at least", "he said it is easy to rest when we eat first and last"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    rng, source = random.Random(0), tmp_path_factory.mktemp("corpus")
    corpus.write(source, "librispeech", [("reader", text, voices.flite(rng, text)[1]) for text in SENTENCES * 2])
    hiss = np.random.default_rng(0).normal(0, 0.1, 32000)
    soundfile.write(source / "noise.flac", hiss, 16000)
    soundfile.write(source / "rir.flac", hiss * np.exp(-np.arange(32000) / 500), 16000)
    with open(source / "manifest.tsv", "a") as manifest:
        manifest.write("noise.flac\t\t\tnoise\nrir.flac\t\t\trir\n")
    return source


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Shared, as it is in use, so that the synthetic speech is made once."""
    return tmp_path_factory.mktemp("work")


def recipe(name, *arguments):
    subprocess.run([sys.executable, "-m", name, *arguments, "--synthetic=0.005"], cwd=ROOT, check=True)


def test_one_command_trains_exports_and_goes_on_from_its_checkpoint(source, work):
    trained = []
    for minutes in (0.05, 0.1):
        recipe("models.recipe", source, work, "--start", WEIGHTS, "--words=50", f"--minutes={minutes}")
        trained.append(train.load(work / "checkpoint.pt"))
    assert [done for _, done in trained] == pytest.approx([0.05, 0.1])
    last_layers = [network.last.weight for network in (train.load(WEIGHTS)[0], trained[0][0], trained[1][0])]
    assert len({float(weights.detach().sum()) for weights in last_layers}) == 3
    assert {"east", "west"} <= {clip.text for clip in corpus.read(work / "spliced")}
    assert Model(work / "model").knows("kipling")


def test_the_keyword_classifiers_recipe_gives_weights_that_the_host_can_use(source, work):
    recipe("models.recipe.keywords", source, work, "--minutes=0.03")
    hiss = np.random.default_rng(0).normal(0, 300, 16000).astype(np.int16)
    assert sum(KeywordClassifier(work / "keywords.npz").classify(hiss.tobytes())) == pytest.approx(1)


def test_the_sentence_recipe_changes_the_tuning_that_it_starts_from(source, work, whisper_folder):
    recipe("models.recipe.sentences", source, whisper_folder, work, "--start", TUNING, "--minutes=0.05")
    before, after = np.load(TUNING), np.load(work / TUNING.name)
    assert sorted(before) == sorted(after)
    assert 0 < max(abs(before[name] - after[name]).max() for name in before) < 0.05


def test_a_cut_is_labelled_with_the_words_that_it_holds(source):
    lengths = defaultdict(list)
    for _, text, samples in splice.cuts(corpus.read(source), "seed"):
        assert any(f" {text} " in f" {sentence} " for sentence in SENTENCES)
        lengths[len(text.split()) > 4].append(len(samples))
    assert np.mean(lengths[True]) > 2 * np.mean(lengths[False])


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """In its own process: pynini and libvosk each carry OpenFst, and together they can hang or crash."""
    folder = tmp_path_factory.mktemp("model")
    script = (
        "import sys; from pathlib import Path; from models.recipe import export, train;"
        "export.export(train.load(Path(sys.argv[1]))[0], Path(sys.argv[2]), common_words=50)"
    )
    subprocess.run([sys.executable, "-c", script, WEIGHTS, folder], cwd=ROOT, check=True)
    return folder


def test_the_built_in_model_is_these_weights(exported):
    for name in ("am/final.mdl", "conf/fbank.conf", "conf/model.conf"):
        built_in, made = (np.frombuffer((folder / name).read_bytes(), np.uint8) for folder in (BUILT_IN, exported))
        assert np.mean(built_in != made) < 0.001  # the last bit of a sum may differ between processors


def best_path(scores, phones):
    """Viterbi over the CTC paths of one word."""
    labels = [0, *(label for phone in phones for label in (phone, 0))]
    best = np.full(len(labels), -np.inf)
    best[0] = 0
    for row in scores:
        skip = np.where(np.array(labels) > 0, np.r_[-np.inf, -np.inf, best[:-2]], -np.inf)
        best = np.maximum.reduce([best, np.r_[-np.inf, best[:-1]], skip]) + row[labels]
    return best[-2:].max()


def test_libvosk_computes_the_trainers_features_and_outputs(exported, tmp_path):
    """Vosk shows neither, but a word's score is their sum along its best path, less a constant for the grammar."""
    conf = shutil.copytree(exported, tmp_path / "model") / "conf/fbank.conf"
    conf.write_text(conf.read_text().replace("dither=1", "dither=0"))
    vosk.SetLogLevel(-2)
    model, network, gaps, totals = vosk.Model(str(tmp_path / "model")), train.load(WEIGHTS)[0].eval(), [], []
    for seed in range(5):
        speech = np.pad(voices.espeak(["m3"])(random.Random(seed), "west")[1], 4000 + 1000 * seed)
        samples = (speech * 9000 + np.random.default_rng(seed).normal(0, 30 + 60 * seed, len(speech))).astype(np.int16)
        recogniser = vosk.KaldiRecognizer(model, 16000, '["west"]')
        recogniser.SetMaxAlternatives(1)
        recogniser.AcceptWaveform(samples[:3200].tobytes())
        recogniser.AcceptWaveform(samples[3200:].tobytes())
        frames = np.log(features.energies(samples))
        with torch.no_grad():  # Kaldi repeats the first and last frames
            scores = network(torch.from_numpy(np.pad(frames, ((150, 60), (0, 0)), "edge"))).numpy()
        scores = scores[50 : 50 + -(-len(frames) // 3)] - BLANK_PENALTY * np.eye(40)[0]
        totals.append(best_path(scores, spell("west")))
        gaps.append(json.loads(recogniser.FinalResult())["alternatives"][0]["confidence"] - totals[-1])
    assert np.ptp(gaps) < 0.1 < 5 < np.ptp(totals), (gaps, totals)


def test_the_contests_gradient_is_right_on_sharpened_scores():
    def contest(logits):
        return (-loss._costs(logits.log_softmax(1) * 2.5, [(0, 9)] * 3, [(1, 2), (), (3,)])).log_softmax(0)[0]

    torch.manual_seed(0)
    assert torch.autograd.gradcheck(contest, torch.randn(9, 5, dtype=torch.double, requires_grad=True))


def test_the_classifiers_recipe_gives_the_weights_that_ship(tmp_path):
    subprocess.run([sys.executable, "-m", "models.recipe.intents", tmp_path / "weights"], check=True)
    paths = (tmp_path / "weights", Path(classifier.__file__).with_name(classifier.WEIGHTS))
    made, shipped = (json.loads(lzma.decompress(path.read_bytes())) for path in paths)
    assert made.keys() == shipped.keys()
    for name, model in shipped.items():
        ours, theirs = made[name]["weights"], model["weights"]
        # Rounding differs between processors, and moves a weight a little.
        pairs = [(ours.get(feature, {}).get(label, 0), w) for feature in theirs for label, w in theirs[feature].items()]
        assert np.corrcoef(np.transpose(pairs))[0, 1] > 0.99
