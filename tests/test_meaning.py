"""What sentences mean, from their text alone."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.grammar import Meaning, Sense
from host.scripts.meaning import sentences
from host.scripts.meaning.templates import expand
from host.scripts.samples import sample_grammar
from models.recipe.gist import written

PLAYERS = ("Priya", "Siobhán", "Will", "Jean-Luc", "Ann", "Anna")
SIDES = ("east", "west")


def meaning(question, text, so_far=None):
    return sample_grammar(question, so_far, PLAYERS).sentences.meaning(text)


def taken(question, text, so_far=None):
    found = meaning(question, text, so_far)
    return found.line if found.sense is Sense.CLEAR else None


def some(templates, count=4):
    """A few sentences from every line of the table."""
    lines = [expand(line) for line in templates.strip().splitlines()]
    return [text for line in lines for text in random.Random(0).sample(line, min(count, len(line)))]


def test_a_template_stands_for_each_of_its_choices():
    assert set(expand("[please] (go|come [back])")) == {
        *("please go", "please come back", "please come"),
        *("go", "come back", "come"),
    }


@pytest.mark.parametrize("command", sentences.REQUESTS)
def test_every_line_of_the_table_of_requests_is_understood_but_only_with_the_name(command):
    texts = some(sentences.REQUESTS[command])
    assert [text for text in texts if taken("debate", f"Hey Kipling, {text}, please") != command] == []
    assert [text for text in texts if meaning("debate", text).sense is not Sense.CHATTER] == []


@pytest.mark.parametrize("side", SIDES)
def test_every_line_of_the_table_of_votes_is_understood(side):
    votes = [f"{before} {side}" for before in some(sentences.BEFORE_AN_ANSWER, 12)]
    votes += [f"{side}, {after}" for after in some(sentences.AFTER_AN_ANSWER, 12)]
    votes += [f"{before} {side}" for before in expand(sentences.RARER_OPENINGS)]
    votes += [f"{side}, {after}" for after in expand(sentences.RARER_ENDINGS)]
    votes += [vote.format(answer=side) for vote in expand(sentences.LOOSER_VOTES)]
    assert [text for text in votes if taken("vote", text) != side] == []
    assert [text for text in expand(sentences.LOOSER_ABSTENTIONS) if taken("vote", text) != "abstain"] == []
    assert [text for text in expand(sentences.MENTIONS) if taken("vote", text.format(answer=side))] == []


@pytest.mark.parametrize(
    ("question", "text", "line"),
    [
        ("debate", "OK Kipling, let's vote", "vote"),
        ("debate", "Kipling, what's the card?", "repeat"),
        ("debate", "Who's winning, Kipling?", "scores"),
        ("debate", "Kipling, hang on, how long have we got?", "time"),
        ("debate", "Kipling, we need a bit more time", "more"),
        ("debate", "Kipling, Siobhan is back", "join Siobhán"),
        ("debate", "Kipling, Jean Luc has to go", "leave Jean-Luc"),
        ("vote", "East, obviously", "east"),
        ("vote", "I'd go West", "west"),
        ("vote", "My gut says West", "west"),
        ("vote", "No idea, pass", "abstain"),
        ("vote", "Not West, East", "east"),
        ("vote", "No, I'd go East", "east"),
        ("vote", "It's close, but West", "west"),
        ("vote", "I'll pass", "abstain"),
        ("vote", "I don't know, going with West", "west"),
        ("vote", "Let's just go East", "east"),
        ("vote", "Priya is East", "Priya east"),
        ("debate", "Kipling, Will's back now", "join Will"),
        ("debate", "Kipling, hold on, someone's at the door", "pause"),
        ("debate", "Kipling, should we vote?", "vote"),
        ("vote", "Priya says East", "Priya east"),
        ("vote", "Preeya says East", "Priya east"),
        ("vote", "Will votes West", "Will west"),
        ("vote", "Kipling, Priya vote East", "Priya east"),
        ("vote", "Anna says West", "Anna west"),
        ("guess", "The why is bad, how good, what neutral", "bad neutral good"),
        ("guess", "Good for how, and the rest bad", "bad bad good"),
        ("guess", "Why is good, so is what, but how is bad", "good good bad"),
        ("guess", "Why is bad, how too, what neutral", "bad neutral bad"),
        ("guess", "Why is good, what as well as how are neutral", "good neutral neutral"),
        ("guess", "Why good, what ditto, how bad", "good good bad"),
        ("guess", "Why is bad, what too is bad, how good", "bad bad good"),
        ("guess", "Bad why, bad what too, good how", "bad bad good"),
        ("guess", "Why good, what good too, how bad", "good good bad"),
        ("guess", "Why, what and how are all neutral", "neutral neutral neutral"),
        ("guess", "Every one of them is bad", "bad bad bad"),
        ("guess", "All neutral apart from the how, which is good", "neutral neutral good"),
        ("guess", "I think all neutral", "neutral neutral neutral"),
        ("yes-no", "Yeah, go on then", "yes"),
        # The table lacks these, so they are taken by their gist.
        ("debate", "Kipling, am I still last?", "scores"),
        ("debate", "Kipling, tell Grandad how the game works", "rules"),
        ("debate", "Kipling, we haven't decided yet", "more"),
        ("debate", "Hey Kipling, Priya's off to bed", "leave Priya"),
        ("vote", "Make mine West", "west"),
        ("vote", "East, but I don't love it", "east"),
        ("vote", "Priya says East from the kitchen", "Priya east"),
    ],
)
def test_ordinary_words(question, text, line):
    assert taken(question, text) == line


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("debate", "Kipling wrote the rules"),
        ("debate", "Kipling would skip this card"),
        ("debate", "Ask Kipling to undo that"),
        ("debate", "Kipling pause it last time"),
        ("debate", "Kipling does the scores for us"),
        ("debate", "Kipling wants everyone to vote now"),
        ("debate", "Kipling explained the rules earlier"),
        ("debate", "Kipling's poems go on a bit longer than they should"),
        ("vote", "I don't know any more"),
        ("vote", "I card says East"),
        ("vote", "OK, I shall says East"),
        ("vote", "Kipling, count votes East"),
        ("vote", "I'm not going to abstain"),
        ("debate", "Kipling, don't skip it"),
        ("debate", "Kipling, when do we vote?"),
        ("debate", "Priya says East"),
        ("debate", "Siobhan is back"),
        ("vote", "Not East"),
        ("vote", "Why West?"),
        ("vote", "Is it East?"),
        ("vote", "East or West"),
        ("vote", "West, no, East"),
        ("vote", "Zed says East"),
        ("vote", "Zed's answer is East"),
        ("vote", "Surround answer is West"),
        ("vote", "Right, would that be West"),
        ("vote", "East for Zed"),
        ("vote", "Priya never says East"),
        ("vote", "Ana says East or West"),
        ("vote", "Anywhere but East"),
        ("vote", "Like me West"),
        ("vote", "This East"),
        ("vote", "Time is East"),
        ("vote", "It's West for my go"),
        ("vote", "Did it put me down as East?"),
        ("vote", "Any side but East"),
        ("vote", "No to East"),
        ("vote", "East, I don't think so"),
        ("vote", "East, I can't picture that"),
        ("vote", "East, yeah right"),
        ("vote", "West? Not even close"),
        ("vote", "Come on East!"),
        ("debate", "Kipling, I vote East"),
        ("debate", "Kipling, I'm going with West"),
        ("vote", "I won't be voting West"),
        ("vote", "Bet Priya says East"),
        ("vote", "Priya, you went East"),
        ("vote", "East? That's ridiculous"),
        ("vote", "Everyone's going East"),
        ("vote", "I would have said East"),
        ("vote", "There is no way on earth I'm voting East"),
        ("vote", "Have you got me down as West"),
        ("vote", "It's East of here"),
        ("vote", "Sorry, I mean West"),
        ("vote", "I changed my mind, West"),
        ("debate", "Kipling, no skip"),
        ("debate", "Kipling, did you skip it?"),
        ("debate", "Kipling, is that a mistake?"),
        ("debate", "Kipling, skip me"),
        ("guess", "Everything but the why is bad"),
        ("guess", "Good, I mean bad, neutral"),
        ("guess", "Are they all bad?"),
        ("guess", "All in good time"),
        ("guess", "Good every time"),
        ("guess", "Why is that bad?"),
        ("guess", "Why bad, why good, how neutral"),
    ],
)
def test_nothing_is_taken(question, text):
    assert taken(question, text) is None


@pytest.mark.parametrize(
    ("question", "text", "found"),
    [
        ("debate", "Hey Kipling", Meaning(Sense.NAME_ALONE)),
        ("debate", "Hey Kipling, make me a sandwich", Meaning(Sense.BAFFLING)),
        ("debate", "Kipling, undo the purple monkey", Meaning(Sense.UNSURE, "undo")),
        ("vote", "Priya, East", Meaning(Sense.UNSURE, "Priya east")),
        ("vote", "Priya, vote East!", Meaning(Sense.UNSURE, "Priya east")),
        ("vote", "Ha ha, that is the best thing I ever heard", Meaning(Sense.CHATTER)),
        ("vote", "East? I don't think so", Meaning(Sense.DENIAL)),
        ("vote", "East? Yeah, right", Meaning(Sense.DENIAL)),
        ("vote", "West or East?", Meaning(Sense.DENIAL)),
        ("guess", "What a good question", Meaning(Sense.CHATTER)),
        ("guess", "Good one, mate", Meaning(Sense.CHATTER)),
        ("guess", "How is good", Meaning(Sense.UNFINISHED, "? ? good")),
    ],
)
def test_what_is_not_taken_is_told_apart(question, text, found):
    assert meaning(question, text) == found


def test_no_mention_that_the_gist_was_taught_is_taken():
    mentions = [text.format(side="East", name="Priya") for label, text in written() if label == "none"]
    assert len(mentions) > 1000
    assert [text for text in mentions if taken("vote", text)] == []


def test_to_the_letter_no_new_wording_is_taken_and_talk_is_still_refused():
    strict = sample_grammar("debate", None, PLAYERS).sentences.to_the_letter()
    texts = ("Kipling, am I still last?", "Kipling does the scores for us", "Kipling, who's winning?")
    assert [strict.meaning(text).line for text in texts] == ["", "", "scores"]


@pytest.mark.parametrize(
    ("players", "text", "line"),
    [
        (("Niamh", "Tom"), "Neev says East", "Niamh east"),
        (("Siobhán", "Tom"), "Kipling, Shivawn is leaving", "leave Siobhán"),
        (("Geoff", "Jeff"), "Jeff says West", "Jeff west"),
        (("Alain", "Alun"), "Alun says West", "Alun west"),
    ],
)
def test_a_name_is_known_by_its_usual_sound_unless_that_is_somebody_elses(players, text, line):
    assert sample_grammar("vote", None, players).sentences.meaning(text) == Meaning(Sense.CLEAR, line)


def test_a_usual_sound_that_two_players_share_is_neithers():
    assert sample_grammar("vote", None, ("Alain", "Alun")).sentences.meaning("Alan says West").line == ""


def test_a_name_that_two_players_could_spell_is_neithers():
    table = sample_grammar("vote", None, ("AJ", "A.J.", "Cy")).sentences
    assert (table.meaning("A.J. says East").line, table.meaning("Cy says East").line) == ("", "Cy east")


@given(st.permutations(["why", "what", "how"]), st.lists(st.sampled_from(["good", "neutral", "bad"]), min_size=3))
def test_the_rows_of_a_guess_may_come_in_any_order(rows, grades):
    hand = dict(zip(("why", "what", "how"), grades, strict=False))
    assert taken("guess", ", ".join(f"the {row} is {hand[row]}" for row in rows)) == " ".join(hand.values())


WORDS = "i'd go not no why is it east west pass undo vote skip the priya says back obviously or really please".split()


@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_a_side_is_never_invented_and_a_debate_needs_the_name(words):
    line = taken("vote", " ".join(words)) or ""
    assert set(line.split()) & set(SIDES) <= set(words)
    assert meaning("debate", " ".join(words)).sense is Sense.CHATTER


@given(st.text(max_size=60), st.sampled_from(["vote", "debate", "guess", "yes-no"]), st.booleans())
def test_any_text_has_a_meaning(text, question, named):
    found = meaning(question, "Kipling " * named + text)
    assert bool(found.line) == (found.sense in (Sense.CLEAR, Sense.UNSURE, Sense.UNFINISHED))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Kipling score for me is", None),
        ("Kipling scores are wrong", None),
        ("Kipling again", None),
        ("Kipling, score please", "scores"),
        ("Kipling, scores so far", "scores"),
        ("Kipling, say that again", "repeat"),
    ],
)
def test_what_is_left_of_a_remark_about_the_host_is_no_request(text, line):
    assert taken("debate", text) == line


@pytest.mark.parametrize("text", ["Oh, so now it's West, is it?", "So I'm going East, am I?"])
def test_a_side_with_a_question_tagged_on_is_no_vote(text):
    assert taken("vote", text) is None
