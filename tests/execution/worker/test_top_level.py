"""Top-level code of a module gets a note, and the definitions are still graded. Programs run whole."""

import re

import pytest

MISHAPS = """\
name = input("Your name? ")
breakpoint()
import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.show()
exit()
open("/no/such/data.csv")
import os; os._exit(0)
while True: pass
hoard = []
while True: hoard.append(bytes(1 << 20))
"""


def test_mishaps_are_noted_by_line_and_cost_nothing(grade_tiny):
    results = grade_tiny(before=MISHAPS, after="import numpy as np\n", env={"MPLBACKEND": "TkAgg"})
    assert results.lost() == {}
    noted = dict(re.findall(r"tiny.py, line (\d+): (.*)", results.notes))
    words = {
        1: "input",
        2: "breakpoint",
        4: "exit",
        5: "data.csv",
        7: "running",
        9: "memory",
    }
    for line, word in words.items():
        assert word in noted[str(line)]
    assert "ended the whole process" in noted["6"]


def test_a_syntax_error_or_a_missing_definition_costs_only_its_question(grade_tiny):
    results = grade_tiny(
        after="\ndel Tally, centre\ndef centre(values):\n    return (values -\n\ndef spare(): pass\n"
    )
    assert results.lost() == {"centre": "raised", "tally": "missing"}
    assert "SyntaxError" in results.feedback("centre")


@pytest.mark.slow
def test_a_program_may_end_as_programs_do(grade_tiny):
    program = """
import sys, threading, time
out = open(sys.argv[2], "w")
def count():
    time.sleep(0.02)
    out.write(str(len(open(sys.argv[1]).readlines())))
threading.Thread(target=count).start()
sys.exit(0)
"""
    assert grade_tiny(files={"count.py": program}).lost() == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        ("while True: pass", "timeout"),
        ("import os; os._exit(0)", "wrong"),
        ("import sys; sys.exit('no')", "raised"),
        ("input()", "raised"),
        ("def broken(:", "raised"),
        ("x = list(range(10**10))", "memory"),
        ("open('out.txt', 'w').write('1' * 5_000_000)", "wrong"),
        ("open('out.txt', 'wb').write(bytes(range(256)))", "wrong"),
        ("import os; os.mkdir('out.txt')", "wrong"),
        ("import threading; threading.Timer(999, print).start()", "timeout"),
    ],
)
def test_an_accident_in_a_program_costs_only_its_question(grade_tiny, program, verdict):
    assert grade_tiny(files={"count.py": program}).lost() == {"count_program": verdict}


@pytest.mark.slow
def test_a_module_that_never_loads_still_gets_every_score(grade_tiny):
    results = grade_tiny(before="while True: pass\n" * 40)
    assert len(results.tests) == 13 and sum(test["max_score"] for test in results.tests.values()) == 15
    assert results.verdicts("count_program") == ["passed", "passed"]


@pytest.mark.slow
def test_a_students_own_check_gives_the_same_notes(grade_tiny):
    assert grade_tiny("--unconfined", before=MISHAPS).notes == grade_tiny(before=MISHAPS).notes
