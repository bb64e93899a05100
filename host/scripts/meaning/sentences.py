"""How people put things, as templates. One table gives meanings, Vosk's wider grammar, training text and tests."""

GREETINGS = """
    (okay|hey|hi|hello|oi|yo|so|right|all right|um|uh|er|oh|well|now|please|sorry|excuse me|and|no|yes|yeah|oops|whoops)
    (whoa|ugh|ah|wait|come on|hang on|dear|actually)
"""
# A request is known by its telling words, so each line also stands for the same words with others between them.
REQUESTS = {
    "vote": """
        [let's|can we|shall we|we should|we want to|we'd like to|time to|it's time to] vote [now]
        (call|start|open|take|begin|run|do) the (vote|votes|voting|poll|ballot)
        (let's|can we) (get on with|move on to|go to|get to|skip to|go ahead with) the (vote|voting)
        (let's|can we) (start|get) voting
        (we're|we are|i think we're|everyone's|everybody's) ready [to vote|for the vote]
        (we're|we are|i think we're) (done|finished) [talking|arguing|debating|here]
        (we've|we have) (decided|made up our minds|heard enough|talked enough|argued enough)
        [that's] enough (talk|talking|arguing|debate|debating|chat)
        (put it to|time for|let's have) a vote
        (end|stop|close|finish) the (debate|discussion|argument)
        (voting|vote) time
        let's (decide|settle this|move on|wrap it up)
        (take|count|collect) our votes
        [let's have a] show of hands
        (go round|go around) [the table|and ask everyone]
        ask (everyone|us for our votes)
        (debate|the debate) is over
        [we're|all] (ready|done|finished)
        (bring on the vote|we're good to vote)
        (wrap it up|wrap up|wrap this up|move on|get on with it|that's enough|enough|ask us|votes|get the votes)
        (we're all set|we're through|we've said our piece|we have our answers|we know our answers|we've chosen)
        (everyone has|everybody has|we've all) (decided|finished|had their say|had a say|spoken)
        (no more|stop the|stop) (arguing|talking|debate|debating)
        (cut|wrap up|end) (the|this) (debate|round of talk|talking) [short|early]
    """,
    "scores": """
        [what's|what is|tell us|give us|read out|can we hear|remind us of] the (score|scores) [again|so far]
        what are the (scores|points|standings|totals)
        (who's|who is|am i) (winning|leading|ahead|losing|in the lead|in front|on top|first|last|behind)
        who (leads|has the most points|has the lead)
        who's in (first|last) place
        how many points [do i have|have i got|does everyone have|do we have]
        (show us|read|give us) the (leaderboard|scoreboard|standings|points|totals|tally|rankings)
        (score|points) (check|update)
        (where|how) do (we|things|i) stand
        how (are we|am i|is everyone|is everybody) doing
        what's my score
        what am i on
        (leaderboard|scoreboard|standings|points|totals|tally)
        (who's|who is) (the leader|doing best|doing well|the winner|at the top|in last|coming last)
        who has the (highest|best|top|lowest) score
        who's (bottom|second|third|in second|in third|closest|nearest|close to winning|top)
        (what's everyone on|what are we all on|how's it looking|how's it going|how close is it|how's the game going)
        how (far behind|far ahead|close) (am i|are we)
        (how's the score|how are the scores|how are the points) [looking]
        what everyone on
    """,
    "repeat": """
        [can you|could you] repeat [that|it|the card|the question|yourself]
        [can you|could you] (say|read) (that|it|the card) (again|one more time|once more)
        (what's|what is|what was) the (card|word|question|topic|subject) [again]
        (what|which) card (is it|are we on|was that)
        (read|tell us|remind us of) the card
        (whose|who's) (turn|go|deal) [is it]
        (who's|who is) (dealing|next|up|the dealer|speaking|the speaker)
        is it my (turn|go)
        what did you [just] say
        what was that
        (i|we) (didn't|couldn't) (hear|catch|get) (that|you|it)
        (i|we) missed that
        (i|we) (forgot|have forgotten) the card
        what are we (arguing about|debating|voting on|talking about|discussing|on)
        where were we
        (pardon|come again|once more|one more time|say what)
        (what's|what is) (this one|it again|happening|going on)
        (remind us|remind me) [what it is|what it was]
        (read it out|read that out|read the word|read the topic|read the question|the card again|we didn't hear)
        who (goes|is going|votes|speaks) (next|now|first)
        (what|huh|eh|sorry what|you what|is it me|we missed it|i missed it|what's the thing|what are we doing)
        (i wasn't|we weren't) (listening|paying attention)
        (who's voting|who are we waiting for|who are you waiting for|who are you asking|who did you say)
        (speak up|louder|what was the last bit|what's the item|what are we judging|what are we deciding)
    """,
    "pause": """
        [can you|can we|let's] pause [the game|the clock|the timer|it] [for a moment|for a minute|for a second]
        (hold|hang) on [a second|a minute|a moment|a sec|a bit]
        wait [a second|a minute|a moment|a sec|a bit]
        (stop|hold|freeze|halt) the (clock|timer|time|game|countdown)
        (stop|hold it|hold up|time out|timeout|freeze|hold your horses|hold everything)
        (just a|one) (second|moment|sec|minute)
        (give us|give me) a (second|moment|sec)
        (we need|let's take|can we have|time for) a [quick|short] break
        put (it|the game) on hold
        [let's] take five
        (we'll be|be) right back
        (bear with us|bear with me|two seconds|two secs|slow down|hang fire|hold that thought|stop everything)
        (give us a minute|give me a minute|hang about|hold fire|stand by|don't start yet|hold on a tick|hold tight)
        [bathroom|toilet|loo|drinks|snack|tea|coffee|pizza] break
        put the (clock|timer) on (hold|pause)
    """,
    "skip": """
        [can we|let's|can you] skip [it|this|this one|this card|the card|that one]
        [(give us|can we have|we want|draw|pick|try) a] (new|different|better|fresh) (card|one|word|topic|question)
        [give us|can we have|draw|pick|try|deal] another (card|one|word|topic|question)
        next (card|one)
        (change|swap|replace|switch|ditch|bin|drop|scrap|discard) (the|this) card
        (give us|can we have|pick|try) something (else|different)
        (we don't like|we've had|we already had|get rid of|pass on|not) this (card|one)
        this card is (rubbish|boring|terrible|no good|awful)
        (redraw|draw again|draw another|pick another)
        (try another|give us another|next please|change it|swap it)
        (we've done|we did|we hate|we don't want|we don't know|nobody knows|nobody likes) this (card|one)
        (nobody knows|we don't know) what (that|this|it) (is|means)
        (change|switch) (cards|the word|the topic|the question)
        this (one|card) is (boring|dull|stupid|silly|too easy|too hard|rubbish|terrible|awful|no good|a dud)
        (throw|chuck|toss) (this one|this card|it) (out|away)
        (bin it|ditch it|lose this card|can i have another|can we have another|get rid of it)
        (we've|we) already (did|done|had|played|seen) (this one|this card|that one)
    """,
    "more": """
        [we need|can we have|give us|i need|we want] [a bit|a little|some] more time
        [we need|can we have|give us] [a bit|a little] longer
        [give us|we need|can we have] (another|one more|an extra) minute
        [give us|we need|can we have] (another|an extra) thirty seconds
        (thirty|a few|ten) more seconds
        (a few|two|a couple) more minutes
        (add|extra) [some] time [to the clock]
        add (a minute|thirty seconds)
        extend the (clock|time|timer|debate)
        (we need|can we have) an extension
        (we're|we are) not (done|ready|finished) [yet]
        (we haven't finished|we're still arguing|we're still talking)
        put more on the clock
        more
        (let us|can we) keep (talking|arguing|debating)
        (we need|can we have) (a minute|a few minutes|thirty seconds|five minutes) more
        (extend|increase) (it|our time|the time)
        (five|three) more minutes
        (not yet|we're still going|we're still debating|we're still thinking|overtime|add more time|another thirty)
        (reset|top up) the (clock|timer)
        [keep going|keep the clock going] a (bit|little) longer
    """,
    "time": """
        how long [is left|have we got|do we have|to go|have we got left|do we have left|until the vote]
        how much (time|longer) [is left|have we got|do we have|do we have left|is there|remains]
        how much more time do we have
        how much is left
        how many (seconds|minutes) [are left|do we have|have we got]
        what's (left on the clock|on the clock|the time|the clock say|the clock at|on the timer|left)
        how's the (time|clock)
        how are we (doing for|doing on|for) time
        (time|clock) check
        [is there any] time (left|remaining)
        (are we|are we nearly|are we almost|are we running) out of time
        (is time|is the time) [nearly|almost] up
        time
        (do we have|have we got|is there) [much|any|enough] (time|long) left
        when (does|will) (the time|the clock|the timer) (run out|end|finish)
        (remaining time|check the time|check the clock|check the timer|seconds left)
        (where's the clock at|have we got long|do we have long|how long now|how long have i got)
    """,
    "undo": """
        [can you|can we] undo [that|it|the last one|the last thing|the last vote|my [last] vote|my [last] answer]
        [can you|can i|can we|i] take (that|it|my vote|the last one|my answer) back
        take back (that|my vote|the last vote|the last answer)
        [can we] go back [one|a step]
        (scratch|cancel|strike|scrap|reverse|delete|erase|forget|ignore|revert) (that|the last one|the last vote)
        (that's|that was|you got that|you heard that|you heard me) wrong
        (that was a|i made a|my) mistake
        that's not what i (said|meant)
        i didn't (mean|say) that
        you misheard [me]
        (rewind|back up|roll that back|step back)
        (back one|cancel|redo that|put that back|wrong vote|wrong answer)
        (remove|withdraw|retract|cancel|delete) (that vote|my vote|my answer|the last answer|the last thing)
        (i said the wrong thing|i said it wrong|that's not right|that wasn't right|that wasn't my vote|i misspoke)
        (oops|whoops|never mind that|disregard that|i changed my mind|i've changed my mind|my bad)
        (can i|let me|i want to|i'd like to) (change|redo|fix|correct) my (vote|answer|guess)
    """,
    "rules": """
        [what are|explain|tell us|read|remind us of|go over|can you explain] the (rules|instructions) [again]
        (run|go) through the rules
        how (do|does) (we|you|i|one) (play|win|score) [this|this game|again]
        how does (this|it|the game|this game|scoring|the scoring|voting|the voting) work
        how (is this|is the game) played
        how do (points|the points) work
        how do (you|we|i) (get|score) points
        (explain|teach us|teach me) [the game|how to play|how it works]
        what (do|should) (we|i) do
        what (are we|am i) (supposed|meant) to (do|be doing)
        what's the (point|aim|goal|idea|object) of (the|this) game
        (i|we) don't (understand|get|know) (the game|this game|the rules|how to play)
        (i|we) don't (understand|get|know) how (this|it) works
        i've never played
        (i'm new to this|how to play|what's this game about|how does this go|talk us through it)
        how (are we|am i) (supposed|meant) to play
        how (is it|is this|is the game) (played|scored|won)
        (what's the aim|what's the idea|what's the goal|how does the game go|tell us how it works|walk us through it)
        (i'm lost|i'm confused|we're confused|we're lost|how do i win|what's this game)
    """,
    "continue": """
        [let's|you can|we can] (continue|resume|carry on|go on|keep going|unpause|play on)
        (start|restart) the (clock|timer) [again]
        we're back
    """,
    "help": "[i need|we need] help\nwhat can (i|we) say",
    "topic": "[give me|give us|i need|we need|can i have] (a topic|an idea|a hint|some arguments)\n(i'm|we're) stuck",
    "peek": "[can i] peek\n(show me|can i see) my cards [again]",
    "end": "[let's] (end|finish) the game",
    "quit": "[let's|we want to] quit\nsave and (stop|quit)",
    "mic off": "stop listening\n(microphone|mic) off\nturn off the (microphone|mic)",
}
# What stands before and after a one-word answer.
BEFORE_AN_ANSWER = """
    (i|i'll|i'd|i will|i would|i'm gonna|i'm going to|i have to|i've got to|let's) (say|go [with|for]|vote|pick|take)
    (i'm|i am) (going|voting|saying|going with|going for|sticking with|leaning|on team|with|thinking)
    i (think|reckon|guess|choose|suppose|believe|feel) [it's]
    (it's|that's|this is|this one's|it is) [definitely|clearly|obviously|so|totally|probably|more]
    (it has to be|it's got to be|it must be|got to be|has to be|have to be|will be|would be|must be|call it)
    (my vote is|my answer is|my vote goes to|put me down for|put me down as|mark me as|count me as|make it|for me)
    (definitely|obviously|probably|absolutely|clearly|totally|honestly|maybe|easy|okay|oh|well|yeah|fine|hmm|um|uh)
    (go on then|all right|tough one|no question|no doubt|of course|team|still)
    (personally|in my opinion|to be honest|on balance|narrowly|most definitely|i agree|another)
    (give me|lock in|i'll try|i'll back|i'm backing|i'm siding with|i side with|my money's on|i'm an|it feels like)
"""
AFTER_AN_ANSWER = """
    (obviously|definitely|clearly|probably|absolutely|totally|easily|surely|naturally|please|thanks|then|again|too)
    (for me|for sure|of course|all the way|it is|this time|as well|i think|i guess|i suppose|i reckon|thank you)
    (no question|no doubt|no contest|without a doubt|hands down|by a mile|final answer|why not|every time|all day)
    (a hundred percent|one hundred percent|but only just|gets my vote|is my vote|is my answer|on this one)
    (is my pick|is my choice|is the answer|is the one|works for me|from me|it shall be|i'd have thought|duh|period)
    (no brainer|without question|no doubt about it|by far|by a whisker|by a nose|just about|all day long|full stop)
    (lock it in|end of story|same as before|as usual|as always|no two ways about it|and that's final|for definite)
"""
# These count only as whole phrases, and Vosk does not expect them.
RARER_OPENINGS = """
    (plainly|unquestionably|undeniably|emphatically|categorically|blatantly|marginally|decidedly|instinctively|super)
    (gimme|likewise|ditto|meh|whatever|aye|righto|alrighty|on reflection|after much thought|decision made)
    (at a push|at a pinch|at a guess|in my book|all things considered|i'd call (it|that|this)|i'm tempted to say)
    (i'll|i'm going to) be (brave|bold|boring|different|awkward|safe|predictable) and (say|go|go with|vote|pick)
"""
RARER_ENDINGS = """
    (plainly|unquestionably|undeniably|emphatically|categorically|evidently|marginally|narrowly|instinctively)
    (innit|yaar|pakka|defo|obvs|y'all|boss|bro|beyond [any] doubt)
    (no|without|without any) (hesitation|regrets|offence|offense|argument|arguments|debate|cap|brainer)
    (without a shadow of a doubt|never in doubt|not a doubt in my mind|it's not even close)
    if (i must|i have to|i'm honest|you ask me|you please|anything|pushed|i (had to|have to|must) (pick|choose|guess))
    is (my (final answer|guess|call|bet|best guess)|what i'm (going with|saying|picking)|where i land)
    (what else|what can i say|don't ask|don't ask me why|don't judge me|sorry not sorry|for what it's worth)
    (whatever|for the win|in my book|at a push|at a pinch|at a guess|not that it matters)
    (like|same as) (before|last time)
    (i don't care|i don't know why|i'm not changing my mind)
    (can't be|couldn't be) anything else
"""
COMMONEST_VOTES = """
    {answer} (obviously|definitely|for me|i think|i guess|please|of course|for sure)
    (i'd go|i'll go|i'd say|i'll say|i say|i vote|i think|i'm going|i'm going with|it's|definitely|obviously) {answer}
"""
# Their words are all harmless, so they need no line above. Vosk can write down only what it expects.
LOOSER_VOTES = """
    (yep|yes|sorry|also|right|er|sorry it's|oh that's|yeah it's|well it's|but it's|tough one but) {answer}
    (i'll stick with|i'm staying with|i lean|i'm leaning towards|i'm team|i'll have to (say|go with)) {answer}
    (i'd have to say|i'll vote for|i vote for|i'm voting for|let's go with|going with) {answer}
    {answer} (mate|man|baby|guys|sorry|for me too|for me please|i'm afraid|though|this one|honestly)
    (um|uh|hmm|oh|well) ({answer} (i think|i guess|for sure)|(i think|i think it's|i'll go|i'd say) {answer})
"""
LOOSER_ABSTENTIONS = """
    (sorry|um|okay|yeah|dunno|no clue|can't decide|i think i'll|i'll have to|i'm gonna|i'll just) (pass|abstain)
    [i|i'll] (pass|abstain) (please|thanks|sorry|for me|on this one|this time)
    i'm (passing|abstaining)
"""
# After one of these, an answer counts whatever came before.
COMMITMENTS = """
    (i|i'll|i'd|i'm going to|i have to|i've got to|i'll have to) (say|go|vote|go with|go for|vote for|pick|choose)
    (i'm|i am) (going|voting|saying|going with|going for|sticking with)
    (my vote is|my answer is|my vote goes to|put me down for|put me down as|so it's|so|but)
"""
SHRUGS = """
    [i've|i have|i've got] no (idea|clue|doubt|question|contest)
    [i|i'm|i really|i honestly|i'm really] (not sure|don't know|can't decide|can't choose|don't care|can't tell|torn)
    (you've|you) (convinced|persuaded|got) me
    (you know what|what the hell|what the heck|who knows|thank you|let me think|let's see|i really|too close to call)
    (no opinion|i have no opinion|beats me|not a clue|i haven't a clue|haven't a clue|i'm stumped|i give up|neither)
"""
OTHER_FORMS = {"abstain": ("pass", "passes", "abstains", "abstaining", "passing", "abstention")}
WHOLE_ANSWERS = {
    "abstain": """
        [i|i'll|i'm going to] (pass|abstain)
        i'd rather (pass|abstain|not say|not vote)
        (no idea|not sure|i don't know|i can't decide) (pass|i pass|i'll pass|abstain|i abstain)
        (i'll sit|i'm sitting|sit|i'll stay|i'm staying) (this one out|it out|out|out of it|out of this one)
        (count me out|leave me out|no vote|skip me|i'm out|i'm not voting)
    """,
    "yes": """
        (yes|yeah|yep|yup|sure|of course|absolutely|definitely|correct|that's right|go on|go on then|go ahead|do it)
        (let's do it|let's go|go for it|i will|i do|we do|it was|i did|why not|thank you yes)
    """,
    "no": "(no|nope|nah|no way|no thank you|not this time|not now|not yet|i won't|definitely not|better not|it wasn't)",
}
FOR_EVERYONE = "(all|everyone|everybody|we all|we're all|it's all) [say|says|vote|votes|go|goes|is]"
AND = ("and", "in")  # between two names it is barely said, and is heard as either
THE_REST = """
    (all|everyone|everybody|we all|we're all)
    ([all] the rest|rest|the rest of us|[all] the others|everyone else|everybody else)
"""
ABOUT_A_PLAYER = {
    "answer": """
        {name} (says|votes|votes for|goes|picks|wants|chooses|goes with|goes for|thinks|reckons|guesses) {answer}
        {name} is (voting|voting for|going|going with|going for|saying|picking|choosing) {answer}
        {name} (says|thinks|reckons) it's {answer}
        {name} (will|would like to|wants to|is going to) (go|vote|say|go with) {answer}
        ({name}'s|{name}) (vote|answer|guess) is {answer}
        {name} is {answer}
        (put|mark|count) {name} (down for|down as|as|for) {answer}
        [it's|that's|one] {answer} (for|from) {name}
        {name} (said|voted|went|chose|picked|would say|has gone for|has gone with|went for|went with|is an) {answer}
        {name} says (he's|she's|they're) (going|voting|going with) {answer}
    """,
    "terse": "{name} [say|vote|vote for|go|go with|go for|pick|choose] {answer}",
    "change": "(change|switch) {name} [is vote|is guess|is answer] [to] {answer}",
    "join": """
        {name} (is|has come|came) back [in|at the table|with us|playing]
        {name} (has returned|is here|is playing again|is rejoining|is joining|wants back in|has rejoined|is in)
        {name} (is|wants to be) (joining|rejoining|coming) (us|back|back in|in)
        {name} wants to (play|join|rejoin|come back|join back in)
        (add|put|deal|bring|count|let|welcome) {name} (back|back in|in|back to|back into)
        (add|welcome back|we've got) {name} [back]
        {name} (is returned|just got back|got back|just came back|just arrived|has arrived|is ready to play)
        {name} is back from the (loo|bathroom|kitchen|toilet|bar|shop)
        {name} is (here|back) again
        (we have|re add|reinstate|include) {name} [back]
    """,
    "leave": """
        {name} is (leaving|leaving us|going home|going|out|off|dropping out|sitting out|stepping out|heading off|gone)
        {name} (has left|left|has gone|has to go|has to leave|needs to go|needs to leave|went home|has gone home|quits)
        {name} (is not|isn't) playing [anymore|any more]
        (take|count|deal|leave) {name} (out|out of)
        (remove|drop) {name} [from]
        {name} (is left|is gone home|had to go|had to leave|just left|has stepped out|is stepping away|wants out)
        {name} is (going to bed|taking a break|heading home|heading out|sitting this one out|calling it a night)
    """,
}
# Sentences that must cause nothing. Vosk has to expect them too, or it would bend them into the ones above.
MENTIONS = """
    (not|never|why|why not|surely not|it's not|it isn't|definitely not|no way is it|anything but|what about) {answer}
    (is it|was that|did you say|who said|are you going|how is that|should i say|do you think it's|you said) {answer}
    (i don't think it's|i wouldn't say|i can't say|i won't vote|i never said|i didn't say|it can't be) {answer}
    {answer} (or|no way|really|are you sure|seriously|are you mad|who said that|you must be joking|i doubt it)
    {answer} (is wrong|makes no sense|isn't right|won last time|is winning|of what|and|would be silly)
    (he said|she thinks it's|they all went|everyone says|he says|if i say|nobody picked|which way is|don't say) {answer}
    (the middle|the far|the wild|out|up north and down|i grew up in the|we drove|the south|the north) {answer}
    (the|on the) {answer} (coast|end|side|wing|indies)
    (i'm not|we're not|he's not|are you|is anyone|who's|why are you|she's|they're|you're) (going|voting|saying) {answer}
    (who|they both|they all|he|she|you|we all|nobody|who else|everyone) (went|voted|said|picked) {answer}
    (i thought (you were|it was|you said)|it's hardly|that's hardly|i doubt it's|i bet he says|i heard) {answer}
    (who's on|who's for|how come|what's so|what makes it|why did you go|since when is that|you always go) {answer}
    (would you say|do you think|if it's|what if it's|isn't it|wasn't it|how many for|it was|that was) {answer}
"""
ABOUT_THE_AUTHOR = """
    kipling (wrote|said|was|is|would|had|has|never|did|didn't|liked|lived|went|knew|thought|spent|won|made|took|could)
    (kipling's|rudyard kipling|mister kipling|i read kipling|ask kipling|even kipling|that's kipling|kipling and)
    kipling (says|keeps|gave|knows|needs|gets|can't|doesn't|will|always|probably|himself|once|used|called|loved)
    kipling (will|can|should|might|didn't|never) (repeat|pause|skip|read|tell|hear|say|call|keep|explain)
    kipling (keeps|runs|pauses|repeats|reads|skips|does|calls|explained|repeated|paused|skipped) (the|it)
    (kipling the (poet|author|writer|man|laptop)|kipling's (score|voice|rules|time|clock|card|book|poem))
"""
