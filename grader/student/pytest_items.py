"""One pytest item for each public check. The verdicts are those of `grader check`."""

from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.verdicts import CheckResult
from grader.report.feedback import VERDICT_WORDS, details, file_notes, labelled, printable
from grader.report.scoring import number
from grader.student.checking import Checked, check_folder
from grader.student.debugging import Replay


class Homework:
    """The plugin for one student's folder."""

    def __init__(self, folder: Path) -> None:
        try:
            self.assignment = Assignment.published(folder)
            self.assignment.store  # noqa: B018  # a damaged folder is one line, not a failure of each test
        except (UsageError, OSError) as error:
            raise pytest.UsageError(f"grader: {error}") from None
        self._selected: list[str] = []

    @cached_property
    def checked(self) -> Checked:
        with Sandbox(confined=False, filtered=True) as sandbox:
            return check_folder(self.assignment, self._selected, sandbox)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """The files to hand in are listed even if missing, and pytest itself never imports them."""
        report = yield
        if isinstance(collector, pytest.Directory) and (own := self._listed_in.get(collector.path.resolve())):
            paths = {collector.path / place: file for place, file in own.items()}
            report.result = [
                *(
                    HomeworkFile.from_parent(collector, path=path, homework=self, file=file)
                    for path, file in paths.items()
                ),
                *(node for node in report.result if node.path not in paths),
            ]
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir | None:
        """As a Package, the student's would be imported into pytest."""
        if any(
            folder.is_relative_to(path.resolve()) for folder in self._listed_in
        ) and path.resolve().is_relative_to(self.assignment.stub_folder):
            return pytest.Dir.from_parent(parent, path=path)
        return None

    @cached_property
    def _listed_in(self) -> dict[Path, dict[Path, str]]:
        """The wanted files by their place in each folder. One whose folder is missing goes at the top."""
        top = self.assignment.stub_folder
        folders: dict[Path, dict[Path, str]] = {}
        for file in self.assignment.manifest.wanted():
            path = top / file
            folder = path.parent if path.parent.is_dir() else top
            folders.setdefault(folder, {})[path.relative_to(folder)] = file
        return folders

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        own = [item for item in session.items if isinstance(item, QuestionItem) and item.homework is self]
        self._selected = [item.question for item in own]

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if "checked" in vars(self):
            hidden = number(self.assignment.manifest.total(hidden=True))
            for line in file_notes(self.checked.grade):
                terminalreporter.line(line)
            terminalreporter.line(f"{hidden} more points are in hidden checks, which were not run.")


class HomeworkFile(pytest.File):
    def __init__(self, homework: Homework, file: str, **node: Any) -> None:
        super().__init__(**node)
        self.homework, self.file = homework, file

    def collect(self) -> Iterator[pytest.Item]:
        for name, question in self.homework.assignment.manifest.questions.items():
            if question.file == self.file:
                known: dict[str, Any] = {"homework": self.homework, "question": name}
                if question.asks:
                    yield WrittenItem.from_parent(self, name=f"{name}[filled_in]", **known)
                for check in question.public:
                    yield CheckItem.from_parent(self, name=f"{name}[{check}]", check=check, **known)


class Feedback(Exception):
    """A failure, in the words of `grader check`."""


class QuestionItem(pytest.Item):
    def __init__(self, homework: Homework, question: str, **node: Any) -> None:
        # Spelt out, or pytest 9 would not read the brackets as it does in its cache, and --lf would miss.
        super().__init__(nodeid=f"{node['parent'].nodeid}::{node['name']}", **node)
        self.homework, self.question = homework, question

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, Feedback):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)


class WrittenItem(QuestionItem):
    def runtest(self) -> None:
        if faults := self.homework.checked.unready.get(self.question):
            raise Feedback(printable("\n".join(faults)))


class CheckItem(QuestionItem):
    def __init__(self, check: str, **node: Any) -> None:
        super().__init__(**node)
        self.check = check

    def runtest(self) -> None:
        grade = self.homework.checked.grade
        result = next(each for each in grade.checks if each.check == self.check and not each.hidden)
        frames = Replay(self.config, self.homework.assignment, grade, result).run()
        if result.verdict != "passed":
            raise Feedback(_words(result)).with_traceback(frames)


def _words(result: CheckResult) -> str:
    pieces = (labelled(*piece) for piece in details(result))
    return "\n".join([f"{result.title} [{VERDICT_WORDS[result.verdict]}]", *pieces])
