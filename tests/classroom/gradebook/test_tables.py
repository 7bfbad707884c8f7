"""Tables as spreadsheets save them: the same result, or a message that names the cause."""

import pytest

from grader.classroom.gradebook.roster import Person, Roster, Unmatched, read_roster
from grader.classroom.gradebook.scores import read_grades
from grader.classroom.gradebook.times import DateReader
from grader.csv_table import CsvRow
from grader.errors import UsageError

HEADER = "Name,SID,Total Score,Max Points,Submission Time\n"
CLEAN = HEADER + "Student 001,007,8.5,10,2027-02-13 21:30:00 -0500\n"


@pytest.fixture
def read(tmp_path):
    def read(text, title=None, order=None):
        (tmp_path / "t.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        source = read_grades(tmp_path / "t.csv", title, DateReader("America/New_York", order))
        return [(person, mark) for _, person, mark in source.scores]

    return read


def at(time):
    return CLEAN.replace("2027-02-13 21:30:00 -0500", time)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace("8.5", "8,5"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("8.5", '"8,5"').replace("007", "'007"),
        CLEAN.replace(HEADER, HEADER.upper().replace(" ", "_")),
        "Grades, spring\n\n" + CLEAN.replace("\n", "\n,,,,\n"),
        CLEAN.replace("8.5", '"8,500"'),
        CLEAN.replace("8.5", "8.5E+00"),
        at("2027-02-14T02:30Z"),
        at("13.02.2027 21:30"),
        at("2/13/27 9:30 PM EST"),
        at("2027-02-14 03:30 GMT+1"),
        at('"Saturday, 13 February 2027, 9:30 PM"'),
    ],
)
def test_the_same_table_saved_differently(read, text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (at("02/03/2027 21:30"), "line 2: 02/03/2027 may have the day or the month first"),
        (at("2027-02-13"), "no time of day"),
        (at("Feb 13 21:30"), "not a whole date"),
        (at("2027-02-13 21.30 h"), "cannot read"),
        (at("2027-02-13 21:00-23:00"), "cannot read"),
        (at("2027-02-13 21:30 IST"), "cannot read"),
        (CLEAN.replace("8.5", "8,5"), "more cells than the header"),
        (CLEAN.replace("8.5,10", '"1,250",2000'), "fraction or thousands"),
        (CLEAN.replace("8.5", "nan"), "plain number"),
        (CLEAN.replace("007", "1.23E+08"), "rounded the id"),
        (CLEAN.replace("Student", '"Student') + CLEAN, "not closed"),
        (CLEAN.replace("Max Points", "Total Score"), "two columns"),
        (CLEAN + "Student 002,008,1,20,\n", "holds 10 and 20"),
        (CLEAN.encode("utf-16"), "save it as `CSV UTF-8`"),
        ("", "no header row"),
    ],
)
def test_what_is_ambiguous_is_refused(read, text, cause):
    with pytest.raises(UsageError, match=cause):
        read(text)


@pytest.mark.parametrize("clock", ["11.59pm", "11,59 PM", "11.59 p.m.", "11:59:00.0 PM", "23h59"])
def test_the_minutes_of_a_time_are_never_lost(clock):
    moment = DateReader("UTC").moment(CsvRow("here", [f"2027.01.25 {clock}"]), 0)
    assert f"{moment:%d %H:%M:%S}" == "25 23:59:00"


def test_the_order_of_day_and_month_can_be_given(read):
    assert read(at("02/03/2027 21:30"), order="day-first") == read(at("2027-03-02 21:30"))


def test_one_assignment_of_a_whole_course_file(read):
    text = CLEAN.replace(HEADER, "Name,SID,Exam 1,Exam 1 - Max Points,Exam 1 - Submission Time\n")
    assert read(text, "Exam 1") == read(CLEAN)
    with pytest.raises(UsageError, match="pick one of Exam 1"):
        read(text)


def test_a_canvas_gradebook_is_a_roster(tmp_path):
    (tmp_path / "r.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5)\n,,,,,Muted\n Points Possible,,,,,10\n"
        '"001, Student",4321,007,s001,A,3\n'
    )
    assert read_roster(tmp_path / "r.csv").students == [
        Person("001, Student", "007", "", "4321", "s001", "A")
    ]


@pytest.mark.parametrize("typed", ["12,345", "12.345", "12 345", "12345.0", "\uff11\uff12\uff13\uff14\uff15"])
def test_an_id_that_was_formatted_as_a_number(typed):
    students = [Person("Student 001", "012345"), Person("Student 002", "12")]
    assert Roster(students).find(Person(typed)) == students[0]


def test_matching():
    one, two = Person("Student A", "007", "a@example.edu", "41"), Person("Student B", "008", "b@example.edu")
    roster = Roster([one, two, Person("Student B", "009")])
    for clue in (Person(sid="7"), Person("", "typo", "A@Example.edu"), Person("a, student"), Person("41")):
        assert roster.find(clue) == one
    for clue, why in [
        (Person("Student B"), "could be"),
        (Person("", one.sid, two.email), "could be"),
        (Person("Student A", "555"), "not on the roster"),
    ]:
        with pytest.raises(Unmatched, match=why):
            roster.find(clue)
