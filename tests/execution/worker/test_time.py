"""Grading always ends, and neither a busy machine nor a pause changes a score."""

import os
import subprocess
import sys

import pytest

# Never over the limit for one call, so that only the outer limits can end it.
DAWDLES = """
import time

def dawdling(function):
    return lambda *args: time.sleep(0.3) or function(*args)

double, quadruple, centre, freeze, Tally.add = map(dawdling, (double, quadruple, centre, freeze, Tally.add))
"""

WORKS_HARD = """
import time

def double(x):
    done = time.process_time() + 0.3 * (x == 3)
    while time.process_time() < done:
        pass
    return 2 * x

def quadruple(x):
    return 4 * x
"""


def test_a_whole_submission_has_a_time_limit(grade_tiny):
    results = grade_tiny(after=DAWDLES, env={"GRADER_SUBMISSION_SECONDS": "1"})
    assert "1 s that a whole submission may take" in results.feedback("freeze")
    assert results.verdicts("freeze") == ["timeout", "timeout"]
    assert len(results.tests) == 13 and results.verdicts("written") == ["passed"]


@pytest.mark.slow
def test_calls_that_are_slow_together_use_up_their_question(grade_tiny, tiny_copy):
    manifest = tiny_copy / "reference/tiny/assignment.yaml"
    manifest.write_text(manifest.read_text().replace("uses: [double]", "limits: {question_seconds: 0.5}"))
    results = grade_tiny(
        after="import time\nquadruple = lambda x: time.sleep(0.4) or 4 * x\n", course=tiny_copy
    )
    assert results.lost() == {"quadruple": "timeout"}
    assert "together they are too slow" in results.feedback("quadruple")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to a core")
def test_contention_changes_no_score(grade_tiny):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    burn = "import time\nwhile time.process_time() < 20: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", burn], start_new_session=True) for _ in range(4)]
    try:
        assert grade_tiny(after=WORKS_HARD).lost() == {}
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()
