"""Cases of real sizes, from the build to a student's own check."""

import json
import zipfile

import pytest

pytestmark = pytest.mark.slow

FILES = {
    "assignment.yaml": """
title: Large cases
questions:
  row_sum: {file: big.py, inputs: rows, points: 2}
  length: {inputs: "[{'text': 'word ' * 600_000}]", points: 2}
""",
    "big.py": """
def row_sum(X, row):
    return X[row].astype("float32").sum()

def length(text):
    return len(text)
""",
    "strategies.py": """
import numpy as np
from grader.strategies import Cases

SEEN, UNSEEN = (np.random.default_rng(seed).random((500, 784)) for seed in (1, 2))
rows = Cases(
    fixed=[{"X": SEEN, "row": row} for row in range(20)], hidden_fixed=[{"X": UNSEEN, "row": row} for row in range(20)]
)
""",
}


def test_a_large_array_is_stored_once_and_a_hidden_one_is_not_published(grader, tmp_path):
    folder, student = tmp_path / "reference/big", tmp_path / "assignments/big"
    folder.mkdir(parents=True)
    (tmp_path / "course.yaml").write_text("name: Large\n")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    grader("build", "--jobs", 1, cwd=tmp_path)
    assert (folder / "cases.bin").stat().st_size < 50_000
    assert [len(list(each.glob("cases/*.npy"))) for each in (folder, student / ".grader")] == [2, 1]
    for command, count in (("kit", 1), ("bundle", 3)):
        grader(command, "big", "-o", tmp_path / "out.zip", cwd=tmp_path)
        assert (
            sum(name.endswith(".npy") for name in zipfile.ZipFile(tmp_path / "out.zip").namelist()) == count
        )

    # Added up in another order, a float32 sum differs in its sixth digit.
    (student / "big.py").write_text(FILES["big.py"].replace(".sum()", ".cumsum()[-1]"))
    grader("check", cwd=student)
    assert json.loads(grader("grade", "big", student, "--json", cwd=tmp_path).stdout)["score"] == 4

    (student / "big.py").write_text(FILES["big.py"].replace("sum()", "mean()").replace("len(text)", "0"))
    report = grader("check", cwd=student, check=False).stdout
    stored = next(student.glob(".grader/cases/*.npy")).relative_to(student).as_posix()
    assert f'X = np.load("{stored}")' in report and len(report) < 50_000

    next(folder.glob("cases/*.npy")).unlink()
    assert (
        "is missing; run `grader build big`"
        in grader("grade", "big", student, cwd=tmp_path, check=False).stderr
    )
    grader("build", "--jobs", 1, cwd=tmp_path)
    assert len(list(folder.glob("cases/*.npy"))) == 2
