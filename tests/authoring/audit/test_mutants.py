import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring.audit.mutants import mutants_of
from grader.authoring.audit.reach import questions_by_line
from grader.course.manifest import Manifest, Question


def changes(line):
    return {each.new for each in mutants_of("a.py", f"def f(a, b):\n    {line}\n")} - {"pass"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("return a + b", {"return a - b"}),
        ("return a < b", {"return a <= b", "return a >= b"}),
        ("return -a", {"return a"}),
        ("return a and b", {"return a or b"}),
        ("return a not in b", {"return a  in b"}),
        ("return a[1]", {"return a[2]", "return a[0]"}),
        ("return 0.25", {"return 0.5", "return 0.0"}),
        ("a += b", {"a -= b", "a = b"}),
        ("return max(*a)", {"return min(*a)"}),
        ("return f'é{a - b:.6f} + 1'", {"return f'é{a + b:.6f} + 1'"}),
        ("c: int | None = zip(a, [x for x in b], strict=True)", set()),
    ],
)
def test_changes(line, expected):
    assert changes(line) == expected


def test_statements_are_dropped_but_not_docstrings_or_imports():
    source = 'def f(a: int | None) -> int | None:\n    "Doc"\n    import os\n    g(\n        a\n    )\n    return a\n'
    assert [(each.line, each.old, each.new) for each in mutants_of("a.py", source)] == [
        (4, "g(", "pass"),
        (7, "return a", "pass"),
    ]


expressions = st.recursive(
    st.sampled_from(["a", "0", "2.5", "True", "'é'"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", "*", "**", "<=", "or", "is not"]), inner).map(
            lambda parts: f"({' '.join(parts)})"
        )
        | inner.map("min(-{})".format)
    ),
    max_leaves=5,
)


@settings(max_examples=40)
@given(expressions)
def test_mutants_are_distinct_programs_that_differ_in_the_line_shown(expression):
    source = f"def f(a):\n    b = {expression}\n    return b\n"
    mutants = mutants_of("a.py", source)
    assert len({ast.dump(ast.parse(text)) for text in (source, *(each.source for each in mutants))}) > len(
        mutants
    )
    assert all(source.replace(each.old, each.new) == each.source for each in mutants)


def test_a_line_is_graded_on_the_questions_that_reach_it():
    files = {
        "a.py": b"def f(): return GIVEN\ndef g(): return f()\ndef unused(): pass\nGIVEN = 1\n",
        "b.py": b"from c import h\ndef k(): return h()\n",
        "c.py": b"def h(): pass\n",
    }
    questions = {name: Question(f"{file}.py", [name]) for name, file in zip("gfkh", "aabc", strict=True)}
    lines = questions_by_line(Manifest("", questions), files, {"a.py": {4}})
    assert (lines["a.py", 1], lines["a.py", 2], lines["c.py", 1]) == (["f", "g"], ["g"], ["h", "k"])
    assert ("a.py", 3) not in lines and ("a.py", 4) not in lines


def test_imports_within_a_package_reach_only_the_names_that_they_take():
    files = {
        "p/a.py": b"def f(): pass\ndef g(): pass\n",
        "p/b.py": b"from .a import f\ndef h(): return f()\n",
        "p/c.py": b"from p.a import g\ndef k(): return g()\n",
    }
    questions = {name: Question(f"p/{file}.py", [name]) for name, file in zip("fghk", "aabc", strict=True)}
    lines = questions_by_line(Manifest("", questions), files, {})
    assert (lines["p/a.py", 1], lines["p/a.py", 2]) == (["f", "h"], ["g", "k"])
