import re

import pytest

from grader.course.course import Course

FRESH = ("--fresh", "0")


@pytest.fixture(scope="module")
def stored(repo):
    """Every number that `double` meets without --fresh."""
    tiny = Course(repo / "tests/tiny_course").assignment("tiny")
    return {
        times * case.x
        for hidden in (False, True)
        for case in tiny.cases("doubles", hidden)
        for times in (1, 2)
    }


def test_finds_and_shrinks_what_the_stored_cases_miss(grade_tiny, stored):
    code = f"def double(x): return 2 * x if x < 40 or x in {stored} else 0"
    plain = grade_tiny(code)
    fresh = grade_tiny(code, options=FRESH)
    assert plain.failed == {}
    # `quadruple` fails its search too, and is carried forward.
    assert fresh.failed == {"double (public)": "wrong", "double (hidden)": "wrong"}
    assert "the mistake costs once" in fresh.entries["quadruple (public)"]["output"]
    shown = int(re.search(r"double\((\d+)\)", fresh.report)[1])
    assert shown not in stored and (shown == 40 or shown - 1 in stored)  # the next smaller number passes


@pytest.mark.slow
def test_a_correct_solution_loses_nothing(grade_tiny):
    assert grade_tiny(options=FRESH).failed == {}


@pytest.mark.slow
def test_a_hang_is_found_and_judged_but_never_shrunk(grade_tiny, stored, tmp_path):
    log = tmp_path / "hangs"
    code = f"""
        def quadruple(x):
            if x not in {stored}:
                with open({str(log)!r}, "a") as log:
                    log.write("hang\\n")
                while True:
                    pass
            return 4 * x
        """
    fresh = grade_tiny(code, options=(*FRESH, "--unconfined"))
    assert fresh.failed == {"quadruple (public)": "timeout", "quadruple (hidden)": "timeout"}
    assert log.read_text() == "hang\n" * 2 and "quadruple(" in fresh.report


def test_hypothesis_is_not_imported_without_the_flag(grader, tiny_copy):
    done = grader("grade", "tiny", "reference/tiny", cwd=tiny_copy, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "grader.grading.grade" in done.stderr and "hypothesis" not in done.stderr


def test_needs_a_course(grader, repo, tmp_path):
    done = grader("grade", "hw3", repo / "examples/hw3-forgets-bias", *FRESH, cwd=tmp_path, check=False)
    assert done.returncode == 2 and "--fresh needs the course" in done.stderr
