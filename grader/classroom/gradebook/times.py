"""Reading dates and times from a table without guessing."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta, timezone, tzinfo
from typing import Any, Literal

from dateutil import parser

from grader.course.policy import localised, zone
from grader.csv_table import CsvRow, CsvTable

DateOrder = Literal["day-first", "month-first"]
_LARGEST_OFFSET = 14 * 3600
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
# dateutil takes these for fractions of an hour, or drops the minutes: 11.59pm, 23,59 h.
_DOTTED_TIME = re.compile(r"(?<![\d:])(\d\d?)[.,](\d\d)(?=\s*([ap]\.?m?|h)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class DateReader:
    """How the course's tables write times."""

    timezone: str
    order: DateOrder | None = None

    def of(self, table: CsvTable, column: int | None) -> "DateReader":
        """With the order of day and month that this column shows, as 25/02/2027 does."""
        dates = filter(None, (_YEAR_LAST.search(row[column]) for row in table.rows))
        shown = {_order_shown(date) for date in dates} - {None}
        return DateReader(self.timezone, self.order or (shown.pop() if len(shown) == 1 else None))

    def moment(self, row: CsvRow, column: int | None, time_of_day: time | None = None) -> datetime:
        """A date alone is read as `time_of_day`, and refused if there is none."""
        cell = row[column]
        text = _YEAR_LAST.sub(lambda date: self._year_first(row, date), cell)
        text = re.sub(r"(GMT|UTC)(?=[+-])", "", text)  # dateutil would reverse the sign, as POSIX does
        text = _DOTTED_TIME.sub(r"\1:\2", text)
        fix = "write it like 2027-02-01 23:59"
        zones: Any = self._zone
        try:
            # What the cell leaves out comes from the default, so two defaults reveal it.
            first, second = (
                parser.parse(text, default=default, tzinfos=zones)
                for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
            )
        except (ValueError, OverflowError):
            raise row.error(f"cannot read {cell[:60]!r} as a date and time; {fix}") from None
        if first.date() != second.date() or not 1970 < first.year < 3000:
            raise row.error(f"{cell[:60]!r} is not a whole date with its year; {fix}")
        if first.hour != second.hour:
            if time_of_day is None:
                raise row.error(f"{cell!r} has no time of day; {fix}")
            first = datetime.combine(first, time_of_day)
        return localised(first, self.timezone)

    def _year_first(self, row: CsvRow, date: re.Match[str]) -> str:
        first, second, year = int(date[1]), int(date[3]), int(date[4])
        order = self.order or _order_shown(date)
        if order is None and first != second:
            raise row.error(
                f"{date[0]} may have the day or the month first; "
                "pass --dates day-first or --dates month-first, or write it like 2027-02-01"
            )
        day, month = (first, second) if order == "day-first" else (second, first)
        if month > 12:
            raise row.error(f"{date[0]} is not a {order} date; write it like 2027-02-01")
        return f"{year + 2000 * (year < 100)}-{month:02}-{day:02}"

    def _zone(self, name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            if abs(offset) > _LARGEST_OFFSET:  # 21:00-23:00 is a span
                raise ValueError(offset)
            return timezone(timedelta(seconds=offset))
        own = zone(self.timezone)
        if name is None or name in (datetime(2027, month, 1, tzinfo=own).tzname() for month in (1, 7)):
            return own
        raise ValueError(name)


def _order_shown(date: re.Match[str]) -> DateOrder | None:
    if int(date[3]) > 12:
        return "month-first"
    return "day-first" if int(date[1]) > 12 or date[2] == "." else None
