"""The policy applied to one student's scores. Pure: nothing is stored from one run to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from grader.classroom.gradebook.scores import PartScore
from grader.course.policy import HOMEWORK, Policy, in_days


class GradedPart(NamedTuple):
    """What one file of scores is for: a part of a homework, or a whole item such as an exam."""

    item: str
    part: str = ""

    def __str__(self) -> str:
        return f"{self.item}.{self.part}" if self.part else self.item


@dataclass
class ItemGrade:
    """One homework, exam or other item. With no `percent` and not excused, it is open, which is not a 0."""

    item: str
    percent: float | None = None
    excused: bool = False
    dropped: bool = False
    days_late: int | None = None
    grace_spent: int | None = None
    weight: float = 0
    """Its share of the course grade, out of 100."""
    steps: list[str] = field(default_factory=list)
    """The working, in sentences that the student may read."""
    waiting_for: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CourseGrade:
    outcomes: list[ItemGrade]
    grace_left: int | None

    @property
    def weight_graded(self) -> float:
        return sum(outcome.weight for outcome in self.outcomes if outcome.percent is not None)

    @property
    def so_far(self) -> float | None:
        earned = sum(outcome.weight * (outcome.percent or 0) for outcome in self.outcomes)
        return earned / self.weight_graded if self.weight_graded else None

    @property
    def final(self) -> float | None:
        decided = all(outcome.excused or outcome.percent is not None for outcome in self.outcomes)
        return self.so_far if decided else None


def rounded(number: float) -> float:
    """To two decimals, with a half rounded up, even where floats leave it a hair below."""
    return float(Decimal(f"{number:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def pieces(policy: Policy) -> dict[str, list[GradedPart]]:
    """Every item of the course with its pieces: the homework by due date, then the rest."""
    homework = sorted(policy.homework, key=lambda name: (policy.due(name), name))
    return {name: [GradedPart(name, part) for part in policy.parts_of(name)] for name in homework} | {
        name: [GradedPart(name)] for name in policy.weights if name != HOMEWORK
    }


def course_grade(
    policy: Policy, scores: Mapping[GradedPart, PartScore], extensions: Mapping[str, datetime]
) -> CourseGrade:
    """A piece that is not in `scores` has not been graded for anyone yet."""
    grace = _Grace(policy.grace_days, policy.grace_days)
    due = {name: extensions.get(name) or policy.due(name) for name in policy.homework}
    items = pieces(policy)
    outcomes = {item: _add_up(item, parts, scores) for item, parts in items.items()}
    for name in sorted(due, key=lambda name: (due[name].timestamp(), name)):
        if any(piece in scores for piece in items[name]) and not outcomes[name].excused:
            extended = f", extended from {_when(policy.due(name))}" if name in extensions else ""
            outcomes[name].steps.insert(0, f"Due {_when(due[name])}{extended}.")
            _charge(outcomes[name], [scores.get(piece) for piece in items[name]], due[name], grace, policy)
    _drop_lowest(outcomes, policy)
    _weigh(outcomes, policy)
    return CourseGrade(list(outcomes.values()), grace.least if grace.least == grace.most else None)


@dataclass
class _Grace:
    """Grace days in hand: a range, for as long as the lateness of some earlier homework is unknown."""

    least: int
    most: int
    unknown: list[str] = field(default_factory=list)


def _add_up(item: str, parts: list[GradedPart], scores: Mapping[GradedPart, PartScore]) -> ItemGrade:
    outcome = ItemGrade(item)
    if not any(piece in scores for piece in parts):
        outcome.steps.append("No scores were given for it.")
        return outcome
    counted = []
    for piece in parts:
        score = scores.get(piece, PartScore("ungraded", why="no scores were given for it"))
        words = {
            "graded": f"{score.points:g} of {score.maximum:g} points",
            "ungraded": score.why,
            "missing": "nothing handed in",
            "zeroed": f"nothing handed in, counted as 0 of {score.maximum:g} points",
            "excused": "excused",
        }[score.state]
        handed_in = f", handed in {_when(score.submitted)}" if score.submitted else ""
        label = f"{piece.part.capitalize()} part" if piece.part else "Score"
        outcome.steps.append(f"{label}: {words}{handed_in}.")
        if score.set_by_staff:
            outcome.steps.append(f"Points set by the staff: {', '.join(score.set_by_staff)}.")
        if score.state in ("ungraded", "missing"):
            outcome.waiting_for.append(
                f"{piece}: {words} ({score.where})" if score.where else f"{piece}: {words}"
            )
        if score.state != "excused":
            counted.append(score)
    outcome.excused = not counted
    if counted and not outcome.waiting_for:
        points, maximum = sum(score.points for score in counted), sum(score.maximum for score in counted)
        outcome.percent = 100 * points / maximum
        if len(counted) > 1:
            outcome.steps.append(
                f"Together: {points:g} of {maximum:g} points, {rounded(outcome.percent):.2f}%."
            )
    return outcome


def _charge(
    outcome: ItemGrade, scores: list[PartScore | None], due: datetime, grace: _Grace, policy: Policy
) -> None:
    """Spend grace days on one homework and take off its penalty."""
    timed = [score for score in scores if score is None or score.needs_time]
    times = [score.submitted for score in timed if score and score.submitted]
    days = max((policy.days_late(due, time) for time in times), default=0)
    limit = policy.grace_limit(outcome.item)
    if days > policy.cutoff_days:  # whatever is still open, it cannot make the work earlier
        outcome.percent, outcome.days_late, outcome.grace_spent, outcome.waiting_for = 0, days, 0, []
        outcome.steps.append(
            f"{in_days(days)} late, past the cut-off of {in_days(policy.cutoff_days)}: "
            "it scores 0 and spends no grace days."
        )
        return
    if len(times) < len(timed):
        grace.least = max(0, grace.least - limit)
        grace.unknown.append(outcome.item)
        if not outcome.waiting_for:
            _hold(outcome, "the time when it was handed in is unknown")
        return
    outcome.days_late = days
    in_hand = str(grace.most) if grace.least == grace.most else f"{grace.least} to {grace.most}"
    fewest, most = min(days, limit, grace.least), min(days, limit, grace.most)
    grace.least, grace.most = grace.least - fewest, grace.most - most
    if fewest != most:
        _hold(outcome, f"{in_days(days)} late, and the grace days left depend on {', '.join(grace.unknown)}")
        return
    outcome.grace_spent = most
    if not days:
        outcome.steps += ["On time."] if times else []
        return
    outcome.steps.append(f"{in_days(days)} late.")
    if policy.grace_days:
        spent = in_days(most, "grace day")
        outcome.steps.append(f"Spends {spent}: {in_hand} available, and this homework takes at most {limit}.")
    if days > most:
        kept = policy.late_multipliers[days - most - 1]
        outcome.steps.append(
            f"With {in_days(days - most, 'late day')} not covered, it keeps {kept * 100:g}%."
        )
        outcome.percent = outcome.percent and outcome.percent * kept


def _hold(outcome: ItemGrade, why: str) -> None:
    outcome.percent = None
    outcome.waiting_for.append(f"{outcome.item}: {why}")
    outcome.steps.append(f"{why[0].upper()}{why[1:]}.")


def _drop_lowest(outcomes: dict[str, ItemGrade], policy: Policy) -> None:
    """Of the homework decided so far, drop what helps most. With unequal weights that need not be the lowest."""
    percent = {name: each.percent for name, each in outcomes.items() if each.percent is not None}
    weight = {name: policy.homework[name].weight for name in percent if name in policy.homework}
    droppable = [name for name in weight if not policy.homework[name].never_drop]
    count = min(policy.drop_lowest, len(weight) - 1)
    if count <= 0:
        return

    def mean(without: list[str]) -> float:
        kept = [name for name in weight if name not in without]
        return sum(weight[name] * percent[name] for name in kept) / sum(weight[name] for name in kept)

    def furthest_below(level: float) -> list[str]:
        below = [name for name in droppable if percent[name] <= level + 1e-9]
        return sorted(below, key=lambda name: weight[name] * (percent[name] - level))[:count]

    # Dinkelbach's method: repeat until the mean stops rising, which it does only at the best choice.
    dropped = furthest_below(mean([]))
    while mean(better := furthest_below(mean(dropped))) > mean(dropped):
        dropped = better
    for name in dropped:
        outcomes[name].dropped = True


def _weigh(outcomes: dict[str, ItemGrade], policy: Policy) -> None:
    """Excused or dropped homework leaves its weight to the other homework; another item leaves it to everything."""
    counted = [name for name, outcome in outcomes.items() if not outcome.excused and not outcome.dropped]
    homework = {name: policy.homework[name].weight for name in counted if name in policy.homework}
    weights = {name: policy.weights[name] for name in counted if name not in homework}
    for name, share in homework.items():
        weights[name] = policy.weights[HOMEWORK] * share / sum(homework.values())
    for name, weight in weights.items():
        outcomes[name].weight = 100 * weight / sum(weights.values())


def _when(moment: datetime) -> str:
    return f"{moment:%a %Y-%m-%d %H:%M:%S %Z}"
