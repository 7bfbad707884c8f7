import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.batch.store import FORMAT, read_batch, read_record, results_path
from grader.classroom.exports.uploads import Submitter
from grader.classroom.review.report import write_report
from grader.errors import UsageError

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_still_opens(version, tmp_path):
    directory = shutil.copytree(STORED / f"format-{version}", tmp_path / "batch")
    batch = read_batch(directory)
    totals = {row.students[0].sid: row.total for row in batch.rows}
    assert totals == {"00000": 15, "00001": 13, "00002": 15}
    record = read_record(directory, batch.rows[1])
    assert {check.question for check in record.grade.checks if check.failure} == {"double"}
    assert record.sources["tiny.py"].endswith(b"def double(x): return x\n")
    assert json.loads(results_path(directory, batch.rows[1].students[0]).read_bytes())["score"] == 13
    write_report(directory)
    assert "Student 001" in (directory / "report.html").read_text("utf-8")


def test_an_unfinished_batch_is_not_read_as_a_whole_class(tmp_path):
    index = (STORED / "format-1/batch.json").read_text()
    (tmp_path / "batch.json").write_text(index.replace('"finished":true', '"finished":false'))
    with pytest.raises(UsageError, match="interrupted"):
        read_batch(tmp_path)


@given(st.sets(st.text("./\\%2EF é", min_size=1) | st.text(min_size=150, max_size=300), max_size=8))
def test_each_label_has_a_file_of_its_own_inside_the_folder(labels):
    paths = {results_path(Path("out"), Submitter(label)) for label in labels}
    assert len(paths) == len(labels)
    assert all(path.parent == Path("out/results") and len(path.name.encode()) < 200 for path in paths)
