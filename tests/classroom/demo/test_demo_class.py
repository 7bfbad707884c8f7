import csv
import json

import pytest

FILES = {
    "assignment.yaml": """\
title: A package, data and a manual question
support: [units.py]
questions:
  scale:
    file: shapes/sizes.py
    inputs: {x: "st.integers(-9, 9)"}
    points: [1, 1]
  essay:
    manual: {prompt: Why?, points: 3}
""",
    "shapes/sizes.py": '''\
from pathlib import Path

import units


def scale(x):
    """x in the course's units."""
    factor = int(Path("data/factor.txt").read_text()) if Path("data").is_dir() else 3
    return x * factor + units.OFFSET
''',
    "units.py": "OFFSET = 1\n",
    "data/factor.txt": "3\n",
}


@pytest.mark.slow
def test_an_assignment_with_a_package_a_manual_question_and_no_mistakes(grader, tiny_copy, tmp_path):
    for name, text in FILES.items():
        path = tiny_copy / "reference/shapes" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    grader("build", "shapes", "--jobs", 1, cwd=tiny_copy)
    grader("demo-class", "shapes", "-n", 6, "-o", tmp_path / "demo", "--run", cwd=tiny_copy)

    faulty = json.loads((tmp_path / "demo/planted.json").read_text())["other_fault_of"]
    with (tmp_path / "demo/results/scores.csv").open() as stream:
        rows = list(csv.DictReader(stream))
    assert len(faulty) == 2 and {row["essay"] for row in rows} == {"pending"}
    assert [row["scale"] for row in rows] == ["0" if row["student"] in faulty else "2" for row in rows]
