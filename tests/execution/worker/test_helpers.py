"""A correct helper runs in the judge on the student's arguments, and is held to the student's limits."""

import shutil
import sys

import pytest

COSTLY_ON_REQUEST = """
    if x == "loop":
        while True:
            pass
    if isinstance(x, str):
        return np.ones(int(x) << 20, np.uint8).size
    return 2 * x
"""
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only there")


@pytest.fixture(scope="module")
def course(grader, tiny_course, tmp_path_factory):
    course = shutil.copytree(tiny_course, tmp_path_factory.mktemp("costly") / "course")
    solution = course / "reference/tiny/tiny.py"
    solution.write_text(solution.read_text().replace("\n    return 2 * x\n", COSTLY_ON_REQUEST))
    grader("build", cwd=course)
    return course


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "carried_forward"), [("loop", False), ("100", True), pytest.param("300", False, marks=ON_LINUX)]
)
def test_a_correct_helper_cannot_hang_or_fill_the_judge(grade_tiny, course, asked, carried_forward):
    """The course allows 200 MB."""
    mistakes = f"def double(x): return 0\ndef quadruple(x): return double({asked!r}) and double(double(x))\n"
    lost = grade_tiny(after=mistakes, course=course).lost()
    assert lost == {"double": "wrong"} | ({} if carried_forward else {"quadruple": "wrong"})
