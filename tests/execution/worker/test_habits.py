"""Ordinary habits cost nothing, libraries are real or absent, and the files alone decide a score."""

import json
import os
import subprocess
import sys

import pytest

COUNT = "import sys\nopen(sys.argv[2], 'w').write(str(len(open(sys.argv[1]).readlines())))\n"
HABITS = """\
import asyncio, getpass, json, logging, os, sys
from pathlib import Path
import pandas_that_is_not_there, json as still_imported
os.chdir(os.path.dirname(__file__))
HERE = Path(__file__).parent
open(HERE / "run.log", "a").write(getpass.getuser())
sys.path.insert(0, str(HERE / "src"))
from extra import TWO
async def setting():
    return still_imported.load(open("config.json"))["factor"]
FACTOR = asyncio.run(setting()) * TWO // 2
"""
BUSY = "import time\ndef busy(s):\n    end = time.process_time() + s\n    while time.process_time() < end: pass\n"


def test_code_finds_itself_as_its_author_runs_it(grade_tiny, tmp_path):
    (tmp_path / "submission/src").mkdir(parents=True)
    program = HABITS + "lines = (HERE / sys.argv[1]).read_text().splitlines()\n"
    program += "(HERE / sys.argv[2]).write_text(str(len(lines) * FACTOR // 2))\n"
    files = {"src/extra.py": "TWO = 2", "config.json": '{"factor": 2}', "count.py": program}
    results = grade_tiny(before=HABITS, after="double = lambda x: FACTOR * x\n", files=files)
    assert results.lost() == {}
    assert "skipped" not in results.notes


def test_matplotlib_and_tqdm_are_real(grade_tiny):
    code = """
import matplotlib
matplotlib.use("TkAgg")
import matplotlib.pyplot as plt
from tqdm.auto import tqdm
figure, (a, b, c) = plt.subplots(1, 3)
(LINE,) = a.plot([1, 2])
figure.savefig("plot.png")
plt.show()
def double(x):
    return sum(x for _ in tqdm(iterable=LINE.get_ydata()))
"""
    results = grade_tiny(after=code)
    assert results.lost() == {} and "skipped" not in results.notes


@pytest.mark.parametrize(
    "use",
    [
        "import scipy.stats\ndef centre(values): return values - scipy.stats.tmean(values)",
        "def centre(values):\n    from scipy.stats import tmean\n    return values - tmean(values)",
        "from scipy.stats import *\nMEAN = tmean\ndef centre(values): return values - MEAN(values)",
        "import importlib\ndef centre(values): return values - importlib.import_module('scipy.stats').tmean(values)",
    ],
)
def test_a_library_that_is_installed_but_not_offered_fails_only_its_use(grade_tiny, use):
    results = grade_tiny(after=use + "\n", files={"count.py": "import scipy, yaml\n" + COUNT})
    assert results.lost() == {"centre": "forbidden"}
    assert "`scipy`" in results.feedback("centre")


@pytest.mark.slow
def test_a_listed_library_works_whatever_was_imported_before_it(grade_tiny, grader, tiny_copy):
    with open(tiny_copy / "reference/tiny/assignment.yaml", "a") as manifest:
        manifest.write("libraries: [scikit-learn]\n")
    grader("build", cwd=tiny_copy)
    code = "import scipy.stats\nfrom sklearn.preprocessing import scale\n"
    code += "def centre(values): return scale(values, with_std=False)\n"
    assert grade_tiny(after=code, course=tiny_copy).lost() == {}


def test_top_level_code_runs_once_and_no_question_meets_anothers_state(grade_tiny):
    code = """
import os, time
STARTED, SEEN = time.monotonic_ns(), []
def double(x):
    SEEN.append(x)
    open("left.txt", "w").close()
    print(STARTED)
def centre(values):
    print(STARTED, SEEN, os.path.exists("left.txt"))
"""
    results = grade_tiny(after=code)
    started = results.feedback("double").split("Printed: ")[1].split()[0]
    assert f"Printed: {started} [] False" in results.tests["centre (hidden)"]["output"]


def test_a_file_that_top_level_code_left_open_is_unread_for_every_question(grade_tiny):
    code = "import functools\nFILE = open('two.txt')\ntwo = functools.cache(lambda: int(FILE.read()))\n"
    assert grade_tiny(after=code + "double = lambda x: two() * x\n", files={"two.txt": "2"}).lost() == {}


def test_a_thread_started_at_top_level_is_there_for_every_question(grade_tiny):
    code = "from concurrent.futures import ThreadPoolExecutor\n"
    code += "POOL = ThreadPoolExecutor(1)\nPOOL.submit(int).result()\n"
    assert grade_tiny(after=code + "def double(x): return POOL.submit(lambda: 2 * x).result()\n").lost() == {}


@pytest.mark.parametrize("seconds", [0.001, 0.3])
def test_an_overwritten_function_is_reported_with_that_line(grade_tiny, seconds):
    results = grade_tiny(before=BUSY, after=f"centre = busy({seconds})\n")
    assert results.lost() == {"centre": "raised"}
    finding = results.tests["centre (public)"]["extra_data"]["finding"]
    assert finding == {"kind": "line", "text": "Line 44 of tiny.py overwrites your `centre`."}


def test_a_skipped_statement_is_given_as_the_first_cause(grade_tiny):
    results = grade_tiny(after="TEXT = open('two.txt').read()\nTWO = int(TEXT)\ndouble = lambda x: TWO * x\n")
    assert results.lost() == {"double": "raised"}
    assert "FileNotFoundError" in results.feedback("double") and "NameError" not in results.notes


def test_work_just_within_its_limit_passes_with_a_warning(grade_tiny):
    results = grade_tiny(before=BUSY, after="def double(x): return busy(0.49 * (x == 7654321)) or 2 * x\n")
    assert results.lost() == {}
    assert "near this question's time limits" in results.tests["double (hidden)"]["output"]


def test_what_piles_up_between_runs_of_a_program_changes_no_verdict(grade_tiny):
    program = """\
import logging, time
log = logging.getLogger("mine")
log.addHandler(logging.NullHandler())
time.sleep(9 * (len(log.handlers) > 1))
"""
    assert grade_tiny(files={"count.py": program + COUNT}).lost() == {}


def test_what_piles_up_between_calls_of_a_function_passes_no_limit(grade_tiny):
    code = "KEPT = []\ndef centre(values):\n    KEPT.append(bytes(60 << 20))\n    return values - values.mean()\n"
    assert grade_tiny(after=code).lost() == {}


@pytest.mark.parametrize("first", ["0", "1"])
def test_an_answer_that_rests_on_the_order_of_a_set_loses_points(grade_tiny, first):
    program = f"if next(iter(set('01'))) == {first!r}:\n    exec({COUNT!r})\n"
    assert grade_tiny(files={"count.py": program}).lost() == {"count_program": "wrong"}


def test_raising_a_disk_error_is_still_the_students_doing(grade_tiny):
    assert grade_tiny(after="def centre(values): raise OSError(28, 'full')\n").lost() == {"centre": "raised"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="mounts a small disk")
@pytest.mark.parametrize("kilobytes", [8, 20, 32, 44, 60])
def test_a_full_temporary_folder_never_lowers_a_score(grade_tiny, tiny_course, tmp_path, kilobytes):
    swallowing = "try:\n    open('log', 'w').write('x' * 20_000)\n    exec(%r)\nexcept OSError:\n    pass\n"
    assert grade_tiny(files={"count.py": swallowing % COUNT}).lost() == {}
    (temp := tmp_path / "small").mkdir()
    script = f'mount -t tmpfs -o size={kilobytes}k none {temp} && TMPDIR={temp} exec "$@"'
    command = [sys.executable, "-m", "grader", "grade", "tiny", tmp_path / "submission", "--json"]
    done = subprocess.run(
        ["unshare", "-m", "sh", "-c", script, "sh", *command], cwd=tiny_course, capture_output=True
    )
    verdicts = {test["extra_data"]["verdict"] for test in json.loads(done.stdout)["tests"]}
    assert verdicts <= {"passed", "grader_error"}
    assert done.returncode == ("grader_error" in verdicts)
    assert kilobytes > 20 or "grader_error" in verdicts


def test_nobody_is_graded_where_the_solution_fails(grade_tiny, grader, tiny_copy, tmp_path):
    """This solution works on the machine of its build, and not where it is confined."""
    with open(tiny_copy / "reference/tiny/count.py", "a") as solution:
        solution.write("open(__import__('os').path.expanduser('/etc/passwd'))\n")
    grader("build", cwd=tiny_copy)
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "GRADER_LAYERS_OFF": "user"}
    results = grade_tiny(course=tiny_copy, status=1, env=env)
    assert set(results.lost().values()) == {"grader_error"}
    assert "the solution itself gets `raised` on `counts_lines`" in results.feedback("double")
    assert grade_tiny("--unconfined", course=tiny_copy, env=env).lost() == {}
    assert len(list(tmp_path.glob("cache/*/proofs/*"))) == 1
