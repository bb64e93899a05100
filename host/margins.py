"""Every number that trades a missed answer against a wrong one, but for each game's own priors, in its `vocabulary`.

All are for the built-in models. The first five groups were tuned on the benchmark's recordings of people (single words,
read speech, two babbles and two rooms) and on synthetic voices. The rest were tuned on those recordings and on the
`tuning` wordings and voices of the benchmark. Its `held_out` part tuned only `RIVAL_PLAYER_SHARE` and
`OVER_OPPOSITE_UNREFEREED`, and had a part in these rules against wrong acts. The referee must not prefer the other
side. "Kipling again" and "Kipling score for" are talk, and "West, is it?" is no vote. A lone name amid talk may have
ended a remark. "Kaplan" and "crippling" pass for the name. Without Whisper: a request that was cut in two is not
joined, and the two passes may not hear different guesses.
"""

# Vosk's grammar. Priors count against 1 for each decoy.
COMMAND_WEIGHT, FILLER_WEIGHT, NEGATION_WEIGHT = 8, 24, 60
UNKNOWN_SHARE = 0.02  # of all priors
SURE_COMMAND = 0.85  # a confidence

# When a phrase has ended. Seconds, and decibels.
PAUSE = 0.24  # of hush
HUSH_DROP, HUSH_SHARE = 14.0, 0.55  # hush is this far below the peak, or this share of the way down to the room
SETTLED = 0.12  # a partial result names a word before its end has been heard
STEADY = 0.45  # in a room too loud to show a hush, a partial result that stands this long is taken
NEXT_WORD = 9.0  # a sound within this of the peak is still the speaker
CHATTER = 14.0  # the room's own peaks reach this far over its level
LOOK_BACK = 0.9
ECHO_TAIL = 0.2  # the host's own voice may linger this long after a question opens
PROMPT_GAP, PROMPT_DROP = 0.085, 20.0  # a hush this long and this deep in that time parts the prompt from the answer

# Whether a phrase stands alone. Seconds.
GRACE = 0.05  # a word may seem to start this much before the question ends
LULL = 0.7  # words closer than this belong together
PATIENCE = 1.6  # the same, in the middle of a phrase
WARY = 3.0  # after running talk, a word is taken only once a whole lull has followed it
BEFORE_WAKE = 0.2
ALONE, ALONE_TO_WAKE = 1.0, 0.6  # no other voice in this time before an answer, or before the wake word
DRAWL, LETTER = 0.55, 0.07  # a word longer than this, plus so much a letter, was stretched over other speech
SECOND_THOUGHTS = 2.4
AT_ONCE = 0.5  # a "no" this soon after an answer was taken cannot be the host saying the next name
# Decibels.
OVER_ROOM = 5.0
BACKGROUND = 8.0  # a word this far below the loudest is someone else's,
UNSTRESSED = 16.0  # unless it fits into the phrase
RIVAL = 5.0  # a sound this close to the answer's level, just before or after it, is another voice
OVER_TALK = 2.0  # the wake word must stand this far above what came just before it
PLAIN = 0.9  # a confidence

# Vosk's second pass. Log likelihoods. A free run pays for each sound, so a longer phrase beats it by more.
OVER_FREE_RUN, A_LETTER, FREE_LETTERS = (0.3, 6.0), 1.8, 4.8
LONG, LONG_MORE = 0.55, 0.8  # an answer longer than this may have borrowed sounds from the babble, so it needs more
OVER_NEAR_MISS = -0.7  # the near misses share one prior, which already costs each of them about 3.5
OVER_OPPOSITE, OVER_OPPOSITE_UNREFEREED = 1.0, 3.0  # the second for one word that the referee does not know
COMMAND_OVER_FREE_RUN = 8.0  # a true wake word alone earns about 6, whatever follows it
OVER_FALSE_WAKE = 7.0  # against "killing time" and its like; true commands have cleared 9

# The referee. Probabilities.
PLAIN_ODDS = 0.5  # for the side that Vosk heard, so that its second pass is not waited for
AT_ONCE_ODDS = 0.7  # the same, so that Whisper is not waited for either
NO_WORD_BEFORE_ODDS = 0.85  # the same, to show that a sound just before it was only its own vowel
WITH_VOSK_ODDS = 0.1  # the same, when there is no Whisper to ask
OTHER_SIDE_ODDS = 0.05  # for the other side, above which a missed word is not offered back
ONE_VOICE = 0.27  # of two answers at once, above which one word is not taken. Loud babble alone can earn 0.2
BOTH_ODDS = 0.5  # the same, above which the host says so
ONE_WORD = 1.0  # seconds. It is not asked about anything longer

# One word in a din. The referee and Whisper then doubt every word, so their doubt says less about this one.
DIN = 18.0  # decibels over the room, below which a word is in one
STRAY_WORDS = 2  # that Vosk may find in the babble before it. More are running talk
AT_ONCE_IN_A_DIN = 0.45  # in place of `AT_ONCE_ODDS`
BOTH_IN_A_DIN = 0.8  # the share of a side's odds that two answers at once may have, though that is over `ONE_VOICE`
OUTVOTED_IN_A_DIN, DOUBTED_IN_A_DIN = 0.004, 0.02  # in place of `OUTVOTED_WORD`, and for a side that Vosk doubted

# Where a sentence starts and ends.
STANDS_OUT = 14.0  # decibels over the room
SPEECH_SHARE, SPEECH_DEPTH = 0.45, 24.0  # speech is this share of the way up to the peak, and within this of it
ALWAYS_SPEECH = 13.0  # decibels over the room that will do in place of that share
SOFT_SIDE = 12.0  # decibels over the room at which a side that Vosk heard is speech, however loud the rest
SENTENCE_PAUSE = 0.48  # seconds of hush that end a sentence
MURMUR, MURMUR_PAUSE = 6.0, 0.9  # decibels over the room that may be soft last words, and the pause to allow for them
SENTENCE_GAP = 0.75  # what came less than this before it is read with it
GAP_BEFORE_NAME = 0.39  # unless the name follows a gap this long
LONGEST_SENTENCE = 5.0
AFTER_THE_NAME = 3.4  # the longest pause between the name and a request
GOES_ON = 0.6  # speech this soon after an answer may be the rest of its sentence
OVER_THE_HOST = 9.0  # decibels that it needs for that, or it may be the host's own echo
WORD_BEFORE = 12.0  # decibels. A sound within this of an answer, just before it, may be "not" or "why"
AMID_TALK, SHORTEST_REQUEST = 3.0, 0.65  # within the first of other speech, a request in a debate must last the second
BREATH_AMID_TALK = 0.05  # and one that the table does not list needs this pause after the name, or a greeting
NAME_AT_AN_END = 1.3  # the name is this near the start or end of a sentence that is addressed to the host
BRIEF = 2.4  # a longer sentence is written down only if Vosk heard an answer in it
CHATTERING = 2  # after so many sentences of chatter, it must hold an answer, and be brief or follow a lull

# The search for Whisper's readings.
READINGS = 5  # followed at once
WORTH_READING = 0.015  # of the odds of the best
HOPELESS = 0.008  # odds at which the search stops, and gives no words. No true request has had under 0.04
FAVOUR = 12.0  # times the odds, for one that holds a player's name or that Vosk heard

# What Whisper wrote. One word needs a probability from Whisper, and one from the referee.
PROPOSED_WORD, UNPROPOSED_WORD = (0.2, 0.03), (0.6, 0.07)  # with Vosk's first pass behind it, and without
OUTVOTED_WORD = 0.017  # the two multiplied, if Whisper prefers some other word to the side that Vosk proposed
# The referee's parts are low because it doubts some real voices: one true vote in ten gets under 0.25.
# A sentence needs a share of all the readings, and a mean probability for its words.
ANSWER_IN_A_SENTENCE, LONG_ANSWER, REQUEST, ABOUT_A_PLAYER = (0.6, 0.7), (0.08, 0.65), (0.15, 0.52), (0.15, 0.56)
WEIGHTY = (0.35, 0.6)  # below this, a request that changes the game is checked first
WEIGHTY_AMID_TALK = 0.5  # the same, for its own odds in a debate
SHARE_OF_THAT_PLAYER, ODDS_OF_THAT_PLAYER = 0.75, 0.2  # the same, for several players, or a new wording about one
UNSECONDED_REQUEST = (0.3, 0.72)  # if Vosk heard something else
UNSECONDED_ANSWER = 0.4  # its own odds, if Vosk heard no side
WITH_VOSKS_READING = 0.12  # the share that will do for a vote, if Vosk's second pass would take it too
NAME_LAST = (0.5, 0.7)  # for "who's winning, Kipling?", which much talk about him resembles
PLAINLY_OTHER = (0.65, 0.8)  # a reading this good leaves no room for another
SECONDED = 3.0  # a reading counts this many times if Vosk heard the same meaning
RIVAL_SHARE = 0.45  # another meaning this near to the best puts it in doubt
RIVAL_PLAYER_SHARE = 0.2  # the same, if that one names a player or is a guess
RIVAL_REFUSAL = 0.1  # the same, for the odds of the readings that refuse a request
OVER_BOTH = 0.87  # a mean probability that overrules the referee's "two at once"
SURELY_ADDRESSED = (0.6, 0.62)  # at which the host says that it did not understand
NO_OTHER_READING = 0.95  # the share at which it answers or checks that request instead
AN_ATTEMPT_ODDS = 0.15  # the share at which it asks for an answer again

# The speller, beside Whisper. Log probabilities.
SPELLERS_SAY = 0.2  # its weight in the odds of a reading
WHISPERS_SAY = 2.5  # the weight of a reading's odds, in the doubt of a name
CLEAR_LEAD = 6.0  # over the other players' names, beyond which more counts for nothing
PLAIN_NAME = 13.0  # with more doubt than this, a name is checked first
OVER_LIKE_NAMES = 9.5  # for the host's name in a debate

# What Whisper wrote in a debate. Probabilities.
THE_NAME, THE_NAME_WITH_A_PLAYER = 0.8, 0.55  # for the host's name
SURELY_THE_NAME = 0.95  # below this, a request that changes the game is checked first
ADDRESSED, ADDRESSED_LAST = 0.4, 0.1  # that a comma sets it off, before a request and after one
IN_A_DEBATE = 0.5  # a request's share of all the readings
NEW_WORDING_IN_A_DEBATE, NEW_WORDINGS_SHARE = 0.42, 0.7  # its own odds and share, if the table does not list it

# What Vosk wrote in Whisper's place. The least confidence for any word, by whether the table lists the sentence.
EXPECTED_ANSWER, EXPECTED_REQUEST, OTHER_REQUEST = 0.6, 0.3, 0.62
HAILED = 0.5  # for "hey" and the host's name, at which it replies to whatever follows
SURE_NAME = 0.9  # for a player's name. Below this it is checked first, unless the first pass heard the same sentence
BREATH_AFTER_NAME = 0.1  # seconds
SENTENCE_OVER_FREE_RUN, SENTENCE_OVER_FALSE_WAKE = 0.3, 4.0  # log likelihoods, the first for each letter
# Failing that, the mean confidence of its words, with a longer breath and a closer fit.
PLAIN_ANSWER, PLAIN_REQUEST, PLAIN_BREATH, PLAINLY_OVER_FREE_RUN = 0.9, 0.83, 0.14, 0.7
PIECED_IN_A_DEBATE = 0.85  # the same, for a request that is not among the sentences that Vosk was given
NEW_WORD_AMID_TALK = 0.75  # the least for any word of a request that the table does not list, just after other talk
