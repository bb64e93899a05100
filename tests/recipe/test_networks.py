"""The host's numpy networks against the recipe's own."""

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from benchmarks import wordings
from host.speech.devices.resample import pcm
from host.speech.listen import keywords
from host.speech.listen.keywords import KeywordClassifier
from host.speech.whisper.ctc import letter_probabilities
from host.speech.whisper.layers import features
from host.speech.whisper.model import END, TUNING, Whisper, published
from host.speech.whisper.shortlist import Shortlist
from models.recipe import corpus, shortlist
from models.recipe.keywords.network import Network, export
from models.recipe.lexicon import WORDS, plain, pronounce
from models.recipe.sentences.network import Tuned
from models.recipe.vocabulary import is_held_out

from ..sounds import scene
from ..test_keywords import VOICES, heard, said
from ..test_shortlist import SENTENCES, exactly, mean_error

PLAYERS = ("Priya", "Tom", "Kenji")


def test_numpy_computes_what_the_recipe_trained(whisper_folder):
    ours, frames = Whisper(whisper_folder), features(scene("Kipling, skip it", tail=0.4))
    tokens = ours.spelling.opening(PLAYERS) + ours.spelling.tokens("Kipling")
    theirs = Tuned(published(whisper_folder), torch.float32, TUNING)
    with torch.no_grad():
        scores = theirs.scores(theirs.states(torch.tensor(frames[None]), torch.tensor([tokens]))[0, -1])
    probabilities = ours.probabilities([tokens], 0, ours.listen(frames))[0]
    assert int(probabilities.argmax()) != END
    assert np.abs(probabilities - scores.softmax(0).numpy()).max() < 0.01


def test_numpy_spells_as_the_recipe_trained(whisper_folder):
    sound = pcm(scene("Kipling, skip it", tail=0.4))
    frames = features(np.frombuffer(sound, np.int16).astype(np.float32))
    theirs = Tuned(published(whisper_folder), torch.float32, TUNING)
    with torch.no_grad():
        expected = theirs.letters(theirs.listen(torch.tensor(frames[None])))[0].exp().numpy()
    layers = Whisper(whisper_folder).layers
    assert np.abs(letter_probabilities(layers.encoded(frames), layers) - expected).max() < 0.05


def test_numpy_computes_what_torch_does(tmp_path):
    sound = heard(said("east", VOICES[0]))
    samples = np.frombuffer(sound, np.int16)[-keywords.SAMPLES :].astype(np.float32)
    picture = torch.from_numpy(keywords.features(keywords.energies(samples)))[None]
    torch.manual_seed(0)
    network = Network()
    with torch.no_grad():
        for _ in range(30):  # gives the batch norms something to fold
            network(picture + torch.randn(4, *picture.shape[1:]))
        expected = network.eval()(picture)[0][0].log_softmax(0).numpy()
    export(network, tmp_path / "weights.npz")
    assert np.ptp(expected) > 0.5
    assert np.log(KeywordClassifier(tmp_path / "weights.npz").classify(sound)) == pytest.approx(expected, abs=0.02)


def test_held_out_near_misses_are_kept_from_training_however_they_are_written():
    near = {plain(text) for _, text in wordings.rows("held_out")["near"]}
    sounds = set(map(pronounce, near))
    homophones = [word for word in WORDS if word.isalpha() and word not in near and WORDS[word][0] in sounds]
    assert homophones
    assert all(is_held_out(f"{word.title()}!") for word in (*near, *homophones))
    assert not any(map(is_held_out, ("East.", "west", "least")))


def test_the_recipe_finds_such_directions(whisper_folder, tmp_path):
    exact = exactly(whisper_folder)
    takes = [("m3", text.lower(), scene(text, lead=0, tail=0)) for text in SENTENCES]
    corpus.write(tmp_path / "corpus", "common-voice", takes)
    arguments = [tmp_path / "corpus", whisper_folder, tmp_path / "out.npz", "--sentences", 12]
    result = CliRunner().invoke(shortlist.main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    assert mean_error(Shortlist(exact.embedding, END + 1, tmp_path / "out.npz"), exact) < 0.08
