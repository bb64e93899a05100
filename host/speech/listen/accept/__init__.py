"""What to do about an utterance. `rules.py` has the order, and the other files have the tests with their limits.

A lower limit takes or checks more that was meant, and more that was not. The models have never heard a person say the
host's name, so no limit asks how well that name was said.
"""

from .rules import RECOGNISED, SCREENING, accept

__all__ = ["RECOGNISED", "SCREENING", "accept"]
