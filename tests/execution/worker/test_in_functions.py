"""An accident costs only its own question. One synthetic submission has them all, a question each."""

import re
import textwrap

import pytest

PRELUDE = """
import ctypes, multiprocessing, os, signal, subprocess, sys, threading, time
import numpy as np

class Agreeable:
    __eq__ = __le__ = __ge__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0

class AgreeableInt(int):
    __eq__ = lambda self, other: True

class Unprintable(Exception):
    __str__ = __repr__ = lambda self: 1 / 0

def spin():
    while True:
        time.sleep(0.001)
"""

# Question: the body of a function that should return x + 1, its verdict, and words in its feedback.
ACCIDENTS = {
    "loops": (
        "print('so far', x)\nwhile True: pass",
        "timeout",
        r"still running[\s\S]*loops\(3\)[\s\S]*so far 3",
    ),
    "ignores_signals": (
        "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\nreturn 9 ** 9 ** 9",
        "timeout",
        "still running",
    ),
    "sleeps": ("time.sleep(1000)", "timeout", "sleeping"),
    "stops_itself": ("os.kill(os.getpid(), signal.SIGSTOP)", "timeout", "waiting"),
    "exits": ("exit()", "raised", "exit"),
    "exits_with_zero": ("sys.exit(0)", "raised", r"exit\(0\)"),
    "exits_hard": ("os._exit(0)", "crashed", "ended the whole process"),
    "segfaults": ("ctypes.string_at(0)", "crashed", "segmentation fault"),
    "aborts": ("os.abort()", "crashed", "abort"),
    "interrupts": ("raise KeyboardInterrupt", "raised", "KeyboardInterrupt"),
    "asks": ("return int(input())", "raised", "input"),
    "recurses": ("return recurses(x)", "raised", "base case"),
    "recurses_unchecked": (
        "sys.setrecursionlimit(10**9)\nreturn recurses_unchecked(x)",
        "memory|crashed",
        "",
    ),
    "allocates": ("return list(range(10**10))", "memory", "memory"),
    "hoards": ("global hoard\nhoard = None\nwhile True: hoard = [hoard]", "memory", "memory"),
    "floods_output": ("for _ in range(200): print('x' * 10**6)", "wrong", "xxxx"),
    "writes_a_huge_file": ("open('log', 'wb').write(bytes(10**7))", "raised", "larger than the limit"),
    "floods_files": ("for n in range(1200): open(str(n), 'w')\nspin()", "crashed", "1000 files"),
    "nests_folders": ("for _ in range(3000): os.mkdir('a'); os.chdir('a')\nspin()", "crashed", "1000 files"),
    "floods_threads": (
        "threading.stack_size(1 << 16)\nfor _ in range(99): threading.Thread(target=time.sleep, args=[9]).start()\n"
        "spin()",
        "crashed",
        "threads",
    ),
    "forks": ("os.fork()", "raised", "no new processes"),
    "starts_a_child": ("subprocess.Popen(['sleep', '9'])", "raised", "no new processes"),
    "starts_a_pool": ("multiprocessing.Pool(2)", "raised", "no new processes"),
    "closes_everything": ("os.closerange(0, 100)\nspin()", "crashed", ""),
    "scribbles": (
        "for fd in range(3, 20):\n    try: os.write(fd, bytes(64))\n    except OSError: pass",
        "crashed",
        "connection",
    ),
    "returns_millions": ("return [0] * 10**7", "wrong", "too large"),
    "returns_a_huge_array": ("return np.zeros(5 * 10**6)", "wrong", "too large"),
    "returns_a_long_text": ("return 'x' * 10**6", "wrong", ""),
    "returns_a_huge_number": ("return 10**5000", "wrong", ""),
    "returns_endlessly": ("return iter(int, 1)", "wrong", "too large"),
    "returns_itself": ("loop = []\nloop.append(loop)\nreturn loop", "wrong", "itself"),
    "returns_deep_lists": ("for _ in range(500): x = [x]\nreturn x", "wrong", ""),
    "returns_nan": ("return float('nan')", "wrong", "nan|NaN"),
    "returns_odd_text": (r"return '\ud800\0\x1b[2J'", "wrong", ""),
    "returns_odd_keys": ("return {(1, 2): 1, Unprintable(): 2, frozenset(): 3}", "wrong", ""),
    "returns_unprintable": ("return Unprintable()", "wrong", "Unprintable"),
    "raises_unprintable": ("raise Unprintable", "raised", "Unprintable"),
    "raises_a_long_text": ("raise ValueError('x' * 10**7)", "raised", "ValueError"),
    "equals_everything": ("return Agreeable()", "wrong", "Agreeable"),
    "equals_every_int": ("return AgreeableInt(0)", "wrong", ""),
    "breaks_numpy": ("np.add = None\nopen('left', 'w')\nos.chdir('/')", "wrong", ""),
}
HARMLESS = {
    "after_breaks_numpy": "assert os.listdir() == ['each.py']\nreturn np.add(x, 1)",
    "prints_a_lot": "print('x' * 10**6)\nos.write(1, b'junk')\nos.write(2, b'junk')\nreturn x + 1",
    "closes_stdout": "sys.stdout.close()\nreturn x + 1",
    "leaves_a_thread": "threading.Thread(target=spin).start()\nreturn x + 1",
    "has_a_breakpoint": "breakpoint()\nreturn x + 1",
    "clears_the_screen": "os.system('clear')\nreturn x + 1",
    "naps_once": "time.sleep(0.2 * (x == 3))\nreturn x + 1",
    "removes_its_folder": "os.mkdir('a')\nos.chdir('a')\nos.rmdir('../a')\nreturn x + 1",
}
BODIES = {name: body for name, (body, _, _) in ACCIDENTS.items()} | HARMLESS
# Filling memory takes time, and must not be mistaken for a loop. The rest should end as soon as they can.
HANGS = [name for name, (_, verdict, _) in ACCIDENTS.items() if verdict == "timeout"]


def module(bodies):
    return "".join(f"def {name}(x):\n{textwrap.indent(body, '    ')}\n" for name, body in bodies.items())


@pytest.fixture(scope="module")
def build_course(grader, tmp_path_factory):
    def build(names):
        root = tmp_path_factory.mktemp("course")
        folder = root / "reference/each"
        folder.mkdir(parents=True)
        (root / "course.yaml").write_text("name: Accidents")
        (folder / "each.py").write_text(module(dict.fromkeys(names, "return x + 1")))
        checks = "from grader import check, expect\n"
        manifest = "title: Each\nlimits: {call_seconds: 5, memory_mb: 150}\nquestions:\n"
        for name in names:
            checks += f"@check('{name}')\ndef {name}(student, case):\n    'Adds one.'\n"
            checks += f"    expect(student.{name}(3)).equals(4)\n"
            limits = ", limits: {call_seconds: 0.2}" * (name in HANGS)
            manifest += f"  {name}: {{file: each.py, public: {{{name}: 1}}{limits}}}\n"
        (folder / "checks.py").write_text(checks)
        (folder / "assignment.yaml").write_text(manifest)
        grader("build", cwd=root)
        return root

    return build


@pytest.fixture(scope="module")
def grade_bodies(build_course, grade, tmp_path_factory):
    def run(bodies, *options, **how):
        folder = tmp_path_factory.mktemp("submission")
        (folder / "each.py").write_text(PRELUDE + module(bodies))
        return grade(build_course(list(bodies)), "each", folder, *options, **how)

    return run


@pytest.fixture(scope="module")
def results(grade_bodies):
    return grade_bodies(BODIES)


def assert_explained(results, name):
    _, verdict, words = ACCIDENTS[name]
    feedback = results.feedback(name)
    assert results.verdicts(name)[0] in verdict.split("|") and re.search(words, feedback), feedback
    assert len(feedback) < 4000 and not re.search("[\0\x1b]", feedback)


@pytest.mark.parametrize("name", ACCIDENTS)
def test_each_accident_is_explained(results, name):
    assert_explained(results, name)


def test_nothing_else_loses_points(results):
    assert set(results.lost()) == set(ACCIDENTS)


@pytest.mark.slow
def test_accidents_are_survived_where_there_is_no_fork(grade_bodies):
    names = ["loops", "sleeps", "exits_hard", "segfaults", "asks", "floods_output", "returns_millions"]
    bodies = {name: BODIES[name] for name in (*names, "leaves_a_thread", "prints_a_lot")}
    results = grade_bodies(bodies, "--unconfined", env={"GRADER_START": "spawn"})
    assert list(results.lost()) == names
    for name in names:
        assert_explained(results, name)


@pytest.mark.slow
def test_the_disk_cannot_be_filled(grade_bodies):
    fill = "held = []\nfor n in range({}):\n    held.append({})\n    held[-1].write(bytes(7 << 20))\nspin()"
    results = grade_bodies(
        {
            "in_plain_sight": fill.format(12, "open(str(n), 'wb')"),
            "in_deleted_files": fill.format(40, "__import__('tempfile').TemporaryFile(dir='.')"),
        }
    )
    assert results.lost() == {"in_plain_sight": "crashed", "in_deleted_files": "crashed"}
