"""What student code finds around it, and what it leaves behind."""

import shutil

import pytest

BY_CHANCE = """
import random, sys
import numpy as np

def double(x):
    return hash("a") % 1000 + random.random() + np.random.rand() + np.random.default_rng().random()

def quadruple(x):
    assert not {"hypothesis", "pytest", "checks"} & set(sys.modules)
    return 4 * x

def centre(values):
    values -= values.mean()
    return values
"""


@pytest.mark.slow
def test_results_depend_on_neither_chance_nor_the_environment(grade_tiny):
    first = grade_tiny(after=BY_CHANCE, env={"PYTHONHASHSEED": "1"})
    second = grade_tiny(after=BY_CHANCE, env={"PYTHONHASHSEED": "2", "CI": "true", "HOME": "/nonexistent"})
    assert first.document == second.document
    assert first.lost() == {"double": "wrong"}
    assert "changes its argument `values`" in first.feedback("centre")


@pytest.mark.slow
def test_a_check_that_breaks_is_the_graders_error_on_that_question_only(
    grade_tiny, grader, tiny_course, tmp_path
):
    course = shutil.copytree(tiny_course, tmp_path / "course")
    checks = course / "reference/tiny/checks.py"
    fragile = "student.centre(case.values)[0].item(); expect(student.centre("
    checks.write_text(checks.read_text().replace("expect(student.centre(", fragile))
    grader("build", cwd=course)
    results = grade_tiny(after="def centre(values): pass\n", course=course, status=1)
    assert results.lost() == {"centre": "grader_error"}
    assert "not your fault" in results.feedback("centre")
