import json
import shutil

import pytest


class Results:
    def __init__(self, text):
        def refuse(constant):
            raise ValueError(f"{constant} is not JSON")

        self.document = json.loads(text, parse_constant=refuse)
        self.tests = {test["name"]: test for test in self.document["tests"]}
        self.notes = self.document["output"]

    def verdicts(self, question):
        extras = [test["extra_data"] for test in self.tests.values()]
        return [extra["verdict"] for extra in extras if extra["question"] == question]

    def feedback(self, question):
        return self.tests[f"{question} (public)"]["output"]

    def lost(self):
        """The verdicts of the questions that lost points."""
        failed = [test["extra_data"] for test in self.tests.values() if test["status"] == "failed"]
        return {extra["question"]: extra["verdict"] for extra in failed}

    def seen_before_publication(self):
        visible = [test for test in self.tests.values() if test["visibility"] == "visible"]
        return json.dumps({**self.document, "tests": visible})


@pytest.fixture(scope="session")
def tiny_course(repo):
    return repo / "tests/tiny_course"


@pytest.fixture(scope="session")
def grade(grader, tmp_path_factory):
    """Grades a folder, and checks that nothing is left in it or in the temporary folder."""

    def run(course, assignment, folder, *options, env=None, status=0):
        temp, before = tmp_path_factory.mktemp("temp"), sorted(folder.rglob("*"))
        arguments = ["grade", assignment, folder, "--course", course, "--json", *options]
        done = grader(*arguments, env={"TMPDIR": str(temp), **(env or {})}, check=False)
        assert (done.returncode, done.stderr) == (status, "")
        assert list(temp.iterdir()) == [] and sorted(folder.rglob("*")) == before
        return Results(done.stdout)

    return run


@pytest.fixture
def grade_tiny(grade, tiny_course, tmp_path):
    """Grades the tiny course's solution with code put before and after it, and with other files."""

    def run(*options, before="", after="", files=None, course=tiny_course, **how):
        solution, folder = tiny_course / "reference/tiny", tmp_path / "submission"
        folder.mkdir(exist_ok=True)
        for name in ("count.py", "answers.yaml"):
            shutil.copy(solution / name, folder)
        module = before + (solution / "tiny.py").read_text() + after
        for name, text in {"tiny.py": module, **(files or {})}.items():
            (folder / name).write_text(text)
        return grade(course, "tiny", folder, *options, **how)

    return run
