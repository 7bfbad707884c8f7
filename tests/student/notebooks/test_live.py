"""The notebook as it stands, and the warnings about it."""

import json

import pytest

from grader.student.notebooks.cells import NotebookCell
from grader.student.notebooks.history import CellRun
from grader.student.notebooks.live import merged
from grader.student.notebooks.stale import stale_warnings


def notebook(saved, runs, before_the_save=()):
    """`saved` has the sources of the cells a, b, c and so on. A run is a cell's id and its source."""
    cells = [NotebookCell("code", source, id) for id, source in zip("abcdef", saved, strict=False)]
    history = [CellRun(*run, {"n": 1}) for run in before_the_save] + [CellRun(*run, {"n": 2}) for run in runs]
    return merged("n", cells, history, saved_at=2)


def sources(live, needed=None):
    return [cell["source"] for cell in json.loads(live.content(needed))["cells"]]


F, G = "def f():\n    return 1", "def f():\n    return g()"


@pytest.mark.parametrize(
    ("runs", "earlier", "expected"),
    [
        ([("a", "x = 5")], [], ["x = 5", F]),
        ([], [("a", "x = 5"), ("gone", "y = 2")], ["x = 1", F]),
        ([("a", "x = 1"), ("new", "y = 2"), ("new", "y = 3")], [], ["x = 1", "y = 3", F]),
        ([("a", "x = 1"), ("a", None)], [], [F]),
        ([("a", "x = 1"), ("new", "y = 2"), ("new", None)], [], ["x = 1", F]),
        ([("a", "x = 1"), ("new", G)], [], ["x = 1", F, G]),
        ([("a", "x = z"), ("b", F), ("new", "z = 2")], [], ["z = 2", "x = z", F]),
        # Editors that send no id, or one of their own.
        ([(None, G), (None, "print(f())")], [], ["x = 1", G]),
        ([("file#1", F), ("file#1", "def h(): pass")], [], ["x = 1", "def h(): pass"]),
    ],
)
def test_the_later_of_a_save_and_a_run_counts(runs, earlier, expected):
    assert sources(notebook(["x = 1", F], runs, earlier)) == expected


def test_one_question_is_checked_without_the_cells_below_that_cannot_affect_it():
    cells = [G, "def g(): pass", "f.limit = 3", "slow = f()"]
    assert sources(notebook(cells, []), ["f"]) == cells[:3]
    assert sources(notebook([*cells, "from other import g"], []), ["f"])[-1] == "from other import g"


@pytest.mark.parametrize(
    ("saved", "runs", "words"),
    [
        ([G], [("a", G)], "`g` exists only in this session"),
        ([G], [(None, "def g(): pass")], "not in the saved notebook"),
        ([G, "v = f()", "def g(): pass"], [], "`g` is used in cell 2, but is first set in cell 3"),
        ([F, F + "1"], [("b", F + "1"), ("a", F)], "ends with that of cell 2"),
        (
            ["v = 1", "v = v * 2"],
            [("a", "v = 1"), ("b", "v = v * 2"), ("b", "v = v * 2")],
            "you ran it 2 times",
        ),
        ([f"v = open({__file__!r})"], [], "is not there when you are graded"),
        (["v = []", "v.append(1)"], [("b", "v.append(1)"), ("b", "v.append(1)")], "you ran it 2 times"),
    ],
)
def test_what_a_fresh_run_would_not_have_is_warned_of(saved, runs, words):
    (warning,) = stale_warnings(
        notebook(saved, runs), ["v" if "v" in "".join(saved) else "f"], {"f", "g", "v"}
    )
    assert words in warning


def test_an_orderly_notebook_gets_no_warning_however_often_its_cells_are_run():
    cells = [
        "import numpy as np",
        G,
        "def g():\n    x = np.e\n    return x",
        "v = {}\nfor k in (1, 2):\n    v[k] = f()",
    ]
    runs = list(zip("abcd", cells, strict=True))
    assert (
        stale_warnings(notebook(cells, runs + runs[1:] + runs[3:]), ["v"], {"np", "f", "g", "v", "k", "x"})
        == []
    )
