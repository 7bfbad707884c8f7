"""What a failure tells the student, through the real command."""

import json
import subprocess
import sys

import jsonschema
import pytest


def test_the_solution_earns_everything_in_valid_results(grade_tiny, repo):
    graded = grade_tiny()
    jsonschema.validate(graded.document, json.loads((repo / "docs/results.schema.json").read_text()))
    assert (graded.document["score"], graded.failed) == (15, {})
    assert graded.entries["double (public)"]["visibility"] == "visible"
    assert graded.entries["double (hidden)"]["visibility"] == "after_published"
    assert graded.entries["double (hidden)"]["extra_data"]["cases"] >= 14


def test_the_reported_lines_repeat_the_failure_when_pasted(grade_tiny):
    graded = grade_tiny("def centre(values):\n    return values[9]")
    output = graded.entries["centre (public)"]["output"]
    assert "IndexError" in output and "return values[9]" in output and "grader/" not in output
    lines = output.split("Try it:\n\n")[1].split("\n\n")[0]
    pasted = subprocess.run([sys.executable, "-c", lines], cwd=graded.folder, capture_output=True, text=True)
    assert "IndexError" in pasted.stderr


def test_a_mistake_is_named_however_it_is_written(grade_tiny):
    entry = grade_tiny("double = lambda n: np.float32(n) ** 2").entries["double (public)"]
    assert entry["extra_data"]["mistake"] == "squares"
    assert "What is twice three?" in entry["output"]


def test_another_mistake_gets_the_hint_and_no_name(grade_tiny):
    entry = grade_tiny("double = lambda n: n * abs(n)").entries["double (public)"]
    assert "mistake" not in entry["extra_data"]
    assert "Multiply by two." in entry["output"]


def test_one_slip_costs_once(grade_tiny):
    graded = grade_tiny("def double(x):\n    return 3 * x")
    assert set(graded.failed) == {"double (public)", "double (hidden)"}
    assert "only because of your `double`" in graded.entries["quadruple (public)"]["output"]


def test_two_functions_of_zeros_earn_nothing(grade_tiny):
    graded = grade_tiny("double = quadruple = lambda x: 0")
    assert {"double (public)", "quadruple (public)", "quadruple (hidden)"} <= set(graded.failed)


def test_a_table_of_public_answers_fails_the_hidden_cases(grade_tiny):
    graded = grade_tiny("def double(x):\n    return 2 * x if abs(x) < 1000 else 0")
    assert graded.failed == {"double (hidden)": "wrong"}
    assert "7654321" not in graded.document["output"]
    assert "9 more points" in graded.document["output"]


def test_a_change_in_place_is_noted_and_free(grade_tiny):
    graded = grade_tiny("def centre(values):\n    values -= values.mean()\n    return values")
    assert not graded.failed
    assert "changes its argument `values`" in graded.entries["centre (public)"]["output"]


def test_state_shared_between_models_is_pointed_out(grade_tiny):
    graded = grade_tiny(
        """
        class Tally:
            seen = []
            add = seen.append
            def total(self):
                return sum(self.seen)
        """
    )
    assert "Run alone, this case passes" in graded.entries["tally (public)"]["output"]


def test_a_model_that_is_also_a_list_is_still_a_model(grade_tiny):
    assert not grade_tiny(
        "class Tally(list):\n    add = list.append\n    total = lambda self: sum(self)"
    ).failed


def test_callbacks_are_counted(grade_tiny):
    graded = grade_tiny("def freeze(f, x):\n    f(x)\n    return lambda: f(x)")
    assert "f was called 2 times" in graded.entries["freeze (public)"]["output"]


def test_a_slow_table_at_top_level_is_still_built(grade_tiny):
    code = "import time\nTWO = time.sleep(0.3) or 2\ndef double(x):\n    return TWO * x"
    assert not grade_tiny(code).failed


def test_literals_and_hash_seeds_change_no_input(grade_tiny):
    echo = "def double(x):\n    return None if x > 20 else 2 * x\n"
    plain = grade_tiny(echo).document
    assert plain["score"] < 15
    assert grade_tiny(f"{echo}UNUSED = {list(range(200))}", env={"PYTHONHASHSEED": "7"}).document == plain


def test_a_faulty_check_is_our_error_on_that_question_only(grader, grade_tiny, tiny_copy):
    checks = tiny_copy / "reference/tiny/checks.py"
    faulty = "student.centre(case.values).shape\n    expect(student.centre("
    checks.write_text(checks.read_text().replace("expect(student.centre(", faulty))
    mistakes = tiny_copy / "reference/tiny/mistakes.yaml"
    mistakes.unlink()
    grader("build", cwd=tiny_copy)
    graded = grade_tiny("def centre(values):\n    pass", course=tiny_copy, check=False)
    assert graded.code == 1
    assert graded.failed == {"centre (public)": "grader_error", "centre (hidden)": "grader_error"}
    assert "not your fault" in graded.entries["centre (public)"]["output"]


def test_a_check_whose_later_calls_depend_on_earlier_answers(grader, grade_tiny, tiny_copy):
    checks = tiny_copy / "reference/tiny/checks.py"
    again = ".equals(4 * case.x)\n    if case.x > 9:\n        expect(student.quadruple(-case.x)).equals(-4 * case.x)"
    checks.write_text(checks.read_text().replace(".equals(4 * case.x)", again))
    grader("build", cwd=tiny_copy)
    graded = grade_tiny("def quadruple(x):\n    return 4 * x if x > -999 else 0", course=tiny_copy)
    assert graded.failed == {"quadruple (hidden)": "wrong"}


def test_a_course_inside_the_submission_is_never_loaded(grader, tiny_copy):
    (tiny_copy / "reference/tiny/checks.py").write_text("open('ran', 'w')")
    for options in ([], ["--course", "."]):
        assert grader("grade", "tiny", ".", *options, cwd=tiny_copy, check=False).returncode == 2
    assert not (tiny_copy / "ran").exists()


def test_grading_and_help_never_import_slow_libraries(grader, repo):
    tiny = [
        "grade",
        "tiny",
        repo / "tests/tiny_course/assignments/tiny",
        "--course",
        repo / "tests/tiny_course",
    ]
    for arguments, slow in (
        (tiny, ["hypothesis", "matplotlib", "pytest", "jinja2"]),
        (["--help"], ["numpy"]),
    ):
        imported = grader(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
        assert "argparse" in imported and not set(slow) & set(imported)


COUNT = "import sys\nout = open(sys.argv[2], 'w')\nlines = len(open(sys.argv[1]).readlines())\n"


@pytest.mark.parametrize(
    "ending",
    [
        "sys.stdout = out\nprint(lines)",
        "import helper\nhelper.seen.append(lines)\nout.write(str(sum(helper.seen)))",
        "sys.runs = getattr(sys, 'runs', 0) + 1\nout.write(str(lines * sys.runs))",
        "import os\nout.write(str(lines))\nout.close()\nos._exit(0)",
        "import threading\nthreading.Timer(0.01, out.write, [str(lines)]).start()",
    ],
)
def test_each_run_of_a_program_is_as_if_in_a_new_interpreter(grade_tiny, ending):
    assert not grade_tiny(files={"count.py": COUNT + ending, "helper.py": "seen = []"}).failed


def test_a_program_cannot_pass_on_an_earlier_runs_output(grade_tiny):
    once = "import sys\nif not hasattr(sys, 'ran'):\n    open(sys.argv[2], 'w').write('0')\nsys.ran = True"
    assert "count_program (public)" in grade_tiny(files={"count.py": once}).failed


def test_an_unclosed_docstring_costs_only_its_own_question(grade_tiny, repo):
    solution = (repo / "tests/tiny_course/reference/tiny/tiny.py").read_text()
    graded = grade_tiny(files={"tiny.py": solution.replace('Four times x."""', "Four times x.")})
    assert graded.failed == {"quadruple (public)": "raised", "quadruple (hidden)": "raised"}


def test_a_library_with_a_fallback_is_simply_absent(grade_tiny):
    code = """
        try:
            from scipy.ndimage import mean
        except ImportError:
            from numpy import mean
        from sklearn import preprocessing

        def centre(values):
            return values - mean(values)

        def quadruple(x):
            return preprocessing.scale(x)
        """
    assert grade_tiny(code).failed == {"quadruple (public)": "forbidden", "quadruple (hidden)": "forbidden"}
