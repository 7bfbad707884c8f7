"""The course's rules on weights, deadlines and collaboration: the `policy` of course.yaml."""

import math
from datetime import datetime, timedelta, tzinfo
from typing import Annotated, Any

from msgspec import Meta, field

from grader.course.yamlfile import Strict
from grader.errors import UsageError

HOMEWORK = "homework"
"""The key in `weights` that all homework shares. Every other key is one graded item, such as an exam."""

_Days = Annotated[int, Meta(ge=0)]
_Positive = Annotated[float, Meta(gt=0)]


class HomeworkPolicy(Strict, frozen=True):
    due: Any  # YAML reads 23:59:00 as a datetime but 23:59 as text
    grace_days: _Days | None = None
    """The most grace days that it takes, where that is not `grace_days_per_homework`."""
    parts: list[str] | None = None
    weight: _Positive = 1
    """Relative to the other homework."""

    def __post_init__(self) -> None:
        try:
            if ":" in str(self.due) and self.deadline:
                return
        except ValueError:
            pass
        raise ValueError(f"`due` is {self.due}; write a date and a time, such as 2027-02-01 23:59")

    @property
    def deadline(self) -> datetime:
        return datetime.fromisoformat(str(self.due))


class Policy(Strict, frozen=True):
    timezone: str = "UTC"
    weights: dict[str, _Positive] = field(default_factory=lambda: {HOMEWORK: 100.0})
    homework: dict[str, HomeworkPolicy] = {}
    parts: list[str] = field(default_factory=lambda: ["programming"])
    grace_days: _Days = 0
    grace_days_per_homework: _Days | None = None
    late_multipliers: list[Annotated[float, Meta(ge=0, le=1)]] = []
    """The share kept after one, two, ... late days that grace days do not cover."""
    cutoff_days: _Days = 0
    collaboration: str = ""

    def __post_init__(self) -> None:
        if not math.isclose(total := sum(self.weights.values()), 100):
            raise ValueError(f"`weights` add up to {total:g}; make them add up to 100")
        if len(self.late_multipliers) != self.cutoff_days:
            raise ValueError(
                f"`cutoff_days` is {self.cutoff_days}, so `late_multipliers` needs {self.cutoff_days} "
                "numbers, one for each day"
            )
        if self.late_multipliers != sorted(self.late_multipliers, reverse=True):
            raise ValueError("`late_multipliers` rise, so later work would keep more; list the largest first")
        if self.grace_days and not self.cutoff_days:
            raise ValueError("grace days need `cutoff_days`, the last late day on which work is accepted")
        if self.homework and HOMEWORK not in self.weights:
            raise ValueError(f"`weights` needs the key `{HOMEWORK}`")
        for name in self.homework:
            if name in self.weights:
                raise ValueError(f"`{name}` is homework; give it its `weight` there, not in `weights`")
            if not (parts := self.parts_of(name)) or len(set(parts)) < len(parts):
                raise ValueError(f"`{name}` needs `parts`, each listed once")

    def parts_of(self, homework_id: str) -> list[str]:
        own = self.homework[homework_id].parts
        return self.parts if own is None else own

    def due(self, homework_id: str) -> datetime:
        return localised(self.homework[homework_id].deadline, self.timezone)

    def grace_limit(self, homework_id: str) -> int:
        """The most grace days that one homework can take."""
        own = self.homework[homework_id].grace_days if homework_id in self.homework else None
        limit = self.grace_days_per_homework if own is None else own
        return min(self.grace_days, self.cutoff_days, self.grace_days if limit is None else limit)


def zone(timezone: str) -> tzinfo:
    from zoneinfo import ZoneInfo  # slow to import, and `grade` needs no clock

    try:
        return ZoneInfo(timezone)
    except (KeyError, ValueError, OSError):
        raise UsageError(
            f"course.yaml: `{timezone}` is not a time zone; write one such as America/New_York"
        ) from None


def localised(moment: datetime, timezone: str) -> datetime:
    """The moment on the course's wall clock. One without an offset is taken to be on it already."""
    return moment.astimezone(zone(timezone)) if moment.tzinfo else moment.replace(tzinfo=zone(timezone))


def days_late(due: datetime, submitted: datetime, timezone: str) -> int:
    """Any part of a day counts, by the wall clock or by elapsed time, whichever gives fewer days."""
    due, submitted = localised(due, timezone), localised(submitted, timezone)
    by_wall_clock = submitted - due  # within one zone, Python ignores clock changes
    elapsed = by_wall_clock - ((submitted.utcoffset() or timedelta()) - (due.utcoffset() or timedelta()))
    return max(0, math.ceil(min(by_wall_clock, elapsed) / timedelta(days=1)))


def in_days(count: int, kind: str = "day") -> str:
    return f"{count} {kind}{'' if count == 1 else 's'}"


def describe(policy: Policy, homework_id: str) -> str:
    """The late and collaboration policy for one handout, in Markdown."""
    rules = []
    if homework_id in policy.homework:
        due = policy.due(homework_id)
        when = f"{due:%A} {due.day} {due:%B %Y} at {due:%H:%M}"
        rules.append(f"**Due** on {when} ({policy.timezone} time), unless you have an extension.")
    if policy.cutoff_days:
        parts = policy.parts_of(homework_id) if homework_id in policy.homework else policy.parts
        lateness = "**Lateness** is counted in days, and any part of a day counts as a whole one."
        if len(parts) > 1:
            lateness += f" Of the {' and '.join(parts)} parts, the one handed in last sets it for all."
        rules.append(lateness)
        if policy.grace_days:
            rules.append(
                f"**Grace days.** You have {policy.grace_days} for the term, and this homework can take "
                f"{policy.grace_limit(homework_id)} of them. Each cancels one late day. They are spent "
                "for you, in the order of the due dates."
            )
        shares = [
            f"{share * 100:g}% after {in_days(days)}" for days, share in enumerate(policy.late_multipliers, 1)
        ]
        uncovered = "Of the late days that remain, each costs" if policy.grace_days else "Each late day costs"
        rules.append(f"**Penalty.** {uncovered} part of your score: you keep {', '.join(shares)}.")
        rules.append(
            f"**Cut-off.** Work more than {in_days(policy.cutoff_days)} late scores 0"
            + (". Grace days cannot save it, and none is spent on it." if policy.grace_days else ".")
        )
    elif rules:
        rules.append("**Late work** scores 0.")
    if policy.collaboration:
        rules.append(f"**Collaboration.** {' '.join(policy.collaboration.split())}")
    return "\n".join(f"- {rule}" for rule in rules)
