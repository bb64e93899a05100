"""What a voice is given to say."""

import io

import numpy as np
import pytest
import soundfile

from host.speech.devices.playback import decoded
from host.speech.voice.respelling import sayable

from .espeak import voice
from .table import Table


@pytest.mark.parametrize("card", ["Taking ____ on a picnic", "Taking _ on a picnic", "Taking___on a picnic"])
def test_a_gap_in_a_card_is_spoken(card):
    assert sayable(card) == "Taking blank on a picnic"


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("World War II", "World War 2"),
        ("World War I.", "World War 1."),
        ("Henry VIII", "Henry the 8th"),
        ("Elizabeth II", "Elizabeth the 2nd"),
        ("Rocky Ⅳ", "Rocky 4"),
        ("a £5 note", "a 5 pound note"),
        ("the $100 bill", "the 100 dollar bill"),
        ("finding €20", "finding 20 euros"),
        ("$2.50", "2 dollars 50"),
        ("winning $1.5 million", "winning 1.5 million dollars"),
        ("30°C.", "30 degrees Celsius."),
        ("a 90° turn", "a 90 degrees turn"),
        ("½ price", "half price"),
        ("1½ cups", "1 and a half cups"),
        ("3/4 full", "three quarters full"),
        ("Mia ❤️?", "Mia?"),
        ("pizza 🍕", "pizza"),
        *((same, same) for same in ("Malcolm X", "an IV drip", "Size XL", "24/7", "9/11", "Can I go?", "Ann has 20.")),
    ],
)
def test_numerals_money_degrees_fractions_and_emoji_are_said_as_people_say_them(text, spoken):
    assert sayable(text) == spoken


def test_a_name_of_emoji_alone_is_still_said():
    assert Table(players=["🦊", "Bo", "Cy"]).speech[1] == "fox face deals."


def test_no_markup_reaches_the_voice():
    assert sayable("<b>[[h@l'oU]]\x01 Zoë, 李明?") == "b h@l'oU Zoë, LiMing?"


def test_aiff_is_played_as_wav_is():
    samples, rate = soundfile.read(io.BytesIO(voice("East")), dtype="int16")
    soundfile.write(aiff := io.BytesIO(), samples, rate, format="AIFF")
    assert np.array_equal(decoded(aiff.getvalue(), 48000), decoded(voice("East"), 48000))
