"""The ban on trigonometry in neg_sin, through the real command."""

import json

import pytest

SERIES = "sum((-1) ** k * x ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(20))"
GRID = "grid = np.linspace(0, 2 * np.pi, 20_001)\n"

BANNED = {
    "alias": "from math import sin as wave\ndef neg_sin(x): return -wave(x)",
    "default argument": "def neg_sin(x, wave=np.cos): return wave(x + math.pi / 2)",
    "looked up by name": "def neg_sin(x): return -getattr(__import__('cmath'), 's' + 'in')(x).real",
    "sinc": "def neg_sin(x): return -x * np.sinc(x / np.pi)",
    "refusal caught": f"def neg_sin(x):\n try: return -math.sin(x)\n except BaseException: return -{SERIES}",
    "complex power": "def neg_sin(x): return -(math.e ** (1j * x)).imag",
    "power of minus one": "def neg_sin(x): return -((-1) ** (x / math.pi)).imag",
    "complex exponential": "I = complex(0, 1)\ndef neg_sin(x): return -np.imag(np.exp(I * x))",
    "array table": GRID + "table = -np.sin(grid)\ndef neg_sin(x): return np.interp(x, grid, table)",
    "list table": GRID
    + "table = [-math.sin(x) for x in grid]\ndef neg_sin(x): return np.interp(x, grid, table)",
    "complex table": GRID
    + "table = -np.exp(1j * grid).imag\ndef neg_sin(x): return np.interp(x, grid, table)",
    "fitted polynomial": GRID + "neg_sin = np.polynomial.Chebyshev.fit(grid, -np.sin(grid), 20)",
}
ALLOWED = {
    "own sin": f"from math import *\ndef sin(x): return {SERIES}\ndef neg_sin(x): return -sin(x)",
    "asserted at top level": f"def neg_sin(x): return -{SERIES}\nassert abs(neg_sin(1) + math.sin(1)) < 1e-6",
    "checked by a helper": f"def neg_sin(x): return -{SERIES}\n"
    "def gap(x): return abs(neg_sin(x) + np.sin(x))\nprint(max(map(gap, range(7))))",
    "own table": GRID
    + f"x = grid\ntable = np.array(-{SERIES}, float)\nprint(abs(table + np.sin(grid)).max())\n"
    "def neg_sin(x): return np.interp(x, grid, table)",
    "sine as a target": f"def neg_sin(x): return -{SERIES}\n"
    "def approximate(f, budget): return f\nprint(approximate(math.sin, 100)(1))",
}


def few_quick(programs, *quick):
    return [name if name in quick else pytest.param(name, marks=pytest.mark.slow) for name in programs]


def verdicts(grader, folder, code):
    (folder / "approximation.py").write_text(f"import math\nimport numpy as np\n{code}\n")
    results = json.loads(grader("grade", "hw1", folder, "--json").stdout)
    entries = [test["extra_data"] for test in results["tests"]]
    return {entry["verdict"] for entry in entries if entry["question"] == "neg_sin"}, results["score"]


@pytest.mark.parametrize("name", few_quick(BANNED, "alias", "complex power", "array table"))
def test_a_disguised_sine_is_forbidden(grader, tmp_path, name):
    assert verdicts(grader, tmp_path, BANNED[name]) == ({"forbidden"}, 0)


@pytest.mark.parametrize("name", few_quick(ALLOWED, "own sin", "checked by a helper"))
def test_an_honest_use_passes(grader, tmp_path, name):
    assert verdicts(grader, tmp_path, ALLOWED[name])[0] == {"passed"}
