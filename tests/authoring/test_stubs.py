from pathlib import Path

import pytest
import yaml

from grader.authoring.build.answer_sheet import answer_sheet
from grader.authoring.build.stubs import Starter
from grader.course.manifest import Ask
from grader.errors import UsageError

SIGNATURES = '''"""Models."""
from __future__ import annotations

import abc
import functools
import heapq, math
from dataclasses import dataclass
from typing import NamedTuple
try:
    from typing import Self
except ImportError:
    Self = None

SCALE = 2
rate = SCALE * math.pi
secret = 7


class Base(abc.ABC):
    def describe(self):
        return secret


class Model(Base, metaclass=abc.ABCMeta):
    DEPTH = 3
    secret_table = [1]

    def __init__(self, *, depth=DEPTH):
        self.secret = heapq.nsmallest(depth, [])

    @property
    def size(self) -> Self: return secret

    def __call__(self, x):
        """Predicts."""
        return self._secret(x)

    def _secret(self, x):
        return x


@dataclass(frozen=True)
class Point:
    x: float
    y: float = 0.0


@functools.lru_cache(maxsize=None)
def step(x, rate=rate):
    return secret * x


best = step(secret)
'''
GAPS = """import math

SHIFT = 1
h = "secret"


class Layer:
    def __init__(self):
        self.width = math.floor(2.5)  # given

    def forward(self, x):
        x = x + SHIFT
        # BEGIN SOLUTION
        h = x * 1234
        # END SOLUTION
        for _ in range(2):
            # BEGIN SOLUTION
            h += 1234
            # END SOLUTION
        return h

    def backward(self):
        return 1234


def last(x):
    x = abs(x)
# BEGIN SOLUTION
    return 1234
# END SOLUTION
"""


def starter(source, graded=("Layer", "last"), provided=("Layer.__init__",)):
    return Starter(source, Path("layers.py"), graded, provided)


def test_a_stub_keeps_what_its_signatures_need_and_no_more():
    text = starter(SIGNATURES, ["Model", "Point", "step", "best"], []).text()
    assert not [word for word in ("secret", "heapq", "NamedTuple") if word in text]
    names = {}
    exec(text, names)
    assert names["Model"].__bases__ == (names["Base"],) and isinstance(names["Model"].size, property)
    assert names["Model"].__init__.__kwdefaults__ == {"depth": 3}
    assert names["Model"].__call__.__doc__ == "Predicts."
    assert names["Point"](1).y == 0 and names["best"] is None
    assert names["step"].__wrapped__.__defaults__[0] == pytest.approx(6.283, abs=1e-3)


def test_marked_lines_are_left_out_and_the_rest_is_given():
    made = starter(GAPS)
    text = made.text()
    assert "1234" not in text and "SOLUTION" not in text and "secret" not in text
    assert "x = abs(x)" in text and "SHIFT = 1" in text and "return h" in text and "# given" in text
    names = {}
    exec(text, names)
    assert names["Layer"]().width == 2
    with pytest.raises(NotImplementedError):
        names["last"](1)
    written = [line for at, line in enumerate(GAPS.split("\n"), 1) if at not in made.given_lines()]
    assert "".join(written).count("1234") == 4 and "abs" not in "".join(written)


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("# BEGIN SOLUTON", "# END SOLUTION"),
        ("# BEGIN SOLUTION", "# END SOLTUION"),
        ("# BEGN SOLUTON", "# EDN SOLUTION"),
        ("# begin solution", "# end solution"),
        ("### BEGIN SOLUTION", "### END SOLUTION"),
        ("# START SOLUTION", "# END"),
        ("# BEGIN YOUR CODE", "# END YOUR CODE"),
        ("# BEGIN SOLUTION", ""),
        ("", "# END SOLUTION"),
        ("x = 1  # BEGIN SOLUTION", "# END SOLUTION"),
    ],
)
def test_a_misspelt_or_unclosed_mark_stops_the_build(begin, end):
    source = GAPS.replace("# BEGIN SOLUTION", begin, 1).replace("# END SOLUTION", end, 1)
    with pytest.raises(UsageError, match=r"layers.py, line \d+"):
        starter(source).text()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f():\n    # BEGIN SOLUTION\n    return 1\n", "never closed"),
        ("# BEGIN SOLUTION\ndef f():\n    return 1\n# END SOLUTION\n", "one function"),
        (
            "def f():\n    # BEGIN SOLUTION\n    if f:\n    # END SOLUTION\n        return 1\n",
            "whole statements",
        ),
        (
            "def f():\n    # BEGIN SOLUTION\n    return 1\ndef g():\n    return 2\n    # END SOLUTION\n",
            "one function",
        ),
        ("def wrap(f):\n    return f\n@wrap\ndef f():\n    return 1\n", "without `wrap`"),
        ("def solve():\n    return 1\nBEST = solve()\ndef f(x=BEST):\n    return x\n", "without `solve`"),
    ],
)
def test_a_stub_that_would_leak_or_break_stops_the_build(source, words):
    with pytest.raises(UsageError, match=words):
        starter(source, ["f"], []).text()


def test_the_answer_sheet_is_ascii():
    sheet = answer_sheet(
        {
            "a": Ask("Is ‖θ‖² ≤ 1½ × 10⁻³ for naïve\u2028x₁ ⊥ λ?", "boolean", 1),
            "b": Ask("どれ?", "choice", 1, ["α", "b"]),
        }
    )
    assert sheet.isascii() and list(yaml.safe_load(sheet)) == ["a", "b", "collaborators"]
    assert "Is ||theta||^2 <= 1 1/2 * 10^-3 for naive x_1 [up tack] lambda?" in sheet
    assert 'See the handout. (one of: "\\u03b1" for alpha, b)' in sheet
