import re
import shutil
import sys

import pytest

WRONG = "\ndef double(x):\n    mine = 3 * x\n    return mine\n"
RAISING = "\ndef double(x):\n    mine = 3 * x\n    return np.zeros(3).reshape(2)\n"
ENDLESS = "\ndef double(x):\n    mine = 3 * x\n    while True:\n        mine += 0\n"
STOPPING = "\ndef double(x):\n    mine = 3 * x\n    {}\n    return 2 * x\n"
slow = pytest.mark.slow


@pytest.fixture
def run_pytest(run, tmp_path_factory):
    env = {"TMPDIR": str(tmp_path_factory.mktemp("temporary"))}

    def run_pytest(folder, *options, **how):
        return run(sys.executable, "-m", "pytest", *options, cwd=folder, env=env, **how).stdout

    return run_pytest


def test_each_check_is_a_test_named_by_its_question(solved, run_pytest):
    folder = solved("\ndef centre(values):\n    import os\n    os._exit(0)\n\ninput()\n")
    (folder / "count.py").unlink()
    before = set(folder.rglob("*"))
    output = run_pytest(folder, "-v", status=1)
    assert dict(re.findall(r"::(\S+) (PASSED|FAILED)", output)) == {
        "double[doubles]": "PASSED",
        "quadruple[quadruples]": "PASSED",
        "centre[centres]": "FAILED",
        "tally[tallies]": "PASSED",
        "freeze[freezes]": "PASSED",
        "count_program[counts_lines]": "FAILED",
        "written[filled_in]": "PASSED",
    }
    assert "9 more points are in hidden checks" in output
    assert set(folder.rglob("*")) == before


@slow
@pytest.mark.parametrize(
    ("options", "summary"),
    [
        (["-k", "tally"], "1 passed, 7 deselected"),
        (["-x"], "1 failed in"),
        (["tiny.py::double[doubles]"], "1 failed in"),
        (["tiny.py"], "2 failed, 3 passed"),
        (["test_mine.py"], "1 passed in"),
    ],
)
def test_selection_works_beside_the_students_own_tests(solved, run_pytest, options, summary):
    folder = solved(WRONG)
    (folder / "test_mine.py").write_text("def test_mine():\n    assert 1 + 1 == 2\n")
    assert summary in run_pytest(folder, *options, status=None)


@slow
def test_the_last_failures_can_be_run_again(solved, run_pytest):
    folder = solved(WRONG)
    assert "2 failed, 5 passed" in run_pytest(folder, status=1)
    assert re.search(r"= 2 failed(, \d deselected)? in", run_pytest(folder, "--lf", status=1))


@pytest.mark.parametrize(
    ("code", "options", "typed"),
    [
        pytest.param(WRONG, ["--pdb"], "", id="wrong"),
        pytest.param(RAISING, ["--pdb"], "", id="raising", marks=slow),
        pytest.param(ENDLESS, ["--pdb"], "", id="endless", marks=slow),
        pytest.param(WRONG, ["--trace"], "next\n", id="trace", marks=slow),
        pytest.param(STOPPING.format("breakpoint()"), [], "", id="breakpoint", marks=slow),
        pytest.param(STOPPING.format("import pdb; pdb.set_trace()"), [], "", id="set_trace", marks=slow),
    ],
)
def test_the_debugger_lands_in_the_students_frame(solved, run_pytest, code, options, typed):
    typed += "p ('seen', mine == 3 * x)\nquit\n"
    output = run_pytest(solved(code), "tiny.py::double", *options, input=typed, status=2, timeout=120)
    assert re.search(r"> .*tiny\.py\(\d+\)double\(\)", output)
    assert "('seen', True)" in output


@slow
def test_an_attached_debugger_stops_at_its_own_breakpoints(solved, run):
    folder = solved(WRONG)
    line = len((folder / "tiny.py").read_text().splitlines())
    typed = f"break tiny.py:{line}\ncontinue\np ('seen', mine == 3 * x)\nclear 1\ncontinue\nquit\n"
    command = [sys.executable, "-m", "pdb", "-m", "pytest", "-s", "-p", "no:cacheprovider", "tiny.py::double"]
    assert "('seen', True)" in run(*command, cwd=folder, input=typed, timeout=120).stdout


def test_it_stays_out_of_other_projects(tiny, tmp_path, run_pytest):
    shutil.copytree(tiny / "assignments", tmp_path / "assignments")
    (tmp_path / "test_own.py").write_text(
        "import sys\n\ndef test_own():\n    assert not {'numpy', 'grader.grading.judge'} & set(sys.modules)\n"
    )
    assert "collected 1 item" in run_pytest(tmp_path)
    assert (tmp_path / ".pytest_cache").is_dir()
