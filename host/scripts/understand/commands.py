"""The table of commands. The keys, the voice, the phones, `help` and the tests all read it.

To add a command, add its row here and its handler in `host.conductor.intents`. A wording acts with no check, so list
only what can mean nothing else. The classifier proposes the rest.
"""

from collections.abc import Mapping
from typing import NamedTuple

from host.intent import ANSWER, DECLARATION, Intent, Risk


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
    typed_as: str = ""  # A row with no typed form of its own is typed as this command.


MORE = 30  # A bare `more` adds this many seconds.
_CARD = "(this|that|the) (card|one|word|topic|question)"
_LAST = "(that|it|(the|that|my) last (one|thing|vote|answer|move|step|bit)|(that|my|the) (vote|answer|move))"
_A_MOMENT = "[for] (a|one) [quick|wee|more] (second|sec|moment|minute|mo|bit|tick)"
_POINTS = "[[starting] (on|with|at)] {number} [points|point|pts]"
_SEAT = "(after {after}|before {before})"

_ROWS = (
    Command(
        "vote", Risk.CHANGES, "Call the vote?", short=("vote", "call the vote"),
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
        button="Undo the last thing", pressed="{name} pressed undo.",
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
        wordings="""
            [[what's|tell us|give us|read|read out|hear|remind us of] the] (score|scores) [again|so far]
            what are the (scores|points|standings|totals)
            (who's|am i|is {name}) (winning|leading|ahead|losing|in the lead|in front|on top|first|last|behind)
            who (leads|has the most points|has the lead|is in first place|is in last place)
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
        button="Take a break", pressed="{name} wants a break.",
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
        button="Skip this card", pressed="{name} skips it.",
        wordings=f"""
            skip [it|this|that|card|{_CARD}|to the next (card|one)]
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
        button="Give us an idea", pressed="{name} wants an idea.",
        wordings="topic\n[give me|give us|i need|we need|can i have] (a topic|an idea|a hint)\n(i'm|we're) stuck",
    ),
    Command(
        "help", Risk.TELLS, "Show the commands?", "show this", short=("help",),
        wordings="[i need|we need] help\nwhat can (i|we) say",
    ),
    Command(
        "rules", Risk.TELLS, "Explain the rules?", "explain the game", short=("rules",),
        wordings="""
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
        wordings="(change|switch) {name} [is (vote|pick|guess|answer)] [to] {answer}",
    ),
    Command(
        "join", Risk.CHANGES, "Deal {player} in?", "seat someone, or change their seat", "NAME [after NAME] [POINTS]",
        f"{{newcomer}} [{_POINTS}] [{_SEAT}] [{_POINTS}]",
        wordings="""
            {name} (is|has come|came|just got|got) back [in|in the game|again|at the table|with us]
            {name} is back from the (loo|bathroom|kitchen|toilet|bar|shop)
            {name} (has returned|has rejoined|has arrived|just arrived|wants back in|is (here|in|playing) again)
            {name} is (joining|rejoining) [us|again]
            {name} wants to (play|join|rejoin|come back)
            (add|put|deal|bring|count|let) {name} (back|back in|in|back in the game|back into the game)
            (add|welcome back) {name}
        """,
    ),
    Command(
        "leave", Risk.CHANGES, "Is {player} leaving?", "excuse someone", "NAME", "{name}",
        wordings="""
            {name} is (leaving [us|the game]|going home|going to bed|out|off|dropping out|heading (off|home|out))
            {name} ([has|is|just] left [the game]|(has|is) gone [home]|went home|quits|wants out)
            {name} (has|needs|had|is got) to (go|leave)
            {name} isn't playing (anymore|any more)
            (take|count|deal) {name} out [of the game]
            (remove|drop) {name} [from the game]
        """,
    ),
    Command(
        "score", Risk.CHANGES, "Put {player} on {amount}?",
        "set a total", "NAME POINTS", "{name} [to] {number} [points]",
    ),
    Command(
        "rename", Risk.CHANGES, "Rename {player} to {value}?",
        "change a name", "OLD to NEW", "{name} to {new_name}",
    ),
    Command(
        "target", Risk.CHANGES, "Play to {amount}?",
        "change the winning score", "N", "[to] {number} [points|point]",
    ),
    Command(
        "seconds", Risk.CHANGES, "Change the clock?",
        "set the clock from now on; 0 for none", "N", "[to] {seconds}",
    ),
    Command(
        "pronounce", Risk.CHANGES, "Say {value} for {player}?",
        "say a name properly", "NAME as SOUND", "{name} [as] {text}",
    ),
    Command("phones", Risk.TELLS, "Show the code?", "show the code for joining"),
    Command("tv", Risk.TELLS, "Open the big screen?", "open the big screen on this laptop"),
    Command(
        "allow", Risk.CHANGES, "Let that phone in?",
        "let in a phone that has asked for a seat", "[NAME]", "[{name}]",
    ),
    Command("free", Risk.CHANGES, "Free {player}'s seat?", "take a seat from its phone", "NAME", "{name}"),
    Command(
        "end", Risk.ENDS, "End the game now?", "finish now", short=("end", "end the game"),
        wordings="end\n(end|finish) (the|this) game [here|early]\ngame over",
    ),
    Command(
        "quit", Risk.ENDS, "Save and stop?", "save and stop", short=("quit",),
        wordings="quit [the game]\nsave and (stop|quit)",
    ),
)  # fmt: skip
COMMANDS = {command.name: command for command in _ROWS}


def risk(intent: Intent) -> Risk:
    if intent.kind in COMMANDS:
        return COMMANDS[intent.kind].risk
    return Risk.CHANGES if intent.players else Risk.SAID_BACK


def as_typed(intent: Intent) -> str:
    """Return the typed line that means the same, for any intent that can be spoken."""
    if intent.kind == DECLARATION:
        return "; ".join(f"{name or 'all'} {value}" for name, value in intent.votes)
    name = "" if intent.kind == ANSWER else COMMANDS[intent.kind].typed_as or intent.kind
    return " ".join(str(part) for part in (name, intent.player, intent.value, intent.amount) if part)


def help_text(own: Mapping[str, str]) -> str:
    """Return the help page. `own` is what can be typed in this game alone."""
    rows = {f"{command.name} {command.usage}": command.does for command in _ROWS if command.does} | dict(own)
    top = 'Type any of these, then Enter. Aloud, start with "Kipling". Your own words will often do.'
    return "\n".join([top, *(f"{usage:33}{does}" for usage, does in rows.items())])
