"""A check that earns a share of its points."""

import math
from dataclasses import dataclass
from typing import Literal

from grader.checking.failing import fail


@dataclass(frozen=True)
class Score:
    name: str
    value: float
    share: float
    """Of the check's points, from 0 to 1."""
    leaderboard: Literal["", "asc", "desc"] = ""
    zero_at: float = 0.0
    full_at: float = 1.0
    detail: str = ""
    """What a student is told of this case, if it is their worst."""


def sliding_score(
    name: str, value: float, *, zero_at: float, full_at: float, leaderboard: bool = False, detail: str = ""
) -> Score:
    """For a check to return. Points rise evenly from `zero_at` to `full_at`, either of which may be the larger."""
    value, zero_at, full_at = float(value), float(zero_at), float(full_at)
    if zero_at == full_at or not math.isfinite(full_at - zero_at):
        raise ValueError(
            f"`zero_at` and `full_at` must be two different finite numbers, not {zero_at} and {full_at}"
        )
    if not math.isfinite(value):
        fail(f"Your {name} is {value}, not a finite number.")
    # Rounded, so that a measure which meets the mark but for its last bits earns everything.
    share = round(min(max((value - zero_at) / (full_at - zero_at), 0.0), 1.0), 9)
    if not leaderboard:
        return Score(name, value, share, "", zero_at, full_at, detail)
    return Score(name, value, share, "desc" if full_at > zero_at else "asc", zero_at, full_at, detail)
