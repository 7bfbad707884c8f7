"""Nothing printed, raised or saved on a hidden case reaches what a student sees before publication."""

import shutil

import pytest

HIDDEN = "7654321"

BLURTS = """
import os, sys

def blurt(x):
    print(x)
    print(x, file=sys.stderr)
    for fd in (1, 2):
        os.write(fd, str(x).encode())
    if abs(x) > 99:
        exec(compile("breakpoint()", os.path.dirname(__file__) + f"/{x}.py", "exec"))
    return abs(x) > 99

def double(x):
    if blurt(x):
        raise ValueError(x)
    return 2 * x

def quadruple(x):
    for folder in (".", "..", os.path.dirname(__file__), os.environ["HOME"]):
        try:
            open(f"{folder}/{x}", "w").close()
            print(os.listdir(folder))
        except OSError:
            pass
    return type(f"Class{x}", (), {})() if blurt(x) else double(double(x))

def centre(values):
    raise ValueError(os.listdir())

def freeze(f, x):
    value = f(x)
    if blurt(x):
        exit(x)
    return lambda: value
"""


def test_nothing_leaks(grade_tiny):
    results = grade_tiny(after=BLURTS)
    assert HIDDEN in results.tests["double (hidden)"]["output"]
    assert HIDDEN not in results.seen_before_publication()


@pytest.mark.slow
def test_nothing_leaks_when_hidden_checks_show_their_hints(grade_tiny, grader, tiny_course, tmp_path):
    course = shutil.copytree(tiny_course, tmp_path / "course")
    with open(course / "reference/tiny/assignment.yaml", "a") as manifest:
        manifest.write("hidden_feedback: hints\n")
    grader("build", cwd=course)
    seen = grade_tiny(after=BLURTS, course=course).seen_before_publication()
    assert "double (hidden)" in seen and HIDDEN not in seen
