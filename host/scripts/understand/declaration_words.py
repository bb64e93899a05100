"""The words of a declaration. Each table is one kind of term, and `declarations` says how terms make clauses."""

from .wordings import COURTESIES, HESITATIONS

SPEAKER = "(i|me|myself|mine|my (vote|hand))"
REPORTER = "i (have [got]|got|see|count|make it)"  # In "I've got Di West", the speaker is only reporting.
ALL = "all [of (us|them)]"  # After names, this may only sum them up.
UNANIMOUS = "(unanimous|unanimously|[clean] sweep|full house)"
THE_REST = f"""
    (everyone|everybody|the (whole table|whole lot|lot)) [else] [of (us|them)]
    [all] [the] (rest|others|remaining|remainder) [of (us|them)]
    (otherwise|{UNANIMOUS}|landslide|across the board|all (round|around))
"""
ONLY_THOSE_LEFT = "(else|rest|others|remaining|remainder|otherwise)"  # These pass over whoever has voted.
SO_MANY_MORE = """
    (the other|the remaining|them|those) {count}
    {count} (others|more)
"""
COUNT = """
    [all|the] {count} [votes|vote|people|hands|of (us|them)]
    a (couple|pair) [of]
"""
EACH = "(each [way]|apiece|a piece|a side|of each)"
A_TIE = "(tie|tied|draw|dead heat|[even|straight] split [down the middle]|half and half|fifty fifty)"
EXCEPT = "(but|except [for]|apart from|aside from|other than|bar|save [for]|besides|minus|[just|but] not)"
WANTS_A_NAME = "(except|apart|aside|other than|bar)"  # If no name follows, it was not made out.
ONLY = """
    (only [one who]|only one|alone|lone|sole|solitary|(nobody|no one|none) (but|except)|the one)
    ([all] (on (his|her|my|their) own|by (himself|herself|myself))|odd (one|man|ones) out)
"""
JUST = "just"  # It means "only" before a name, and nothing in "Tom just went East".
THE_OTHER_WAY = "(the other (way|side)|[the] opposite [way]|disagrees|disagreed)"
TOO = "(too|also|as well|[the] same|ditto|likewise|(agrees|agreed) [with (him|her|me)]|with (him|her))"
THE_SAME_AS = "((is|are|am|goes|went|going|votes|voted|agrees|agree) with|[the] same [way] as) {name}"
SO_IS = "((so|as) (is|are|am|was|did|does|do|has|have)|same (for|with))"
CORRECTION = "(no|nope|sorry|wait|actually|i mean|make that|scratch that|[or] rather|hang on|oops)"
SIDING_WITH = "{answer} (with|as is|as are|plus) {name}"
RULED_OUT = "not {answer}"
AND = ("and", "in")  # Between two names, "and" is barely said, and is heard as either word.
PADDING = f"""
    {HESITATIONS}
    {COURTESIES}
    (in|with|for|from|on|to|as|of|at|by|the|a|an|plus|then|while|both|it|that|there|this time|again)
    (is|are|am|was|were|has|have|had|got|did|will|being|he|she|they|we|us|who|their|his|her|(us|we) (two|both))
    (say|says|said|saying|go|goes|went|gone|going|vote|votes|voted|voting|(pick|picks|picked|chose|chosen))
    (showing|showed|shows|put|down|team|side|wins|takes it|looks like|it looks like|we have|we see|i think)
    (made|making|holding|will (say|vote|go))
    (obviously|of course|as usual|definitely|clearly|on this one|this one|this round|let me see|let's see|like|here)
"""
REPORTING = "(said|saying|went|gone|going|voted|was|were|picked|chose|had)"
# With one of these, a sentence that is not wholly understood is talk about the votes, and does not declare them.
TALK = """
    (you|your|if|or|always|usually|never|thought|bet|hope|wish|would|should|could|might|remember|maybe)
    (last|ago|previous|earlier|before|yesterday|next|why|how|what|which|when)
"""
ASIDES = "(would you believe|thank you|there you go|that's your lot|if you please)"  # These hold a word of `TALK`.

# Vosk expects these, and Whisper is tuned on them. A group is one name or two.
EXAMPLES = """
    (all|everyone|everyone's|everybody's|we're all|they're all|we all went|everyone went) {side}
    (everyone|all|everyone's|everybody went|they're all) {side} (except|but|apart from|except for) {group}
    (everyone|everybody|all) (but|except) {name} (is|went|said) {side}
    (only|just) {name} [is|went|for] {side}
    {name} is the only {side}
    {group} [went|for] {side} [[and] (the rest|everyone else|the others) [are|went] {other}]
    {group} {side} [and] {group} {other}
    {side} (for|from) {group} [{other} for the rest]
    (me and {name}|{name} and i|{name} and me) [are|went] {side} [the rest {other}]
    {count} [for] {side} [and] {count} [for] {other}
    {count} {side} {count} {other} [and] one (abstention|abstains)
    {count} (to one|nil|to two) [for|to] {side}
    {count} {side} [and] {name} [is] {other}
    ({count} (each|all)|it's a tie|the rest {side})
    {name} (abstains|abstained|passes) [and] (the rest|everyone else) {side}
"""
