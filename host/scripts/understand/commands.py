"""The table of commands. The keys, the voice, the phones, `help` and the tests all read it.

To add a command, add its row here and its handler in `host.conductor.intents`. A wording acts with no check, so list
only what can mean nothing else. The classifier proposes the rest.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from host.intent import ANSWER, DECLARATION, DETAIL, Intent, Risk, Voter


class Command(NamedTuple):
    name: str
    risk: Risk
    check: str  # The host asks this when it is unsure.
    does: str = ""  # `help` shows this. A command that belongs to one game is explained by that game's script.
    usage: str = ""  # This follows the name, in `help`.
    typed: str = ""  # This is `usage` written as a template.
    short: tuple[str, ...] = ()  # Vosk listens for these all the time.
    wordings: str = ""  # These are templates, and "can we" or "please" may stand around any of them.
    button: str = ""  # Only a command with a button may come from a phone.
    pressed: str = ""  # With this line, the host says who pressed the button.
    typed_as: str = ""  # A row with no name of its own at the keys is typed as this command.
    sign: str = ""  # This is typed before the amount.
    needs: tuple[tuple[str, str], ...] = ()  # Each is a slot, and the question that the host asks if it is empty.
    offer: tuple[str, str] | None = None  # This is what the host can do and what to say, for when it is nearest.

    @property
    def at_the_keys(self) -> str:
        return self.typed_as or self.name

    @property
    def as_shown(self) -> str:
        return f"{self.at_the_keys} {self.usage}".strip()


MORE = 30  # A bare `more` adds this many seconds.
_CARD = "(this|that|the) (card|one|word|topic|question)"
_LAST = "(that|it|(the|that|my) last (one|thing|vote|answer|move|step|bit)|(that|my|the) (vote|answer|move))"
_A_MOMENT = "[for] (a|one) [quick|wee|more] (second|sec|moment|minute|mo|bit|tick)"
_POINTS = "[[starting] (on|with|at)] {number} [points|point|pts]"
_SEAT = "(after {after}|before {before})"
_ANSWER = "[last] (vote|pick|side|answer|guess|choice)"
_WAS = "(was|voted|said|had|went|picked|chose|wrote|guessed|meant|should be|should have been) [for|with|a|an]"
_INSTEAD = "[[and] not {other}|instead of {other}|rather than {other}] [{last}]"
_NUMBER = "[another|an extra] {number} [more|extra|bonus] [points|point]"
_NOT_SECONDS = _NUMBER.replace("[points|point]", "(points|point)")  # "Give Ed another thirty" may be time.
_TOTAL = "{number} [points|point] [in total]"
_SCORE = "[is (score|points|total)]"  # The ending of "Bo's" is read as "is".
_THEM = "(her|him|them)"
_GUEST = "(someone|somebody|someone else|somebody else|(a|another|one more|a new) (player|guest)|a latecomer)"
_A_BIT = "[a bit|a little|a little bit|a touch]"
_SPEAK = "[speak|talk|say it|read it|be]"
_MAKE_THIS = "(make (this|it|this one|that)|this is|this one's|call)"
_THEN_STOP = "[and] [then] (stop|finish|we're done|we stop|that's it)"
_EACH = "(from now on|each time|every time|(each|every|per|a|for each) (turn|debate|card|round|statement))"

_ROWS = (
    Command(
        "vote", Risk.CHANGES, "Call the vote?", short=("vote", "call the vote"), offer=("call the vote", "let's vote"),
        button="Ask the rest aloud", pressed="{name} moves us on.",
        wordings="""
            [time to|it's time to|go ahead and] vote [on it|on this]
            (call|start|open|take|begin|run|do|hold|have|call for|bring on) (the|a) (vote|votes|voting|poll|ballot)
            (get on with|move on to|move to|go to|get to|go ahead with|on to) (the vote|a vote|the voting|voting)
            (start|get|begin|open) voting
            [we're|we're all|everyone's|everybody's|all] ready [to vote|for the vote|for a vote]
            [we're|we're all|all] (done|finished) [talking|arguing|debating|here]
            we've (decided|made up our minds|heard enough|talked enough|argued enough)
            [that's] enough (talk|talking|arguing|debate|debating|chat)
            (put it to|put this to|take it to|time for|it's time for) (a|the) vote
            (end|stop|close|finish|wrap up) the (debate|discussion|argument) [and vote]
            [it's] (voting|vote) time
            (take|count|collect|get|cast) (our|the) votes
            [have a|time for a] show of hands
            [the] debate is over
        """,
    ),
    Command(
        "undo", Risk.CHANGES, "Undo that?", "take back the last answer", short=("undo", "undo that", "go back"),
        button="Undo the last thing", pressed="{name} pressed undo.", offer=("take back the last answer", "undo"),
        wordings=f"""
            [oops|whoops|wait|hit|press] undo [{_LAST}]
            [i|can i] take {_LAST} back
            take back {_LAST}
            [oops|whoops|wait] (go back|back up|rewind|step back) [one|a step|one step]
            (scratch|cancel|strike|scrap|reverse|delete|erase|revert|remove) (that|(the|that|my) last (vote|answer))
            (scratch|cancel|strike|reverse|delete|erase|revert) ((the|that) last one|(that|my) (vote|answer))
            [no] (that's|that was|you got that|you heard that|you heard me) wrong
            [no] that's not what i (said|meant)
            (you misheard [me]|roll that back|back one [step]|wrong vote|wrong answer)
        """,
    ),
    Command(
        "repeat", Risk.TELLS, "Say it again?", "say the question again",
        short=("repeat", "repeat that", "say that again"), button="Say that again", pressed="For {name}:",
        offer=("repeat the question", "say that again"),
        wordings="""
            repeat [that|it|the card|the question|yourself]
            (say|read) (that|it|the card) [out] (again|one more time|once more)
            (what's|what was) the (card|word|question|topic|subject) [again]
            (what|which) card (is it|are we on|was that)
            (read|read out|tell us|remind us of) the (card|word|question)
            whose (turn|go|deal) [is it]
            who's (dealing|next|up|the dealer|speaking|the speaker|voting)
            (is it my (turn|go)|what did you [just] say|what was that|where were we|who are we waiting for)
            (i|we) ((didn't|couldn't) (hear|catch|get) (that|you|it)|missed that|forgot the card)
            what are we (arguing about|debating|voting on|talking about|discussing)
            (pardon|come again|once more|one more time|say again|remind us|remind me)
        """,
    ),
    Command(
        "scores", Risk.TELLS, "Read the scores?", "read the scores", short=("scores", "score", "what's the score"),
        offer=("read the scores", "who's winning"),
        wordings="""
            [[what's|tell us|give us|read|read out|hear|remind us of] the] (score|scores) [again|so far]
            what are the (scores|points|standings|totals)
            (who's|am i|is {name}) (winning|leading|ahead|losing|in the lead|in front|on top|first|last|behind)
            who (won|leads|has the most points|has the lead|is in first place|is in last place)
            how many points (do i have|have i got|does everyone have|does {name} have)
            [[show us|read|give us] the] (leaderboard|scoreboard|standings|points|totals|tally|rankings)
            (score|points) (check|update)
            (where|how) do (we|things|i) stand
            how (are we|am i|is everyone|is everybody) doing
            (what's my score|what am i on|what's everyone on|how close is it)
        """,
    ),
    Command(
        "pause", Risk.CHANGES, "Take a break?", "take a break", short=("pause",),
        button="Take a break", pressed="{name} wants a break.", offer=("stop for a break", "pause"),
        wordings=f"""
            [hit|press|quick] pause [the game|the clock|the timer|it|this|here|there|things] [{_A_MOMENT}]
            (hold on|hang on|wait|hold up|hold it|stop|hold the game) [{_A_MOMENT}]
            (stop|hold|freeze|halt) the (clock|timer|time|countdown) [{_A_MOMENT}]
            (time out|timeout|hold your horses|hold everything|bear with us|take five|[we'll] be right back)
            (just a|one|give us a|give me a) (second|moment|sec|minute)
            (we need|i need|take|have|time for) a [quick|short|little] (break|pause|breather|time out)
            put (it|the game|the clock|the timer) on (hold|pause)
            ([quick|bathroom|toilet|loo|drinks|snack|tea|coffee|pizza] break|break time)
        """,
    ),
    Command(
        "continue", Risk.CHANGES, "Carry on?", "go on after a pause", short=("continue", "resume", "carry on"),
        button="Carry on", pressed="{name} says carry on.",
        wordings="""
            [we can] (continue|resume|carry on|go on|unpause|play on) [the game|playing]
            (start|restart) the (clock|timer) [again]
            (we're back|[the] break's over)
        """,
    ),
    Command(
        "time", Risk.TELLS, "The time left?", "say how long is left", short=("time", "how long"),
        offer=("tell you the time left", "how long"),
        wordings="""
            how long [is left|to go|until the vote|(have we got|do we have|have i got) [left]]
            how much (time|longer|more time) [is left|is there|remains|(have we got|do we have) [left]]
            how many (seconds|minutes) [are left|left|do we have|have we got]
            what's (left on the clock|on the clock|the time|the clock say|the clock at|on the timer|left)
            how (is the time|is the clock|are we doing for time|are we doing on time|are we for time)
            (time|(time|clock) check|[is there any] time (left|remaining)|check the (time|clock|timer))
            (are we [nearly|almost|running] out of time|is [the] time [nearly|almost] up)
            (do we have|have we got|is there) [much|any|enough] (time|long) left
        """,
    ),
    Command(
        "more", Risk.CHANGES, "Add {length}?", f"add time ({MORE} seconds), or start a clock", "[SECONDS]",
        "[{seconds}]", ("more",), button=f"{MORE} seconds more", pressed="{name} wants more time.",
        wordings="""
            more
            [we need|i need|we want|have|get|give us|give me|just] {extra}
            (give us|we need) {length}
            (set|start|put on) ({length} (timer|clock)|a (timer|clock) for {length})
            (add|add on|put) {length} [on|to the clock|on the clock|to the timer|on the timer]
            extend (it|the clock|the timer|the time|the debate) by {length}
        """,
    ),
    # With no amount, a wish for longer adds to a clock but starts none.
    Command(
        "longer", Risk.CHANGES, "More time?", short=("more time",), typed_as="more",
        offer=("add time", "another minute"),
        wordings="""
            [we need|i need|we want|have|get|give us|add] [a bit|a little|some] (more time|extra time|longer)
            [we need|have|give us] a few more seconds
            add [some] time [to the clock]
            extend (it|the clock|the time|the timer|the debate)
            (we need|have) an extension
            we're not (done|ready|finished) [yet]
            (we haven't (finished|decided) [yet]|we're still (arguing|talking|debating))
        """,
    ),
    Command(
        "skip", Risk.CHANGES, "Skip this card?", short=("skip", "skip this card", "new card"),
        button="Skip this card", pressed="{name} skips it.", offer=("draw another card", "skip"),
        wordings=f"""
            skip [it|this|that|card|{_CARD}|to the next (card|one)|the (warm up|warmup|practice) [turn|round|card]]
            [[give us|have|get|we want|we need|draw|pick|try|deal] a] (new|different|fresh) (card|one|word|question)
            [give us|have|get|draw|pick|try|deal] another (card|one|word|question)
            [[give us|go to|on to|move on to|have] the] next (card|one)
            (change|swap|replace|switch|ditch|bin|drop|scrap|discard|get rid of) (this|the) card
            (ditch|bin|swap|get rid of|pass on) this (one|card)
            (give us|have|pick|try) something (else|different)
            (redraw|draw again|(draw|pick|try|give us) another|change cards)
        """,
    ),
    Command(
        "peek", Risk.CHANGES, "Look again?", short=("peek",),
        wordings="[can i] peek\n(show me|can i see) my cards [again]",
    ),
    Command(
        "topic", Risk.TELLS, "Want an idea?", short=("topic",),
        button="Give us an idea", pressed="{name} wants an idea.", offer=("give you an idea", "topic"),
        wordings="topic\n[give me|give us|i need|we need|can i have] (a topic|an idea|a hint)\n(i'm|we're) stuck",
    ),
    Command(
        "help", Risk.TELLS, "Show the commands?", "show this", short=("help",),
        wordings="[i need|we need] help\nwhat can (i|we) say",
    ),
    Command(
        "rules", Risk.TELLS, "Explain the rules?", "explain the game, or one rule", "[TOPIC]", "[{rule}]",
        ("rules",), offer=("explain a rule", "how do we score"),
        wordings="""
            what (does|do) [the|a|an] {rule} (do|mean)
            (what's|what are) [the|a|an] {rule} [for|rule|rules]
            what happens (on|in|with|after|if it's|if there's|if we|if i|when there's|when it's) [a|an|the] {rule}
            how (does|do) [the|a|an] {rule} work
            (can i abstain|who (wrote|added) (this|that) [card|one]|(show us|show me|where's|is there) (the|a) recap)
            (explain|what about|tell us about|remind us about) [the|a|an] {rule}
            [[what are|explain|tell us|read|remind us of|go over|run through] the] (rules|instructions) [again]
            how do (we|you|i) (play|win|score|get points) [this|this game|again]
            how does (this|it|the game|this game|scoring|the scoring|voting|the voting) work
            (explain|teach us|teach me) (the game|how to play|how it works)
            what (do|should) (we|i) do
            what (are we|am i) (supposed|meant) to (do|be doing)
            what's the (point|aim|goal|idea|object) of (the|this) game
            (i|we) don't (understand|get|know) (the game|this game|the rules|how to play)
            (how to play|i've never played|what's this game about)
        """,
    ),
    Command("mic on", Risk.CHANGES, "Start listening?", "start listening"),
    Command(
        "mic off", Risk.CHANGES, "Stop listening?", "stop listening",
        short=("mic off", "microphone off", "stop listening"),
        wordings="stop listening\n(microphone|mic) off\nturn off the (microphone|mic)",
    ),
    Command(
        "change", Risk.CHANGES, "Change {player} to {value}?", usage="NAME VOTE", typed="{name} [to] {answer}",
        needs=(("name", "Who should I change?"), ("answer", "What did you have, {player}?")),
        offer=("mend a vote", "you got my vote wrong"),
        wordings=f"""
            (change|switch|correct) {{name}} [is {_ANSWER}] [from {{other}}] [to] {{answer}} [{{last}}]
            (change|switch|correct) (me|mine|my {_ANSWER}) [from {{other}}] to {{answer}} [{{last}}]
            [{{last}}] {{name}} [is {_ANSWER}] [actually] {_WAS} {{answer}} [{{last}}] {_INSTEAD}
            [{{last}}] (i|mine|my {_ANSWER}) [actually] {_WAS} {{answer}} {{last}} {_INSTEAD}
            you (got|have|have got|had|heard|put down) ({{name}} [is {_ANSWER}]|my {_ANSWER}|mine) wrong [{{last}}]
            ({{name}} is|my) {_ANSWER} (is|was) wrong [{{last}}]
            [can i|we need to] (change|fix|correct|mend) ({{name}} is|my|a) {_ANSWER} [{{last}}]
            (you misheard {{name}}|that's not what {{name}} (said|voted|picked|wrote))
        """,
    ),
    Command(
        "join", Risk.CHANGES, "Deal {player} in?", "seat someone, or change their seat", "NAME [after NAME] [POINTS]",
        f"{{newcomer}} [{_POINTS}] [{_SEAT}] [{_POINTS}]",
        needs=(("newcomer", "What's the name?"),), offer=("deal someone in", "add a player"),
        wordings=f"""
            {{name}} (is|has come|came|just got|got) back [in|in the game|again|at the table|with us]
            {{name}} is back from the (loo|bathroom|kitchen|toilet|bar|shop)
            {{name}} (has returned|has rejoined|wants back in|is (here|in|playing) again|is rejoining [us])
            (add|put|deal|bring|count|let) {{name}} (back|back in|back in the game|back into the game)
            (welcome back {{name}}|{{name}} wants to (rejoin|come back))
            {{name}} (sits|is sitting|is now sitting|has moved to sit) after {{after}}
            {{newcomer}} (has [just] arrived|just arrived|just got here|is here) [[can you] (deal|count) {_THEM} in]
            {{newcomer}} (is joining [us|again]|(wants|would like) to (play|join [us|in]))
            (add {{newcomer}} [to the game]|(add|put|deal|bring|count|let) {{newcomer}} in)
            (this is|we have a new player|new player) {{newcomer}} [[can you] deal {_THEM} in]
            ((add|deal in|we have|we've got) {_GUEST}|{_GUEST} (wants to (play|join)|is joining|just got here))
            ((deal|count) (me|{_THEM}|someone) in|can i (join [in]|play)|new player)
        """,
    ),
    Command(
        "leave", Risk.CHANGES, "Is {player} leaving?", "excuse someone", "NAME", "{name}",
        needs=(("name", "Who's leaving?"),), offer=("excuse someone", "someone is leaving"),
        wordings="""
            {name} is (leaving [us|the game]|going home|going to bed|out|off|dropping out|heading (off|home|out))
            {name} ([has|is|just] left [the game]|(has|is) gone [home]|went home|quits|wants out)
            {name} (has|needs|had|is got) to (go|leave)
            {name} isn't playing (anymore|any more)
            (take|count|deal) {name} out [of the game]
            (remove|drop) {name} [from the game]
            ((i'm|someone is|somebody is) (leaving|going home)|i have to (go|leave))
        """,
    ),
    Command(
        "give", Risk.CHANGES, "Give {player} {amount}?", "add points", "NAME +POINTS", "{name} {plus} [points]",
        typed_as="score", sign="+", needs=(("name", "Who gets them?"), ("number", "How many to {player}?")),
        offer=("give points", "give me five points"),
        wordings=f"""
            (give|award) ({{name}}|me) {_NOT_SECONDS}
            (give|add|award) {_NOT_SECONDS} to {{name}} {_SCORE}
            add {_NUMBER} to {{name}} is (score|points|total)
            {{number}} [more|extra|bonus] (points|point) (to|for) {{name}}
            {{name}} (gets {_NOT_SECONDS}|plus {_NUMBER})
            plus {_NUMBER} (to|for) {{name}}
        """,
    ),
    Command(
        "take", Risk.CHANGES, "Take {amount} off {player}?", "take points", "NAME -POINTS", "{name} {minus} [points]",
        typed_as="score", sign="-", needs=(("name", "Who loses them?"), ("number", "How many off {player}?")),
        offer=("take points", "take five points off me"),
        wordings=f"""
            (take|knock|deduct|subtract|remove|dock) {_NUMBER} (off|off of|from|away from) ({{name}} {_SCORE}|me)
            take (away|off) {_NUMBER} from {{name}}
            (dock|fine) {{name}} {_NUMBER}
            {{name}} (loses|minus) {_NUMBER}
            minus {_NUMBER} (for|from|to) {{name}}
        """,
    ),
    Command(
        "score", Risk.CHANGES, "Put {player} on {amount}?",
        "set a total", "NAME POINTS", "{name} [to] {number} [points]",
        needs=(("name", "Whose score?"), ("number", "What should {player} be on?")),
        offer=("mend a score", "my score is wrong"),
        wordings=f"""
            (set|reset|change|correct) {{name}} {_SCORE} (to|at) {_TOTAL}
            (put|start) {{name}} [back] (on|at) {_TOTAL}
            ({{name}}|i) should be (on|at) {_TOTAL}
            {{name}} is (score|total) should be {_TOTAL}
            make {{name}} is (score|total) {_TOTAL}
            (({{name}} is|my) score is wrong|(fix|change|correct) ({{name}} is|my) score)
        """,
    ),
    Command(
        "rename", Risk.CHANGES, "Rename {player} to {value}?",
        "change a name", "OLD to NEW", "{name} to {new_name}",
        needs=(("name", "Whose name?"), ("new_name", "What should I call {player}?")),
        offer=("change a name", "change my name"),
        wordings="""
            (change {name} is name to|rename {name} (to|as)) {new_name}
            change (my|{name} is) name
        """,
    ),
    Command(
        "target", Risk.CHANGES, "Play to {amount}?",
        "change the winning score", "N", "[to] {number} [points|point]",
        needs=(("number", "First to what?"),), offer=("change the target", "play to a hundred"),
        wordings="""
            (play|we're playing) [up] to {number} [points] [instead]
            [make it|play] first to {number} [points] [wins]
            (set|change|make|raise|lower) the (target|winning score|goal) [to|at] {number} [points]
            (change|raise|lower) the (target|winning score)
        """,
    ),
    Command(
        "seconds", Risk.CHANGES, "{clock} from now on?",
        "set the clock from now on; 0 for none", "N", "[to] {seconds}",
        needs=(("length", "How long each time?"),), offer=("set the clock", "one minute each turn"),
        wordings=f"""
            [give us|have|make it|do] {{length}} {_EACH} [from now on]
            (set|change) the (clock|timer|time limit) to {{length}} [{_EACH}]
            make [the] (debates|turns|statements) {{length}} [long] [from now on]
            [have|do] {{length}} debates [from now on]
            {{no_clock}} [from now on]
            change the (clock|timer|time limit)
        """,
    ),
    Command(
        "last round", Risk.CHANGES, "Call the last round?", "one more turn each", short=("last round",),
        button="Last round", pressed="{name} calls it.", offer=("call the last round", "last round"),
        wordings=f"""
            [{_MAKE_THIS} (the|our)] (last|final) round
            [play|do|have] [just] (one more|one last|one final|a last|a final) round [{_THEN_STOP}]
            [play|do|have] [just] one (more|last|final) (turn|go|card) each [{_THEN_STOP}]
            [go] once more (round|around) [the table] [{_THEN_STOP}]
        """,
    ),
    Command(
        "last card", Risk.CHANGES, "Stop after this turn?", "end after this turn", short=("last card",),
        offer=("end after this turn", "last card"),
        wordings=f"""
            (last|final) card
            {_MAKE_THIS} (the|our) (last|final) (card|one|turn)
            (stop|finish|end [it|the game]|wrap [it] up) after this [one|card|turn]
        """,
    ),
    Command(
        "minutes", Risk.CHANGES, "{limit}?", "end by the clock; 0 calls off any ending", "N", "({number}|{minutes})",
        needs=(("minutes", "How many minutes?"),), offer=("end on time", "we've got ten minutes"),
        wordings="""
            (we've [only] got|we [only] have) [about] {minutes} [left|to play|left to play]
            [we have to|we've got to|we must] (finish|end [it|the game]|finish the game|wrap [it] up) in {minutes}
            (play for {minutes}|set a time limit for the game)
            {no_ending}
        """,
    ),
    # A card is never taken by ear, so these wordings only get the way to add one.
    Command(
        "add card", Risk.CHANGES, "Add that card?", "a card of your own, dealt next", "TEXT",
        wordings="[can i|how do (i|we)] (add|write|suggest|make up) (a|my own|our own|a new) card [of (my|our) own]",
    ),
    Command(
        "louder", Risk.CHANGES, "Louder?", "turn the voice up", short=("louder",), offer=("speak up", "louder"),
        wordings=f"""
            {_SPEAK} {_A_BIT} louder
            (speak up|crank it up|volume up|turn (it|yourself|the volume|your volume) up|turn up the volume) {_A_BIT}
            ((i|we) can't hear you|you're too quiet)
        """,
    ),
    Command(
        "quieter", Risk.CHANGES, "Quieter?", "turn it down", short=("quieter",), offer=("speak softly", "quieter"),
        wordings=f"""
            {_SPEAK} {_A_BIT} (quieter|softer|more quietly|more softly)
            (keep it down|volume down|turn (it|yourself|the volume|your volume) down|turn down the volume) {_A_BIT}
            (not so loud|[you're] too loud|lower your voice)
        """,
    ),
    Command(
        "slower", Risk.CHANGES, "Slower?", "slow it down", short=("slower",), offer=("slow down", "slower"),
        wordings=f"""
            {_SPEAK} {_A_BIT} (slower|more slowly)
            (slow down {_A_BIT}|[you're [talking|speaking]] too fast)
        """,
    ),
    Command(
        "faster", Risk.CHANGES, "Faster?", "speed it up", short=("faster",), offer=("speak faster", "faster"),
        wordings=f"""
            {_SPEAK} {_A_BIT} (faster|quicker|more quickly)
            (speed [it] up {_A_BIT}|[you're [talking|speaking]] too (slow|slowly))
        """,
    ),
    Command(
        "pronounce", Risk.CHANGES, "Say {value} for {player}?",
        "say a name properly", "NAME as SOUND", "{name} [as] {text}",
        needs=(("name", "Whose name?"), ("new_name", "How should I say it?")),
        offer=("say a name properly", "you say my name wrong"),
        wordings="you (say|are saying|pronounce) (my|{name} is) name wrong",
    ),
    Command(
        "phones", Risk.TELLS, "Show the code?", "show the code for joining",
        wordings="(show [us|me]|what's) the [q r|qr|join|phone] code [again]",
    ),
    Command(
        "tv", Risk.CHANGES, "Open the big screen?", "open the big screen on this laptop",
        wordings="(open|show [us]) the (big screen|television)",
    ),
    Command(
        "allow", Risk.CHANGES, "Let that phone in?",
        "let in a phone that has asked for a seat", "[NAME]", "[{name}]",
        wordings="let ({name} is|that|the) phone in",
    ),
    Command(
        "free", Risk.CHANGES, "Free {player}'s seat?", "take a seat from its phone", "NAME", "{name}",
        needs=(("name", "Whose seat?"),), wordings="free {name} is seat",
    ),
    Command(
        "end", Risk.ENDS, "End the game now?", "finish now", short=("end", "end the game"),
        offer=("finish now", "end the game"),
        wordings="""
            (end|game over|(end|finish) (the|this) game [here|early])
            (that's (it|all|enough) for (tonight|today)|call it a (night|day)) [who won|who's won|who's the winner]
        """,
    ),
    Command(
        "quit", Risk.ENDS, "Save and stop?", "save and stop", short=("quit",),
        wordings="quit [the game]\nsave and (stop|quit)",
    ),
)  # fmt: skip
COMMANDS = {command.name: command for command in _ROWS}
_BEFORE_A_VALUE = {"join": "after", "rename": "to", "pronounce": "as"}


def risk(intent: Intent) -> Risk:
    if intent.kind in COMMANDS:
        return COMMANDS[intent.kind].risk
    return Risk.CHANGES if intent.players else Risk.SAID_BACK


def as_typed(intent: Intent) -> str:
    """Return the typed line that means the same, for any intent that can be spoken."""
    if intent.kind == DECLARATION:
        counts = Counter(value for who, value in intent.votes if who is Voter.COUNTED)
        others = [(who.value if isinstance(who, Voter) else who, value) for who, value in intent.votes]
        parts = [*((count, value) for value, count in counts.items()), *(each for each in others if each[0])]
        return "; ".join(f"{who} {value}" for who, value in parts)
    if intent.kind == DETAIL:
        return " ".join(str(each) for each in (*intent.players, intent.value, intent.amount) if each not in ("", None))
    name = "" if intent.kind == ANSWER else COMMANDS[intent.kind].at_the_keys
    amount = "" if intent.amount is None else f"{COMMANDS[intent.kind].sign}{intent.amount}"
    value = f"{_BEFORE_A_VALUE.get(intent.kind, '')} {intent.value}".strip() if intent.value else ""
    return " ".join(filter(None, (name, intent.player, value, amount, "last time" * intent.of_last_turn)))


def help_text(own: Mapping[str, str]) -> str:
    """Return the help page. `own` is what can be typed in this game alone."""
    rows = {command.as_shown: command.does for command in _ROWS if command.does} | dict(own)
    top = 'Type any of these, then Enter. Aloud, start with "Kipling". Your own words will often do.'
    return "\n".join([top, *(f"{usage:33}{does}" for usage, does in rows.items())])
