"""The listed ways to give an answer, and the words that may stand around any sentence without changing it."""

WAKE = "kipling"
HAILS = "(hey|hi|hello|oi|yo|okay|excuse me)"  # Nobody says one of these before talking about the author.
HESITATIONS = "(um|umm|uh|eh|er|erm|hmm|hm|mm|oh|ah|ooh|well|okay|so|right|all right|yeah|yes|sorry|actually|and)"
GREETINGS = f"{HAILS}\n{HESITATIONS}\n(now|please|thanks|guys|no|oops|whoops|whoa|ugh|wait|come on|hang on|dear|then)"
# After one of these, the name is spoken of and not to.
NOT_ADDRESSING = "(mr|mister|rudyard|the|a|those|some|to|of|from|by|with|about|like|than|ask|tell|told|read|was|is|if)"
COURTESIES = "(please|thanks|thank you|cheers|mate|buddy|sir|dear|darling|love|guys|folks|man)"

BEFORE_A_REQUEST = f"""
    {HESITATIONS}
    (please|just|now|kindly|quickly|come on|go on|hey|hang on|let's|lets|i think|i reckon)
    (can|could|shall) we
    (can|could|would|will) you
    (we should|we want to|we'd like to|we need to|i'd like to|i want to|you can)
"""
AFTER_A_REQUEST = f"""
    {COURTESIES}
    (now|right now|then|already|for us|for me|on this one|will you|would you|shall we|everyone)
"""
# One of these, before or after a listed request, makes a refusal of it.
REFUSING = """
    (don't|not|never|no need to|we can't|we won't|i don't want to|we shouldn't|nobody said|he wants to|you always)
    (why did you|did you|did we|when do we|what if we|if we|who said|we might)
"""
SECOND_THOUGHTS = """
    (later|after this|in a minute|next time|not yet|if you must)
    [oh|actually] (never mind|no wait|wait no|no|no don't|forget it|maybe not|just kidding|only joking)
"""

_SURELY = """
    (obviously|definitely|clearly|probably|absolutely|totally|easily|naturally|certainly|honestly|personally)
    (of course|for me|for sure|no question|no doubt|no contest|without a doubt|a hundred percent|one hundred percent)
    (i think|i guess|i suppose|i reckon|in my opinion|to be honest|on balance|this time|for this one|on this one)
"""
BEFORE_AN_ANSWER = f"""
    {HESITATIONS}
    {_SURELY}
    (ugh|argh|alas|sadly|yep|yup|fine|easy|still|also|go on then|then|but|guys|you've convinced me)
    ((tough|hard|tricky) one [but]|it's close but)
"""
AFTER_AN_ANSWER = f"""
    {COURTESIES}
    {_SURELY}
    (yeah|yes|then|again|too|as well|sorry|baby|i'm afraid|all the way|it is)
    (sadly|unfortunately|all along|very much|every time|all day [long]|hands down|by a mile)
    ([and that's my] final answer|and that's final|lock it in)
    (but only just|by far|from me|for the win|full stop|period|as usual|as always)
    (gets my vote|is my (vote|answer|pick|choice|final answer))
"""
_CHOOSING = """(
    (i|i'll|i'd|i'm going to|i have to|i've got to|i'll have to|i'd have to|let's [just])
    (say|go|vote|pick|take|choose|go with|go for|vote for|stick with)|
    [i'm] (going|voting|going with|going for|voting for|sticking with)|
    i'm (saying|picking|choosing|staying with)|[i'm] leaning [towards]
)""".replace("\n", "")
_SHRUG = "([i've] no (idea|clue)|[i'm] not sure|[i] don't know|[i] can't decide)"
OWN_ANSWER = f"""
    [vote|team|i'm|i'm team|i'm for|maybe|more] {{answer}}
    [no|{_SHRUG} [but|so]] {_CHOOSING} {{answer}}
    {_SHRUG} {{answer}}
    (it's|that's|this is|this one's) [definitely|clearly|obviously|totally|probably|more|so|an|a] {{answer}}
    [it|it's|that|that's] (has to be|got to be|must be) {{answer}}
    (my (vote|answer|pick|choice|side) is|my vote goes to|mine's|my gut says|make it|make mine|i lean) {{answer}}
    (put me down (for|as)|mark me [down] as|count me as|give me|lock in) {{answer}}
    [i] (wrote|have written|wrote down) {{answer}} [down]
    not {{other}} {{answer}}
    {{other}} (sorry|i mean|sorry i mean) {{answer}}
"""
# These report the past, unless the answer was fixed before the host asked for it: on paper, or by a show of hands.
FIXED_ANSWER = """
    (i (had|put|put down|picked|chose|went|went with|went for|said|voted|showed|did|have|got|was)|i've got) {answer}
    (mine|it|my paper|my card|my side|my pick|my hand) (says|said|was) {answer}
    the side i wrote (is|was) {answer}
"""
FOR_A_PLAYER = """
    {name} (says|votes|votes for|goes|goes with|goes for|picks|chooses|guesses|wrote|says it's) {answer}
    {name} is [voting|voting for|going|going with|going for|saying|picking|choosing] {answer}
    {name} (will|would like to|is going to) ((go|vote|say|go with) {answer}|{abstain})
    {name} [is] (vote|answer|guess) is {answer}
    {name} says (he's|she's|they're) (going|voting|going with) {answer}
    (put|mark|count) {name} (down for|down as|as) {answer}
    [it's|that's|one] {answer} (for|from) {name}
    {name} {abstains}
"""
AFTER_A_CALL = f"{COURTESIES}\n(too|as well|again|now|this time|definitely|obviously|of course)"
FIXED_FOR_A_PLAYER = "{name} (had|has|put|picked|chose|went|went with|went for|said|voted|showed|was) {answer}"
URGING = "{name} [say|vote|vote for|go|go with|go for|pick|choose] {answer}"  # This may only urge the player on.
LAST_TURN = """(
    last (time|turn|round|go)|(on|in|for|from) (the|that) (last|previous) (one|turn|round|card)|just now|back there
)""".replace("\n", "")
# One of these, just after the host has said a vote back, shows that the speaker may be correcting it.
OBJECTIONS = """
    (no|nope|nah|wait|hang on|hold on|sorry|oops|whoops|whoa|oi|actually|excuse me|my bad|my mistake|scratch that)
"""
CORRECTING = f"""{OBJECTIONS}
    (not|never|wrong|mistake|meant|mean|misheard|change|changed|switch|swap|instead|should|correction|back|said)
    (make that|second (thought|thoughts)|other (one|way|side)|mixed)
"""
# With one of these, a sentence at an open vote is more likely to mend a vote than to cast one.
MENDING = f"(wrong|mistake|misheard|change|switch|fix|correct|correction|instead|rather|not|{LAST_TURN})"
WHOSE = "(i|me|my|mine|he|his|she|her|vote|votes|pick|guess|answer|dealer|contender)"  # A mend has one, or a name.
SEATING = "(back|join|joining|play|playing|here|again|another|friend|brother|sister|wife|husband|partner)"
THE_OTHER = "(wrong|misheard|other (one|way|side))"
NOT_THAT = "([i had|i went] the (other (one|way|side)|opposite)|not {other})"
NOT_AN_OBJECTION = "(if|thought|wish|nearly|why|which|are you|you were|you'd|last time)"
MEANT = """
    [not {other}] (i|he|she) meant [to (say|vote|go)] {answer} [not {other}]
    i said {answer} not {other}
"""
MEANT_AFTER_AN_OBJECTION = "([i] meant|i mean|make (that|it|mine)|change (that|it|mine) to) {answer} [not {other}]"
REGRETTING = f"{OBJECTIONS.strip()} [wait|no|sorry] i meant"
STARTING_AGAIN = "(i meant|i mean|make that|make it|i got that wrong)"
SAME_AS = """
    [i'm|i'll (go|say|guess|have|do)|i'm going|i (say|guess|think)|mine's|put me down (as|for)] [the] same as {name}
    (i'm with|i'll go with|i'm going with|i agree with|[i'll] copy|i'm copying|ditto) {name}
    [i'll have] what {name} (said|had|has)
"""
LIKE_ANOTHER = "(same|copy|copying|agree|whatever|(i'm|go|going|side|siding) with)"  # It needs a name, and a check.
ONESELF = "(i|me|my|mine)"
NOT_A_REPORT = "(you|if|opposite|should|meant|how many|what|who)"  # With one of these, a speaker gives no answer.
SAME_AGAIN = "([the] same [again|here|for me]|ditto|me too)"
# In a mend, the answer after one of these is the wrong one.
DENYING = """
    (not|never) [say|said|vote|voted|go|went|pick|picked|choose|a|an]
    (instead of|rather than|from|(you|you've) (put|wrote|said|heard|gave me|have))
"""
WITHOUT = "(no|not|off|without|rid|stop|ditch|scrap|drop|lose|kill|remove|untimed|unlimited|as long as)"
NO_CLOCK = """
    (no [more]|turn off the|switch off the|get rid of the|play without (a|the)) (clock|timer)
    (turn|switch) the (clock|timer) off
"""
NO_LIMIT = "(no [more]|(turn off|switch off|get rid of|cancel|forget|scrap) the|play without (a|the)) time limit"
CALLING_OFF = f"({WITHOUT}|cancel|forget|after all|never mind)"
NO_ENDING = """
    (cancel|call off|forget|scrap) the (last round|last card|ending)
    [just] play (on|it out) to the (end|target)
"""

# These stand for an answer wherever it may stand.
OTHER_WORDS = {
    "abstain": """
        ([will] (pass|abstain)|passes|abstains|passed|abstained|passing|abstaining|[an] abstention|abstentions)
        ((didn't|won't) (vote|pick [a side])|not voting|no vote|neither|on the fence)
        ((sit|sat|sits|sitting) [this one|that one|it] out|(staying|stays|stayed) out [of it])
    """
}
_YES = "(yes|yeah|yep|yup)"
_NO = "(no|nope|nah)"
OPENINGS = {"yes": _YES, "no": _NO}
# These are whole answers, at any question that has none of its own.
WHOLE_ANSWERS = {
    "abstain": f"""
        [{_SHRUG}] (i|i'll [just]|i'm going to|i'll have to|i'd rather|i'd like to) (pass|abstain) [this one]
        [i'll|i'm going to] (sit|stay) (this one out|it out|out of it|out of this one)
        (i'm sitting this one out|count me out|leave me out|no vote|skip me|i'm not voting|i'd rather not (say|vote))
    """,
    "yes": f"""
        {_YES}
        [{_YES}] (sure|of course|absolutely|definitely|go on|go ahead|do it|why not|let's do it|go for it|i will)
    """,
    "no": f"""
        {_NO} [{_NO}] [{_NO}]
        [{_NO}] (no way|not this time|not now|i won't|definitely not|better not)
    """,
}
# This is a plain yes. Nothing less ends the game, since "go on" may mean that it should not end.
PLAIN_YES = f"{_YES} [(it|he|she) (was|is)|i (did|am)|that's it|do it|end it|go ahead|go on]"
_QUITE_RIGHT = "([that's] (correct|exactly|precisely|spot on)|that's (right|the one)|(you|you've) got it)"
AGREES = f"{PLAIN_YES}\n{_QUITE_RIGHT}"  # These accept an offered answer too.
CONFIRMS = f"{AGREES}\n(okay|sure|of course|absolutely|definitely|go ahead|go on then|do it|please do|i think so)"
BEFORE_A_YES = f"{HESITATIONS}\n({_YES}|mm hm|mhm|uh huh)"
AFTER_A_YES = f"""
    {COURTESIES}
    ({_YES}|{_QUITE_RIGHT})
    (then|now|we are|i think so|why not|let's [do it|go]|[we're] (done|ready|finished|all set))
"""
AGREES_WITH = f"({_YES} [it was|that was|i said|it's]|it was|that was|i said) {{answer}}"
DISAGREES = _NO
DECLINES = f"{WHOLE_ANSWERS['no']}\n(not yet|don't|never mind|cancel|it wasn't|(i'm|he's|she's) not)"
NEVER_MIND = "(no|nope|never mind|cancel [that]|forget it|leave it|nobody|no one|nothing|it doesn't matter)"
# These may stand before and after the reply to a follow-up question.
BEFORE_A_DETAIL = f"""
    {HESITATIONS}
    (it's|that's|it was|that was|that would be|this is|i'm|i am|just|only|say|make it|let's say|i said|[first] to|on)
    ((my|her|his|their|the) name is|(she's|he's|they're) [called]|call (me|her|him|them)|i think|about|should be)
"""
AFTER_A_DETAIL = f"{COURTESIES}\n(is|are|am|was|were|did|do|does|here|speaking|points|point|is (vote|score)|i think)"
THE_WINNING_SIDE = "[for|all] {answer} [has it|takes it|wins|won [it]]"
READY = "[we're|we're all|all|everyone's] ready [now|again]"  # After a break, this asks to go on and not to vote.
# The host's own questions take these answers and no others. Only a plain no closes the night.
OWN_QUESTIONS = {
    "rematch": {
        "yes": f"""
            [oh|um|well] ({_YES}|okay|sure|of course|why not|go on then)
            [{_YES}] [let's|can we] ((play|go) again|again|[a] rematch|one more [game]|another game)
        """,
        "no": f"{_NO}\n[{_NO}] good night",
        "change": f"""
            [{_NO}] [let's] change [the game|games|the variant|it]
            [{_NO}] [let's] [play] ((a different|the other) game|something else)
        """,
    },
    "players": {"wait": "[let's|we'll] wait [for (someone|{name}) [to join]]", "end": "[let's] end [it|the game]"},
}
NOT_YET = f"[{_NO}] (not yet|not now|not just yet|[maybe] later|in a (minute|moment|bit)|maybe)"
