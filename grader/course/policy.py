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
    never_drop: bool = False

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
    grace_minutes: Annotated[int, Meta(ge=0, lt=24 * 60)] = 0
    drop_lowest: Annotated[int, Meta(ge=0)] = 0
    """How many homework scores each student drops."""
    letters: dict[str, Annotated[float, Meta(ge=0)]] = {}
    """Each letter grade, with the lowest course grade that earns it."""
    canvas_columns: dict[str, str | int] = {}
    """An item's assignment on Canvas, by title or id."""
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
        if self.drop_lowest >= len(self.homework) > 0:
            raise ValueError(f"`drop_lowest` is {self.drop_lowest}, which would leave no homework; lower it")
        if self.letters and min(self.letters.values()) > 0:
            raise ValueError(
                "`letters` needs a letter for every grade; add one that starts at 0, such as `F: 0`"
            )
        if len(set(self.letters.values())) < len(self.letters):
            raise ValueError("two `letters` start at the same grade; give each its own")
        for name in self.canvas_columns:
            if name == HOMEWORK or name not in (*self.homework, *self.weights):
                raise ValueError(f"`canvas_columns` has `{name}`, which is no homework and no other item")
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

    def days_late(self, due: datetime, submitted: datetime) -> int:
        return days_late(due, submitted, self.timezone, self.grace_minutes)

    def letter(self, percent: float) -> str | None:
        from_the_top = sorted(self.letters, key=lambda letter: -self.letters[letter])
        return next((letter for letter in from_the_top if self.letters[letter] <= max(percent, 0)), None)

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


def days_late(due: datetime, submitted: datetime, timezone: str, grace_minutes: int = 0) -> int:
    """Any part of a day counts, by the wall clock or by elapsed time, whichever gives fewer days."""
    # A due time covers its whole minute.
    due, submitted = (localised(each, timezone).replace(second=0, microsecond=0) for each in (due, submitted))
    by_wall_clock = submitted - due  # within one zone, Python ignores clock changes
    elapsed = by_wall_clock - ((submitted.utcoffset() or timedelta()) - (due.utcoffset() or timedelta()))
    late = min(by_wall_clock, elapsed) - timedelta(minutes=grace_minutes)
    return max(0, math.ceil(late / timedelta(days=1)))


def in_days(count: int, kind: str = "day") -> str:
    return f"{count} {kind}{'' if count == 1 else 's'}"


def describe(policy: Policy, homework_id: str) -> str:
    """The late and collaboration policy for one handout, in Markdown."""
    rules = []
    if homework_id in policy.homework:
        due = policy.due(homework_id)
        when = f"{due:%A} {due.day} {due:%B %Y} at {due:%H:%M}"
        rules.append(f"**Due** on {when} ({policy.timezone} time), unless you have an extension.")
        if policy.grace_minutes:
            rules[-1] += f" Work up to {in_days(policy.grace_minutes, 'minute')} after that is on time."
    if policy.cutoff_days:
        parts = policy.parts_of(homework_id) if homework_id in policy.homework else policy.parts
        lateness = "**Lateness** is counted in days, and any part of a day counts as a whole one."
        if len(parts) > 1:
            lateness += f" Of the {' and '.join(parts)} parts, the one handed in last sets it for all."
        if "written" in parts[1:]:
            lateness += f" The questions in `answers.yaml` belong to the {parts[0]} part."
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
    if policy.drop_lowest:
        scores = "score is" if policy.drop_lowest == 1 else f"{policy.drop_lowest} scores are"
        own = policy.homework.get(homework_id)
        exception = ", but never this one" if own and own.never_drop else ""
        rules.append(f"**Dropped homework.** Your lowest {scores} dropped{exception}.")
    if policy.collaboration:
        rules.append(f"**Collaboration.** {' '.join(policy.collaboration.split())}")
    return "\n".join(f"- {rule}" for rule in rules)
