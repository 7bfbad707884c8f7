"""An object of the staff's that a check passes to student code."""

from collections import Counter
from collections.abc import Sequence
from typing import Any


class StaffObject:
    """`target` stays with the judge. Student code can call or read the names in `offers`, and nothing else."""

    def __init__(self, target: Any, offers: Sequence[str]) -> None:
        self.target, self.offers = target, tuple(offers)
        self.calls: Counter[str] = Counter()
        """How often student code has called each method."""
        for name in self.offers:
            getattr(target, name)  # a misspelt name is the author's error, and must not be the student's
