"""A synthetic class as the files that a TA would download: an export, a roster and grade CSVs."""

from collections import Counter
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

import msgspec
import yaml

from grader.classroom.demo.students import SyntheticStudent
from grader.classroom.exports.gradescope_metadata import METADATA
from grader.course.policy import HOMEWORK, Policy
from grader.spreadsheet import Cell, csv_bytes

EXPORT, ROSTER, EXTENSIONS = "export", "roster.csv", "extensions.csv"
_README = """\
This class is synthetic. `grader demo-class` made it, and no person wrote any of it.
planted.json lists the mistakes, the lateness and the copy that were put in.
The submissions are made from the course's solutions, so keep them from students.
"""
_SAMPLE_DUE = datetime(2027, 2, 1, 23, 59, tzinfo=timezone.utc)
_POINTS = 20


def graded_elsewhere(policy: Policy, homework: str) -> list[str]:
    """The homework's other parts, and the exams and such. Each gets a grade CSV of its name."""
    if homework not in policy.homework:
        return []
    parts = [f"{homework}.{part}" for part in policy.parts_of(homework)[1:]]
    return parts + [item for item in policy.weights if item != HOMEWORK]


def write_class(
    folder: Path, students: list[SyntheticStudent], homework: str, policy: Policy, seed: int
) -> None:
    random = Random(seed)
    due = policy.due(homework) if homework in policy.homework else _SAMPLE_DUE
    files = {"README.txt": _README.encode(), "planted.json": _planted(students, homework)}
    metadata = {}
    for number, student in enumerate(students, 1):
        upload = f"submission_{number:06}"
        submitted = due + timedelta(days=student.days_late, minutes=-random.randint(90, 1300))
        metadata[upload] = {
            ":submitters": [{":name": student.name, ":sid": student.sid, ":email": student.email}],
            ":created_at": submitted.astimezone(timezone.utc),
            ":status": "processed",
        }
        files |= {f"{EXPORT}/{upload}/{name}": source for name, source in student.files.items()}
    files[f"{EXPORT}/{METADATA}"] = yaml.safe_dump(metadata, explicit_start=True, sort_keys=False).encode()
    files[ROSTER] = csv_bytes([["Name", "SID", "Email"], *([s.name, s.sid, s.email] for s in students)])
    extended = [[student.email, homework, 2] for student in students if student.days_late == 2][:1]
    files[EXTENSIONS] = csv_bytes([["student", "homework", "days"], *extended])  # type: ignore[list-item]
    for item in graded_elsewhere(policy, homework):
        files[f"{item}.csv"] = _grades(students, due - timedelta(hours=3), random)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _grades(students: list[SyntheticStudent], submitted: datetime, random: Random) -> bytes:
    rows: list[list[Cell]] = [
        ["Name", "SID", "Email", "Total Score", "Max Points", "Status", "Submission Time"]
    ]
    for student in students:
        score = round(random.triangular(_POINTS / 2, _POINTS, _POINTS) * 2) / 2
        when = f"{submitted:%Y-%m-%d %H:%M:%S %z}"
        rows.append([student.name, student.sid, student.email, score, _POINTS, "Graded", when])
    return csv_bytes(rows)


def _planted(students: list[SyntheticStudent], homework: str) -> bytes:
    planted = {
        "format": 1,
        "synthetic": True,
        "assignment": homework,
        "mistakes": dict(Counter(student.mistake for student in students if student.mistake).most_common()),
        "mistake_of": {student.sid: student.mistake for student in students if student.mistake},
        "other_fault_of": {student.sid: student.other_fault for student in students if student.other_fault},
        "wrong_answers": dict(Counter(student.wrong_answer for student in students if student.wrong_answer)),
        "wrong_file": [student.sid for student in students if student.handed_in_the_wrong_file],
        "days_late": {student.sid: student.days_late for student in students if student.days_late},
        "copied_from": {student.sid: student.copied_from for student in students if student.copied_from},
    }
    return msgspec.json.format(msgspec.json.encode(planted)) + b"\n"
