"""Sentences that must cause nothing. Vosk has to expect them too, or it would bend them into listed ones."""

from .templates import expand
from .wordings import REFUSING, SECOND_THOUGHTS

REFUSALS = f"""
    ({"|".join(expand(REFUSING))}|let's not|no|why|we'll) {{verb}}
    {{verb}} ({"|".join(expand(SECOND_THOUGHTS))})
"""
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
