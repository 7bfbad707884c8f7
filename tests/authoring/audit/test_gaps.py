"""One assignment with a flaw of every kind, audited through the real command."""

import json
import shutil
import textwrap

import pytest
import yaml

from grader.course.course import Course

pytestmark = pytest.mark.slow

SOLUTION = """
def magnitude(x):
    if x < 0:
        return -x
    return x


def distance(x):
    return magnitude(x - 200)


def bits(x):
    count = 0
    while x:
        x = x // 2
        count += 1
    return count


class Box:
    def get(self, x):
        return [x]
"""

FILES = {
    "assignment.yaml": """
        title: Weak checks
        limits: {call_seconds: 1}
        questions:
          magnitude: {file: weak.py, public: {measures: 1}}
          distance: {uses: [magnitude], public: {distances: 1}}
          bits: {public: {counts: 1, is_a_number: 1}, hidden: {reads_carelessly: 1}}
          box: {defines: [Box], public: {gives_a_list: 1}}
          echo: {file: echo.py, program: true, public: {writes_a_line: 1}}
        """,
    "weak.py": SOLUTION,
    "echo.py": "import sys\n\nopen(sys.argv[1], 'w').write('7')\n",
    "strategies.py": """
        from hypothesis import strategies as st
        from grader.strategies import Cases

        numbers = Cases(st.integers(0, 10**6).map(lambda x: {"x": x}), public=15, hidden=5, fixed=[{"x": 2}])
        small = Cases(fixed=[{"x": 2}, {"x": 9}])
        """,
    "checks.py": """
        from grader import check, expect

        @check("magnitude", cases="numbers")
        def measures(student, case):
            expect(student.magnitude(case.x)).equals(case.x)

        @check("distance", cases="small")
        def distances(student, case):
            expect(student.distance(case.x + 200)).equals(case.x)

        @check("bits", cases="numbers")
        def counts(student, case):
            expect(student.bits(case.x)).equals(case.x.bit_length())

        @check("bits")
        def is_a_number(student):
            expect(student.bits(5)).number()

        @check("bits", cases="small")
        def reads_carelessly(student, case):
            expect(student.bits(case.x) + 1).equals(case.x.bit_length() + 1)

        @check("box")
        def gives_a_list(student):
            expect(student.Box().get(3)).sequence(1)

        @check("echo")
        def writes_a_line(student):
            expect(student.run_program(["out"], outputs=["out"]).lines("out")).sequence(1)
        """,
    "mistakes.yaml": """
        keeps-the-sign: {question: magnitude, says: Sign., edits: [{old: "return -x", new: "return x"}]}
        wraps: {question: magnitude, says: Wraps., code: "def magnitude(x): return x % 3"}
        in-the-helper: {question: distance, says: Helper., code: "def magnitude(x): return x + 1"}
        one-more:
          question: bits
          says: One more.
          code: "def bits(x): return x.bit_length() + 1"
          also: ["def bits(x): return x.bit_length() - 1", "def bits(x): return 1 + int.bit_length(x)"]
        one-fewer: {question: bits, says: One fewer., edits: [{old: "count = 0", new: "count = -1"}]}
        """,
    "equivalent.yaml": """
        - {file: weak.py, old: "if x < 0:", new: "if x <= 0:", reason: Minus 0 is 0.}
        - {file: weak.py, old: "count += 1", new: "count -= 1", reason: Not so.}
        - {file: weak.py, old: "gone = 1", new: "gone = 2", reason: From an older solution.}
        """,
    "variants/renamed/weak.py": SOLUTION.replace("count", "digits").replace("(x):", "(x: int):  # the same"),
    "variants/wrong/weak.py": SOLUTION + "def bits(x): return len(bin(x))",
    "variants/right/weak.py": SOLUTION + "def bits(x): return x.bit_length()",
}


@pytest.fixture(scope="module")
def course(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("weak")
    (root / "course.yaml").write_text("name: Weak\n")
    folder = root / "reference/weak"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))
    grader("build", cwd=root)
    stored = [case.x for case in Course(root).assignment("weak").cases("measures", False)]
    (folder / "variants/lucky").mkdir()
    lucky = SOLUTION + f"def magnitude(x): return x if x in {[*stored, 9]} else 0"
    (folder / "variants/lucky/weak.py").write_text(lucky)
    return root


@pytest.fixture(scope="module")
def found(grader, course):
    done = grader("audit", "--json", "--seeds", 1, cwd=course, check=False)
    assert (done.returncode, done.stderr) == (1, "")
    return json.loads(done.stdout)["assignments"][0]


def gaps(found, kind):
    return [gap["message"] for gap in found["gaps"] if gap["kind"] == kind]


def test_a_mistake_must_cost_on_its_own_question(found):
    assert gaps(found, "uncaught mistake") == [
        "keeps-the-sign loses nothing on `magnitude`",
        "in-the-helper loses nothing on `distance`",
    ]


def test_survivors_are_shown_unless_listed(found):
    survivors = gaps(found, "surviving mutant")
    assert "weak.py, line 4\n- return -x\n+ return x" in survivors
    assert not any("x <= 0" in each for each in survivors)
    assert found["totals"]["equivalent"] == 1


def test_crashes_and_timeouts_are_counted_apart(found):
    verdicts = {(each["old"], each["new"]): each["verdict"] for each in found["mutants"]}
    assert verdicts["x = x // 2", "pass"] == "timeout"
    assert verdicts["count = 0", "pass"] == "raised"
    assert verdicts["count += 1", "count += 2"] == "wrong"
    tally = found["totals"]["mutants"]
    assert (tally["timeout"], tally["wrong"]) == (2, list(verdicts.values()).count("wrong"))
    assert tally["caught"] == tally["wrong"] + tally["crashed"] + tally["timeout"]


def test_an_equivalent_that_is_caught_or_gone_is_stale(found):
    caught, gone = gaps(found, "stale equivalent")
    assert "`counts` catches it" in caught and "no such mutant" in gone


def test_renaming_makes_no_new_variant(found):
    assert (found["variants"]["bits"], found["variants"]["box"]) == (2, 0)
    assert "`bits`, `box`" in found["unproved"][0]


def test_a_hidden_check_needs_a_public_twin(found):
    assert [each.partition(" costs")[0] for each in gaps(found, "no public check")] == [
        "`reads_carelessly` of `bits`"
    ]


def test_each_mistake_has_its_cost(found):
    assert next(each["costs"] for each in found["mistakes"] if each["mistake"] == "one-fewer") == {"bits": 2}


def test_variants_must_pass_the_stored_cases_and_other_seeds(found):
    assert sorted(each.partition(":")[0] for each in gaps(found, "correct solution marked down")) == [
        "variants/lucky with seed 1 fails measures",
        "variants/wrong fails counts",
        "variants/wrong with seed 1 fails counts",
    ]


def test_junk_is_tried_on_functions_classes_and_programs(found):
    assert {each.partition(" passes")[0] for each in gaps(found, "junk earns points")} == {
        "bits: is_a_number",
        "box: gives_a_list",
        "echo: writes_a_line",
    }


def test_a_check_that_raises_on_junk_is_a_gap(found):
    assert any("reads_carelessly" in each and "on: None" in each for each in gaps(found, "grader error"))


def test_held_out_names_are_counted_apart(found):
    assert found["totals"]["held_out_names"] == {"versions": 2, "given": 2, "right": 1}
    assert found["totals"]["names"]["given"] == found["totals"]["names"]["right"] == 3
    assert gaps(found, "wrong names") == [
        "1 of 2 are right, which is under 95%\none-more (also 1) is called one-fewer"
    ]


def test_what_fixed_cases_alone_would_catch(found):
    by_fixed = {each["mistake"]: each["caught_by_fixed"] for each in found["mistakes"]}
    assert (by_fixed["wraps"], by_fixed["one-fewer"]) == (False, True)


def test_printed_entries_can_be_pasted_and_need_a_reason(grader, course, tmp_path):
    course = shutil.copytree(course, tmp_path / "course")

    def audit():
        return grader("audit", "--question", "magnitude", "--seeds", 0, cwd=course, check=False)

    before = audit().stdout
    entries = "\n".join(line for line in before.splitlines() if line.startswith("- {"))
    assert len(yaml.safe_load(entries)) == before.count("Surviving mutant") > 0
    assert "bits" not in before and "count -= 1" not in before
    listed = course / "reference/weak/equivalent.yaml"
    listed.write_text(entries)
    refused = audit()
    assert refused.returncode == 2 and "1.reason" in refused.stderr
    listed.write_text(entries.replace('reason: ""', "reason: No input is negative."))
    assert audit().stdout.count("Surviving mutant") == 1  # the one that was listed before
