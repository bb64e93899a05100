"""Whole sentences, by the real listener with Whisper and without it."""

import json
import signal
from concurrent.futures import Future
from contextlib import closing

import numpy as np
import psutil
import pytest
import soundfile
from msgspec.structs import replace

from host.intent import Intent, Meaning, Sense
from host.replay import answers
from host.scripts.samples import sample_grammar
from host.speech.dictation import Dictation
from host.speech.encoder import features
from host.speech.evidence import Cut, Evidence
from host.speech.levels import Levels
from host.speech.listener import Listener, Model
from host.speech.models import BUILT_IN
from host.speech.outcomes import Heard, Missed, TakenBack
from host.speech.protocol import Reading, Ready, ScribeIn, Write, Wrote
from host.speech.resample import pcm
from host.speech.scribe import LocalScribe, RemoteScribe
from host.speech.speller import LETTERS
from host.speech.stand_in import StandIn
from host.speech.transcriber import Word
from host.speech.utterance import Speech
from host.speech.whisper import END, TUNING, Whisper, published

from .intents import line_of, meant
from .process import Host, eventually, run
from .table import Table
from .test_listener import blocks, scene

pytestmark = pytest.mark.slow
PLAYERS = ("Priya", "Tom", "Kenji")
PLAY = ("play", "--players", "Priya,Tom,Kenji", "--first", "Priya", "--seed", 1, "--rate", 260)
TALK = ["That is a very odd thing to say", 1.2]


@pytest.fixture(scope="module")
def model():
    return Model(BUILT_IN)


@pytest.fixture(scope="module")
def whisper(whisper_folder):
    return LocalScribe(whisper_folder)


@pytest.fixture(params=["whisper", "vosk"])
def scribe(request):
    return request.getfixturevalue("whisper") if request.param == "whisper" else None


def heard(model, scribe, question, *parts):
    return [taken.line for taken in answers(model, question, blocks(scene(*parts)), scribe, PLAYERS)]


def listen(listener, question, sound):
    """Its outcomes, and the seconds at which it showed that it had heard its name."""
    listener.open(7, sample_grammar(question))
    outcomes, named = [], []
    for block in blocks(sound):
        outcomes += listener.feed(block)
        named += [listener.now] * listener.named
    return outcomes, named


@pytest.mark.parametrize(
    ("question", "parts", "line"),
    [
        ("debate", ["OK Kipling, let's vote"], "vote"),
        ("debate", ["Kipling, what's the card?"], "repeat"),
        ("debate", ["Hey Kipling", 2.8, "what's the score?"], "scores"),
        ("vote", ["Kipling, take that back please"], "undo"),
        ("vote", ["East, of course"], "east"),
        ("vote", ["I'd go West"], "west"),
        ("vote", ["No idea, pass"], "abstain"),
    ],
    ids=str,
)
def test_ordinary_wordings(model, scribe, question, parts, line):
    assert heard(model, scribe, question, *parts) == [line]


@pytest.mark.parametrize(
    ("question", "words", "line"),
    [
        ("guess", "The why is bad, how good, what neutral", "bad neutral good"),
        ("vote", "East, obviously", "east"),
        ("vote", "Priya says East", "Priya east"),
        ("debate", "Kipling, Kenji is back", "join Kenji"),
        ("debate", "Kipling, could we have a little longer on this one?", "more"),
    ],
)
def test_wordings_that_need_whisper(model, whisper, question, words, line):
    assert heard(model, whisper, question, words) == [line]


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("vote", ["Not East"]),
        ("vote", ["Why West?"]),
        ("vote", ["I don't think it's East"]),
        ("vote", ["East", 0.35, "no way"]),
        ("vote", ["West", 0.2, "or East?"]),
        ("debate", ["Keeping score is your job"]),
        ("debate", ["Can we call the vote?"]),
        ("debate", ["Stop giggling, and help"]),
        ("debate", ["Kipling wrote the rules"]),
        ("debate", ["Kipling", 5.0, "let's vote"]),
    ],
    ids=str,
)
def test_nothing_is_taken(model, scribe, question, parts):
    assert heard(model, scribe, question, *parts) == []


@pytest.mark.parametrize(("word", "side"), [("Best", "west"), ("Eat", "east")])
def test_a_near_miss_names_the_side_that_it_is_near(model, scribe, word, side):
    assert listen(Listener(model, scribe), "vote", scene(word))[0] == [Missed(7, "unclear", meant(side))]


@pytest.mark.parametrize("words", ["Kipling paused it last time", "Kipling would have loved this game"])
def test_talk_about_the_author_is_no_request(model, whisper, words):
    assert heard(model, whisper, "debate", words) == []


@pytest.mark.parametrize(("words", "lines"), [("I will vote for West", ["west"]), ("Oliver votes West", [])])
def test_without_whisper_a_new_wording_must_be_the_speakers_own_vote(model, words, lines):
    assert heard(model, None, "vote", words) == lines


class Pieced:
    """Vosk's second pass, which writes these words for any sound, and the second opinion, which agrees."""

    def __init__(self, text, least):
        words = text.split()
        confidences = [1.0] * (len(words) - 1) + [least]
        self.written = [Word(word, at, at + 0.5, confidences[at], 0.0) for at, word in enumerate(words)]

    def words(self, *_):
        return self.written

    def expects(self, *_):
        return False

    def bears_out(self, *_):
        return True


def pieced_together(model, question, text, least=1.0, amid_talk=False):
    grammar, vosk = sample_grammar(question), Pieced(text, least)
    cut = Cut(b"", 5.0, 7.0, [], None, "kipling" in text, 0.0, amid_talk)
    return StandIn(grammar.sentences, model.phrasebook(grammar), vosk, vosk).meaning(cut)


@pytest.mark.parametrize(
    ("text", "least", "amid_talk", "meaning"),
    [
        ("kipling we are going round in circles", 1.0, False, Meaning(Sense.UNSURE, meant("vote"))),
        ("kipling call the vote", 0.5, True, Meaning(Sense.CLEAR, meant("vote"))),
        ("kipling am i still last", 1.0, False, Meaning(Sense.UNSURE, meant("scores"))),
        ("kipling am i still last", 0.5, True, Meaning(Sense.CHATTER)),
        ("hey kipling [unk] a sandwich [unk]", 0.3, False, Meaning(Sense.BAFFLING)),
    ],
    ids=["new", "listed", "harmless", "in doubt amid talk", "hailed"],
)
def test_without_whisper_a_new_wording_is_only_checked(model, text, least, amid_talk, meaning):
    assert pieced_together(model, "debate", text, least, amid_talk) == meaning


@pytest.mark.parametrize(
    ("text", "line"), [("i think abstain", "abstain"), ("no vote for me", "abstain"), ("to abstain", "")]
)
def test_without_whisper_what_is_left_of_who_abstained_is_no_vote(model, text, line):
    assert line_of(pieced_together(model, "vote", text)) == line


def as_vosk_wrote(model, question, written, first_pass, players=()):
    """With Vosk's real lists of sentences and words. `written` has words as text:confidence:seconds, or as text."""
    grammar, vosk, words = sample_grammar(question, None, players), Pieced("", 1.0), []
    vosk.expects, vosk.knows_everyone = model.scribe.expects, model.scribe.knows_everyone
    for at, word in enumerate(written.split()):
        text, confidence, seconds = word.split(":") if ":" in word else (word, 1.0, 0.4)
        words.append(Word(text, 2 * at, 2 * at + float(seconds), float(confidence), 0.0))
    vosk.written = words
    cut = Cut(b"", 5.0, 7.0, first_pass.split(), None, "kipling" in written, 0.0)
    return StandIn(grammar.sentences, model.phrasebook(grammar), vosk, vosk).meaning(cut)


@pytest.mark.parametrize(
    ("written", "first_pass", "third", "sense"),
    [
        ("bo goes west", "vote west", "Tom", Sense.CLEAR),
        ("bo:0.7:0.3 goes west", "vote west", "Tom", Sense.UNSURE),
        ("bo:0.7:0.3 says west", "bo says west", "Tom", Sense.CLEAR),
        ("bo goes west", "vote west", "Bohuzh", Sense.UNSURE),
        ("bo goes west", "bo [unk] west", "Bohuzh", Sense.CLEAR),
    ],
    ids=["sure", "in doubt", "both passes agree", "a name is unknown", "heard twice"],
)
def test_without_whisper_a_name_that_may_be_another_word_is_checked(model, written, first_pass, third, sense):
    assert as_vosk_wrote(model, "vote", written, first_pass, ("Ann", "Bo", third)) == Meaning(sense, meant("Bo west"))


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("kipling the totals", "scores"),
        ("kipling the totals:1:1.5", ""),
        ("kipling i missed it on please", "repeat"),
        ("kipling i:0.6:0.1 missed:0.6:0.2 it:0.6:0.1 on please", ""),
    ],
)
def test_without_whisper_no_request_is_stretched_over_a_remark(model, written, line):
    assert line_of(as_vosk_wrote(model, "debate", written, "kipling")) == line


def test_without_whisper_a_sentence_with_a_player_in_it_is_no_plain_request(model):
    assert line_of(as_vosk_wrote(model, "debate", "hey kipling score again", "kipling")) == "scores"
    assert line_of(as_vosk_wrote(model, "debate", "hey kipling ann score again", "kipling")) == ""


@pytest.mark.parametrize(
    ("first_pass", "line"), [("neutral what good why good how", ""), ("neutral [unk] how", "neutral neutral good")]
)
def test_without_whisper_a_guess_is_dropped_if_the_first_pass_heard_another(model, first_pass, line):
    assert line_of(as_vosk_wrote(model, "guess", "neutral what the why good how", first_pass)) == line


def test_without_whisper_a_vote_for_a_name_like_the_hosts_is_not_the_speakers(model):
    assert line_of(as_vosk_wrote(model, "vote", "kipling kipling down as east", "kipling east")) == ""


@pytest.mark.parametrize("words", ["I'm not going West", "They both went West", "Who's on East?"])
def test_a_mention_is_not_bent_into_a_vote(model, scribe, words):
    assert list(answers(model, "vote", blocks(scene(words)), scribe)) == []


def test_a_name_is_heard_by_its_usual_sound(model, whisper):
    taken = answers(model, "vote", blocks(scene("Neev says East")), whisper, ("Niamh", "Tom", "Kenji"))
    assert [each.line for each in taken] == ["Niamh east"]


class Scripted:
    """A scribe that gives the same readings of any sound."""

    ready = True

    def __init__(self, *readings):
        self.readings = list(readings)

    def write(self, *_):
        written = Future()
        written.set_result(self.readings)
        return written


def reading(text, odds=0.9, name=1.0, addressed=True):
    return Reading(tuple((word, name if word == "Kipling" else 1.0) for word in text.split()), odds, addressed)


@pytest.mark.parametrize(
    ("readings", "outcomes"),
    [
        ([reading("Kipling let's vote")], [Heard(7, meant("vote"))]),
        ([reading("Kipling let's vote", addressed=False)], []),
        ([reading("Kipling let's vote", 0.8, name=0.85)], [Missed(7, "unsure", meant("vote"))]),
        ([reading("Kipling what's the score", 0.8, name=0.85)], [Heard(7, meant("scores"))]),
        ([reading("Kipling what's the score", 0.5, name=0.5)], []),
        ([reading("Kipling wrote the rules", 0.4, addressed=False), reading("Kipling what are the rules", 0.3)], []),
    ],
    ids=["plain", "no comma", "a doubtful name asks", "or tells", "another name", "talk is likelier"],
)
def test_a_request_in_a_debate_must_be_plainly_for_the_host(model, readings, outcomes):
    assert listen(Listener(model, Scripted(*readings)), "debate", scene("Kipling, let's vote"))[0] == outcomes


def test_two_spellings_of_the_hosts_name_count_together(model):
    scribe = Scripted(reading("no Kipling that's wrong", 0.6, name=0.6), reading("no Kipling that's wrong", 0.38, 0.4))
    assert listen(Listener(model, scribe), "debate", scene("No, Kipling, that's wrong"))[0] == [Heard(7, meant("undo"))]


@pytest.mark.parametrize(
    ("text", "odds", "rival", "outcome"),
    [
        ("Kipling how is the clock looking", 0.3, 0.0, Heard(7, meant("time"))),
        ("Kipling how is the clock looking", 0.3, 0.1, Missed(7, "unsure", meant("time"))),
        ("Kipling this card is putting us to sleep", 0.3, 0.0, Missed(7, "unsure", meant("skip"))),
        ("Kipling we could really do with a bit longer", 0.3, 0.0, Missed(7, "unsure", Intent("longer"))),
    ],
    ids=["it tells", "it may be something else", "it changes the game", "it moves the clock"],
)
def test_a_faint_request_with_no_other_reading_gets_more_than_an_apology(model, text, odds, rival, outcome):
    scribe = Scripted(reading(text, odds), reading("Kipling can you make me a sandwich", rival))
    assert listen(Listener(model, scribe), "debate", scene("Kipling, be so good"))[0] == [outcome]


@pytest.mark.parametrize(
    ("said", "outcomes"), [("Call the vote, Kipling", [Missed(7, "unsure", meant("vote"))]), ("I adore Kipling", [])]
)
def test_a_call_for_the_vote_that_runs_into_the_name_is_checked_if_vosk_heard_it_too(model, said, outcomes):
    scribe = Scripted(reading("call the vote Kipling", addressed=False))
    assert listen(Listener(model, scribe), "debate", scene(said))[0] == outcomes


@pytest.mark.parametrize(
    ("readings", "outcome"),
    [
        ([reading("Bo votes west", 0.6)], Heard(7, meant("Bo west"))),
        ([reading("Bo votes west", 0.15)], Missed(7, "unsure", meant("Bo west"))),
        ([reading("Bo votes west", 0.5), reading("who votes west", 0.3)], Missed(7, "unsure", meant("Bo west"))),
        ([reading("um west", 0.5), reading("Ann west", 0.35)], Missed(7, "unclear")),
    ],
    ids=["plain", "faint", "or a question", "or somebody else's vote"],
)
def test_a_name_that_whisper_may_have_imagined_is_not_acted_on(model, readings, outcome):
    assert listen(Listener(model, Scripted(*readings)), "vote", scene("Tom votes West"))[0] == [outcome]


class Misled:
    """The real speller, beside a decoder that is sure of these words."""

    ready = True

    def __init__(self, whisper, *readings):
        self.whisper, self.readings = whisper, readings

    def write(self, sound, *_):
        spelling = self.whisper.write(sound, (), ()).result()[0].spelling
        return Scripted(*(replace(each, spelling=spelling) for each in self.readings)).write()


@pytest.mark.parametrize(
    ("said", "written", "lines"),
    [
        ("Priya says West", reading("Priya says west"), ["Priya west"]),
        ("Priya says West", reading("Priya says west", 0.1), ["Priya west"]),
        ("Priya says West", reading("Kenji says west"), []),
        ("Barbara says West", reading("Kenji says west"), []),
    ],
    ids=["agreed", "faint, but it fits", "another player", "nobody who is playing"],
)
def test_a_name_must_fit_the_sound(model, whisper, said, written, lines):
    assert heard(model, Misled(whisper, written), "vote", said) == lines


def test_a_faint_new_wording_about_a_player_is_not_saved_by_the_name(model, whisper):
    scribe = Misled(whisper, reading("Kipling pop Tom a note there", 0.02))
    assert heard(model, scribe, "debate", "Kipling, pop Tom a note there") == []


@pytest.mark.parametrize(
    ("talk", "outcome"), [([], Heard(7, meant("vote"))), (TALK, Missed(7, "unsure", meant("vote")))]
)
def test_amid_talk_a_faint_request_that_changes_the_game_is_checked(model, talk, outcome):
    class Faint(Scripted):
        def write(self, sound, names, suggested):
            self.readings = [reading("Kipling call the vote" if suggested else "odd", 0.4)]
            return super().write()

    assert listen(Listener(model, Faint()), "debate", scene(*talk, "Kipling, call the vote"))[0] == [outcome]


@pytest.mark.parametrize("stranger", ["Barbara", "Gregory", "Melissa", "Jonathan"])
def test_somebody_who_is_not_playing_is_taken_for_no_player(model, whisper, stranger):
    assert heard(model, whisper, "debate", f"Kipling, {stranger} is leaving") == []


@pytest.mark.parametrize(("name", "lines"), [("Kipling", ["scores"]), ("Kaplan", []), ("Chaplin", [])])
def test_a_name_like_the_hosts_is_not_the_hosts(model, whisper, name, lines):
    scribe = Misled(whisper, reading("Kipling what's the score"))
    assert heard(model, scribe, "debate", f"{name}, what's the score?") == lines


@pytest.mark.parametrize(
    ("text", "breath", "amid_talk", "is_talk"),
    [
        ("kipling skip the last one", 0.0, True, True),
        ("kipling skip the last one", 0.15, True, False),
        ("kipling skip the last one", 0.0, False, False),
        ("hey kipling skip the last one", 0.0, True, False),
        ("kipling skip this card", 0.0, True, False),
    ],
    ids=["runs on", "after a breath", "in a lull", "greeted", "listed"],
)
def test_amid_talk_a_new_wording_needs_a_breath_after_the_name(model, text, breath, amid_talk, is_talk):
    grammar = sample_grammar("debate")
    evidence = Evidence(grammar.sentences, model.phrasebook(grammar), None)
    cut = Cut(b"", 5.0, 7.0, [], None, True, 0.0, amid_talk, breath)
    assert evidence.runs_straight_on(cut, text.split()) == is_talk


@pytest.mark.parametrize("talk", [[], TALK], ids=["in a lull", "after talk"])
def test_a_new_wording_is_checked_after_a_pause_for_the_name(model, whisper, talk):
    sound = scene(*talk, "Kipling", 1.5, "This card is putting us to sleep")
    assert listen(Listener(model, whisper), "debate", sound)[0] == [Missed(7, "unsure", meant("skip"))]


@pytest.mark.parametrize(
    ("question", "words", "may_wait"),
    [("debate", TALK[0], True), ("vote", TALK[0], True), ("vote", "East", False), ("debate", "Kipling, pause", True)],
)
def test_sound_may_come_late_but_never_just_before_a_decision(model, whisper, question, words, may_wait):
    listener, unhurried = Listener(model, whisper), []
    listener.open(7, sample_grammar(question))
    for block in blocks(scene(words)):
        if listener.feed(block):
            assert not any(unhurried[-6:])
        unhurried.append(listener.unhurried)
    assert any(unhurried) == may_wait


@pytest.mark.parametrize(
    ("before", "written", "is_taken"),
    [
        ([], "er Kipling call the vote", True),
        (TALK, "Kipling call the vote", True),
        (TALK, "er Kipling call the vote", False),
    ],
    ids=["alone", "after talk", "after talk, with half a word"],
)
def test_amid_talk_a_request_must_be_heard_from_its_start(model, before, written, is_taken):
    class Faithful(Scripted):
        def write(self, sound, names, suggested):
            self.readings = [reading(written if any("Kipling" in text for text in suggested) else "odd")]
            return super().write()

    outcomes, _ = listen(Listener(model, Faithful()), "debate", scene(*before, "Kipling, call the vote"))
    assert outcomes == [Heard(7, meant("vote"))] * is_taken


@pytest.mark.parametrize(
    ("amid_talk", "seconds", "is_a_part"), [(True, 0.4, True), (True, 0.9, False), (False, 0.4, False)]
)
def test_amid_talk_a_scrap_of_speech_is_no_request(model, amid_talk, seconds, is_a_part):
    grammar = sample_grammar("debate")
    evidence = Evidence(grammar.sentences, model.phrasebook(grammar), None)
    cut = Cut(b"", 5.0, 5.0 + seconds, ["kipling", "skip"], None, True, 0.0, amid_talk)
    assert evidence.may_be_part_of_a_remark(cut, cut.first_pass) == is_a_part


@pytest.mark.parametrize(("odds", "lines"), [(0.3, []), (0.8, ["east"])])
def test_a_side_that_vosk_did_not_hear_must_be_plain_to_whisper(model, odds, lines):
    assert heard(model, Scripted(reading("it's east probably", odds)), "vote", "Nothing at all") == lines


@pytest.mark.parametrize(
    ("said", "rival", "lines"),
    [
        ("West for me", "worst for me", ["west"]),
        ("West for me", "east for me", []),
        ("West is wrong", "worst for me", []),
    ],
    ids=["both find it", "the other side is likelier", "Vosk does not"],
)
def test_a_vote_that_whisper_doubts_is_taken_if_vosk_finds_it_too(model, said, rival, lines):
    assert heard(model, Scripted(reading(rival, 0.3), reading("west for me", 0.1)), "vote", said) == lines


def test_a_long_guess_is_heard_in_a_lull_after_chatter(model, whisper):
    chatter = ["Does anybody want another drink?", 1.5, "There is one in the kitchen", 1.5, "I will fetch it", 4.0]
    guess = "I think the why is bad, the how is good, and the what is neutral"
    assert heard(model, whisper, "guess", *chatter, guess) == ["bad neutral good"]


def test_a_lone_abstain_is_checked_by_whisper(model, whisper):
    assert heard(model, whisper, "vote", "Abstain") == ["abstain"]
    assert heard(model, Scripted(reading("lobster")), "vote", "Abstain") == []


def test_whisper_gives_up_on_what_it_cannot_make_out(whisper_folder):
    backwards = scene("The committee postponed its quarterly inspection of the aqueduct", tail=0.4)[::-1]
    assert Whisper(whisper_folder).write(pcm(backwards), PLAYERS) == [Reading((), 0.0)]


def test_a_guess_with_one_row_in_doubt_is_asked_for_again(model):
    scribe = Scripted(reading("how good why good what bad", 0.5), reading("how neutral why good what bad", 0.2))
    sound = scene("Well, how is neutral I think, why good, what bad")
    assert listen(Listener(model, scribe), "guess", sound)[0] == [Missed(7, "unclear")]


def test_whisper_gives_its_likeliest_reading_first(whisper_folder):
    readings = Whisper(whisper_folder).write(pcm(scene("Kipling, Kenji is back", tail=0.4)), PLAYERS)
    odds = [each.odds for each in readings]
    assert (readings[0].text, readings[0].addressed) == ("Kipling Kenji is back", True)
    assert odds == sorted(odds, reverse=True)
    assert sum(odds) <= 1


@pytest.mark.parametrize(("murmur", "is_over"), [(1.0, True), (3.0, False)])
def test_soft_last_words_are_waited_for(murmur, is_over):
    hiss = np.random.default_rng(0).normal(0, 0.002, 16000).astype(np.float32)
    levels = Levels()
    for block in blocks(np.concatenate([hiss, 30 * hiss, murmur * hiss[:9600]])):
        levels.add(block, undisturbed=True)
    assert Speech(levels, 0.0).is_over == is_over


def test_it_shows_that_it_heard_its_name_until_it_gives_up(model, scribe):
    ends = len(scene("Kipling", tail=0.0)) / 16000
    outcomes, named = listen(Listener(model, scribe), "debate", scene("Kipling", tail=5.0))
    assert outcomes == [Missed(7, "unfollowed")]
    assert named[0] < ends + 0.4
    assert ends + 3 < named[-1] < ends + 4


def test_addressed_and_not_understood(model, whisper):
    sound = scene("Hey Kipling, can you make me a sandwich?")
    assert listen(Listener(model, whisper), "debate", sound)[0] == [Missed(7, "baffling")]


@pytest.mark.parametrize("words", ["Ha ha ha ha!", "Does anybody want another drink?"])
def test_chatter_is_no_missed_answer(model, scribe, words):
    assert listen(Listener(model, scribe), "vote", scene(words))[0] == []


def test_two_answers_at_once_are_a_miss(model, scribe):
    east, west = scene("East", tail=4.0), scene("West", name="en-gb+f2", lead=0.7, tail=4.0)
    assert listen(Listener(model, scribe), "vote", east[:64000] + west[:64000])[0] == [Missed(7, "both")]


@pytest.mark.parametrize(("prompt", "taken_back"), [(0.02, True), (1.0, False)])
def test_the_rest_of_a_sentence_takes_a_word_back_unless_it_may_be_the_hosts_echo(model, whisper, prompt, taken_back):
    listener = Listener(model, whisper)
    for block in blocks(prompt * scene("Bo?", tail=0.05)):
        listener.feed(block)
    outcomes, _ = listen(listener, "vote", scene("East", 0.45, "No way, that is silly"))
    assert outcomes == [Heard(7, meant("east")), *[TakenBack(7)] * taken_back]


@pytest.mark.parametrize("word", ["East", "West"])
def test_the_end_of_the_prompt_is_no_second_voice(model, word):
    prompt, lag = scene("Bo?", lead=1.0, tail=0, name="en-us"), int(0.18 * 16000)
    listener = Listener(model)
    for block in blocks(prompt[:-lag]):
        listener.feed(block)
    outcomes, _ = listen(listener, "vote", np.concatenate([prompt[-lag:], scene(word, lead=0.1)]))
    assert outcomes == [Heard(7, meant(word.lower()))]


@pytest.mark.parametrize("words", ["Kenji?", "West. Kelly?", "Say Kipling"])
def test_the_end_of_the_prompt_is_not_shown_as_the_hosts_name(model, words):
    prompt, lag = scene(words, tail=0), int(0.17 * 16000)
    listener = Listener(model)
    for block in blocks(prompt[:-lag]):
        listener.feed(block)
    assert listen(listener, "vote", np.concatenate([prompt[-lag:], scene()])) == ([], [])


def test_a_clear_word_waits_for_no_scribe(model):
    scribe = RemoteScribe(lambda order: pytest.fail("the scribe was asked"))
    scribe.handle(ScribeIn(True))
    assert listen(Listener(model, scribe), "vote", scene("West"))[0] == [Heard(7, meant("west"))]


@pytest.mark.parametrize("dies", [True, False], ids=["dies", "hangs"])
def test_vosk_stands_in_for_a_scribe_that_never_answers(model, dies):
    orders = []

    def send(order):
        orders.append(order)
        if dies:
            scribe.handle(ScribeIn(False))

    scribe = RemoteScribe(send)
    scribe.handle(ScribeIn(True))
    listener = Listener(model, scribe)
    assert listen(listener, "debate", scene("Kipling, let's vote", tail=4.0))[0] == [Heard(7, meant("vote"))]
    scribe.handle(Wrote(orders[0].serial, [Reading((("Kipling", 1.0), ("undo", 1.0)), 1.0)]))
    assert listen(listener, "debate", scene())[0] == []


def test_hear_takes_players_and_goes_on_with_a_damaged_model(tmp_path, with_sentences):
    for name, words in (("named.wav", "Priya says East"), ("word.wav", "West")):
        soundfile.write(tmp_path / name, scene(words), 16000)
    result = run("hear", "--players", "Tom,Priya", "named.wav", cwd=tmp_path)
    assert json.loads(result.stdout)["answer"] == "Priya east"
    (with_sentences / "model.safetensors").write_bytes(b"cut short")
    result = run("hear", "word.wav", cwd=tmp_path)
    assert (json.loads(result.stdout)["answer"], "model download sentences" in result.stderr) == ("west", True)


def test_hear_refuses_names_that_a_game_would():
    result = run("hear", "--players", "Ann,ann", "a.wav")
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)


@pytest.mark.parametrize(
    ("words", "line"), [("All East", "all east"), ("Tom and Sam East, the rest West", "Tom east; Sam east; all west")]
)
def test_votes_are_declared_aloud(model, scribe, words, line):
    table = Table(players=["Ann", "Tom", "Lucy", "Sam", "Peter"], house_rules={"votes": "together"}).play("")
    listener = Listener(model, scribe)
    listener.open(7, table.listen.grammar)
    assert [outcome for block in blocks(scene(words)) for outcome in listener.feed(block)] == [Heard(7, meant(line))]


def test_a_turn_in_ordinary_words(room, with_sentences):
    with Host(*PLAY, env=room.env) as host:
        eventually(lambda: len(psutil.Process(host.process.pid).children()) > 3)
        assert "0" in host.speak(room, "Hey Kipling, who's winning?")["text"]
        host.speak(room, "OK Kipling, let's vote", "Kenji says East", "I'd go West", "East, obviously")
    given = [(event["player"], event["value"], event["via"]) for event in host.of("answer")]
    assert given[1:] == [("Kenji", "east", "voice"), ("Tom", "west", "voice"), ("Priya", "east", "voice")]


@pytest.mark.parametrize("how", ["SIGSEGV", "SIGSTOP"], ids=["crash", "hang"])
def test_the_game_goes_on_if_the_scribe_dies(room, with_sentences, how):
    with Host(*PLAY, env=room.env) as host:
        host.speak(room, "Kipling, what's the score?")
        (victim := host.worker("scribe")).send_signal(getattr(signal, how))
        assert host.speak(room, "Kipling, let's vote")["value"] == "vote"
        psutil.wait_procs([victim], timeout=30)
        assert host.worker("scribe").pid != victim.pid
    assert host.notices == []


def test_steady_talk_does_not_hide_a_scribe_that_hangs():
    sent = []
    with closing(Dictation(None, lambda *_: None, sent.append, sent.append)) as dictation:
        dictation.handle(Ready(), 0)
        for second in range(0, 24, 8):
            dictation.write(Write(second, b"", (), ()), second)
            dictation.watch(second)
        assert sent == [ScribeIn(True), ScribeIn(False)]


def test_a_damaged_sentence_model_is_reported_once(room, with_sentences):
    (with_sentences / "vocab.json").write_text("{")
    with Host(*PLAY, env=room.env) as host:
        host.until("say", containing="model download sentences")
        assert host.speak(room, "Kipling, let's vote")["value"] == "vote"
    assert len(host.notices) == 1


@pytest.mark.linux
def test_numpy_computes_what_the_recipe_trained(whisper_folder):
    import torch

    from models.recipe.sentences.network import Tuned

    ours, frames = Whisper(whisper_folder), features(scene("Kipling, skip it", tail=0.4))
    tokens = ours.spelling.opening(PLAYERS) + ours.spelling.tokens("Kipling")
    theirs = Tuned(published(whisper_folder), torch.float32, TUNING)
    with torch.no_grad():
        scores = theirs.scores(theirs.states(torch.tensor(frames[None]), torch.tensor([tokens]))[0, -1])
    odds = ours.odds([tokens], 0, ours.listen(frames))[0]
    assert int(odds.argmax()) != END
    assert np.abs(odds - scores.softmax(0).numpy()).max() < 0.01


@pytest.mark.linux
def test_numpy_spells_as_the_recipe_trained(whisper_folder):
    import torch

    from models.recipe.sentences.network import Tuned

    sound = pcm(scene("Kipling, skip it", tail=0.4))
    frames = features(np.frombuffer(sound, np.int16).astype(np.float32))
    theirs = Tuned(published(whisper_folder), torch.float32, TUNING)
    with torch.no_grad():
        expected = theirs.letters(theirs.listen(torch.tensor(frames[None])))[0].exp().numpy()
    spelling = Whisper(whisper_folder).write(sound, PLAYERS)[0].spelling
    assert np.abs(np.frombuffer(spelling, np.float32).reshape(-1, len(LETTERS)) - expected).max() < 0.05
