"""`grader build` on changed copies of the tiny course."""

import pytest

from grader.course import cases


@pytest.fixture
def edit(tiny_copy):
    def change(name, old, new):
        path = tiny_copy / ("" if name == "course.yaml" else "reference/tiny") / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return change


@pytest.fixture
def refusal(grader, tiny_copy):
    def run(*arguments):
        done = grader(*arguments, cwd=tiny_copy, check=False)
        assert done.returncode == 2 and done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    return run


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (
            "assignment.yaml",
            "uses:",
            "use:",
            "assignment.yaml: at `questions.quadruple`: unknown key `use`; did you mean `uses`?",
        ),
        (
            "assignment.yaml",
            "memory_mb: 200",
            "memory_mb: lots",
            "at `limits.memory_mb`: found 'lots'; write a whole number",
        ),
        ("assignment.yaml", "file: tiny.py", "file: tiny.py\n    uses: [quadruple]", "cycle"),
        ("assignment.yaml", "public: {doubles: 1}", "public: {dubles: 1}", "did you mean `doubles`?"),
        ("assignment.yaml", "  centre:", "  double:", "`double` appears twice"),
        ("checks.py", '@check("centre"', '@check("center"', "did you mean `centre`?"),
        ("course.yaml", "name:", "nam:", "course.yaml: unknown key `nam`; did you mean `name`?"),
    ],
)
def test_a_slip_in_the_course_gets_one_line(edit, refusal, file, old, new, words):
    edit(file, old, new)
    assert words in refusal("build", "--check")


def test_stale_cases_are_refused_with_the_mend(grader, edit, refusal, tiny_copy):
    grader("build", "--check", cwd=tiny_copy)
    edit("strategies.py", "-99", "-98")
    assert "run `grader build tiny`" in refusal("grade", "tiny", "assignments/tiny")
    assert grader("build", "--check", cwd=tiny_copy, check=False).returncode == 1


def test_a_solution_that_fails_stops_the_build(edit, refusal, tiny_copy):
    before = (tiny_copy / "reference/tiny/cases.bin").read_bytes()
    edit("tiny.py", "double(double(x))", "double(x)")
    assert "the solution fails `quadruples`" in refusal("build")
    assert (tiny_copy / "reference/tiny/cases.bin").read_bytes() == before


def test_a_check_that_the_stub_passes_stops_the_build(edit, refusal):
    edit("checks.py", "expect(student.quadruple(case.x))", "expect(4 * case.x)")
    assert "the stub gets `passed` on `quadruples`" in refusal("build")


def test_students_get_no_solution_hidden_check_or_hidden_case(grader, edit, tiny_copy):
    edit("tiny.py", "def centre(values):", "CANARY = 1\n\n\ndef centre(values):  # CANARY")
    edit("checks.py", "The mean is taken away.", "CANARY")
    edit("assignment.yaml", "    public: {centres: 1}\n", "")
    grader("build", cwd=tiny_copy)
    published = [path for path in (tiny_copy / "assignments").rglob("*") if path.is_file()]
    assert not [path for path in published if b"CANARY" in path.read_bytes() or b"2 * x" in path.read_bytes()]
    store = cases.read(tiny_copy / "assignments/tiny/.grader/cases.bin", "")
    assert set(store.lists) == {"numbers/public", "texts/public"} and not store.witnesses


def test_points_add_up_exactly_and_need_no_rebuild(edit, grade_tiny, tiny_copy):
    edit("assignment.yaml", ": 1}", ": 1/3}")
    assert grade_tiny(course=tiny_copy).document["score"] == 5


def test_cases_from_a_newer_grader_are_refused(refusal, tiny_copy):
    path = tiny_copy / "reference/tiny/cases.bin"
    path.write_bytes(path.read_bytes().replace(b"grader-cases\x01", b"grader-cases\x63"))
    assert "newer grader" in refusal("grade", "tiny", "assignments/tiny")
