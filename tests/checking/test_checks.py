import pytest

from grader import Case, Function, check, sliding_score
from grader.checking.failing import CheckFailed
from grader.course import staff_code


def run(tmp_path, body):
    path = tmp_path / "checks.py"
    path.write_text(f"from grader import *\n\n@check('q')\ndef it(student):\n    {body}\n")
    return staff_code.run_file(path).it.function(None, Case())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert 1 > 2, 'The loss should fall.'", "The loss should fall."),
        ("assert (\n  len([]) == 3\n    )", "`len([]) == 3`"),
        ("assert len(student) == 3, 'Three.'", "`len(student) == 3`. Is it of the right type and shape?"),
        ("import numpy; numpy.testing.assert_allclose(1, 2)", "Not equal to tolerance"),
    ],
)
def test_an_assert_fails_the_student(tmp_path, body, words):
    with pytest.raises(CheckFailed) as failed:
        run(tmp_path, body)
    assert failed.value.verdict == "wrong" and words in failed.value.message


@pytest.mark.parametrize("body", ["return False", "return True", "return 0.5", "return expect(1)", "yield"])
def test_a_result_without_meaning_is_the_authors_error(tmp_path, body):
    with pytest.raises(TypeError, match="the check `it` returned"):
        run(tmp_path, body)


def test_an_assertion_inside_the_grader_is_not_the_students():
    broken = Function("lambda: np.testing.assert_equal(1, 2)")
    with pytest.raises(AssertionError) as failed:
        check("q")(lambda student: broken()).function(None, Case())
    assert not isinstance(failed.value, CheckFailed)


@pytest.mark.parametrize(("value", "share"), [(0.1, 0), (0.6, 0.25), (0.3 * 3, 1), (2, 1)])
def test_a_sliding_score_runs_either_way(value, share):
    rising = sliding_score("accuracy", value, zero_at=0.5, full_at=0.9, leaderboard=True)
    falling = sliding_score("error", 1 - value, zero_at=0.5, full_at=0.1, leaderboard=True)
    assert (rising.share, rising.leaderboard, falling.share, falling.leaderboard) == (
        share,
        "desc",
        share,
        "asc",
    )


def test_an_error_outside_an_assert_stays_the_authors(tmp_path):
    with pytest.raises(TypeError, match="has no len"):
        run(tmp_path, "size = len(student); pass")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return False", "the check `it` returned False"),
        ("expect(student.grid()).equals([[1]])", "an object that cannot be read as data"),
        ("student.grid(object())", "cannot pass a object"),
    ],
)
def test_a_check_that_would_mislead_stops_the_build(grader, tmp_path, body, words):
    (folder := tmp_path / "reference/hw").mkdir(parents=True)
    (tmp_path / "course.yaml").write_text("name: Grids\n")
    (folder / "assignment.yaml").write_text(
        "title: Grids\nquestions: {grid: {file: work.py, public: {it: 1}}}\n"
    )
    (folder / "work.py").write_text("class Grid:\n    pass\n\ndef grid():\n    return Grid()\n")
    (folder / "checks.py").write_text(
        f"from grader import *\n\n@check('grid')\ndef it(student):\n    {body}\n"
    )
    done = grader("build", "hw", cwd=tmp_path, check=False)
    assert done.returncode and words in " ".join(done.stderr.split())
    assert not (tmp_path / "assignments").exists()
