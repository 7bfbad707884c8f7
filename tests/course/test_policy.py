from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.policy import Policy, days_late, describe
from grader.course.yamlfile import load
from grader.errors import UsageError

NEW_YORK = "America/New_York"


@pytest.mark.parametrize(
    ("due", "submitted", "days"),
    [
        ("2027-02-01 23:59", "2027-01-20 10:00", 0),
        ("2027-02-01 23:59", "2027-02-01 23:59", 0),
        ("2027-02-01 23:59", "2027-02-01 23:59:59", 0),
        ("2027-02-01 23:59", "2027-02-02 00:00", 1),
        ("2027-02-01 23:59", "2027-02-04 23:59", 3),
        ("2027-02-01 23:59", "2027-02-05 00:00", 4),
        ("2027-02-01 23:59", "2027-02-02 04:59+00:00", 0),
        ("2027-11-06 20:00", "2027-11-07 19:30", 1),  # 24.5 hours, as the clocks go back
        ("2027-03-13 20:00", "2027-03-14 20:30", 1),  # 23.5 hours, as they go forward
    ],
)
def test_days_late(due, submitted, days):
    assert days_late(datetime.fromisoformat(due), datetime.fromisoformat(submitted), NEW_YORK) == days


@given(
    change=st.sampled_from([datetime(2027, 3, 14), datetime(2027, 11, 7), datetime(2027, 10, 3)]),
    name=st.sampled_from([NEW_YORK, "Australia/Lord_Howe", "Asia/Kolkata"]),
    hours_before=st.integers(0, 96),
    days=st.integers(0, 5),
)
def test_a_clock_change_never_costs_a_day(change, name, hours_before, days):
    due = (change - timedelta(hours=hours_before)).replace(tzinfo=ZoneInfo(name))
    by_wall_clock = due + timedelta(days=days)
    by_stopwatch = due.astimezone(timezone.utc) + timedelta(days=days)
    assert days_late(due, by_wall_clock, name) <= days
    assert days_late(due, by_stopwatch, name) <= days
    assert days_late(due, by_stopwatch + timedelta(minutes=61), name) == days + 1


def read(tmp_path, text):
    (tmp_path / "policy.yaml").write_text(text)
    return load(tmp_path / "policy.yaml", Policy)


def test_the_handout_text_follows_the_data(tmp_path):
    policy = read(
        tmp_path,
        "{grace_days: 5, cutoff_days: 2, late_multipliers: [0.9, 0.4], collaboration: Work alone., "
        "homework: {a: {due: '2027-02-01 17:00', grace_days: 1}}}",
    )
    text = describe(policy, "a")
    for words in ("Monday 1 February 2027 at 17:00", "have 5", "take 1", "40% after 2 days", "Work alone."):
        assert words in text
    assert describe(Policy(), "a") == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("weights: {homework: 50, exam: 40}", "add up to 90"),
        ("cutoff_days: 2", "needs 2 numbers"),
        ("{cutoff_days: 2, late_multipliers: [0.25, 0.5]}", "largest first"),
        ("{cutoff_days: 1, late_multipliers: [75]}", "late_multipliers.1"),
        ("grace_days: 2", "need `cutoff_days`"),
        ("homework: {a: {due: 2027-02-01}}", "homework.a`: `due` is 2027-02-01; write a date and a time"),
        ("homework: {a: {due: 2027-02-01 23:59, parts: []}}", "needs `parts`"),
        ("{timezone: Eastern, homework: {a: {due: 2027-02-01 23:59}}}", "not a time zone"),
    ],
)
def test_a_policy_that_cannot_be_meant_is_refused(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause):
        describe(read(tmp_path, text), "a")
