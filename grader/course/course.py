"""A course: course.yaml, and a folder in reference/ for each assignment."""

from pathlib import Path

import msgspec

from grader.course import yamlfile
from grader.course.assignment import Assignment
from grader.course.layout import COURSE, MANIFEST, PUBLISHED, installed_root
from grader.course.policy import Policy
from grader.course.yamlfile import Strict, suggestion
from grader.errors import UsageError


class Settings(Strict, frozen=True):
    name: str
    seed: str | int = ""
    """Changing it draws new cases, as for a new term."""
    policy: Policy = msgspec.field(default_factory=Policy)


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        settings = yamlfile.load(self.root / COURSE, Settings)
        self.name, self.policy = settings.name, settings.policy
        self.seed = str(settings.seed)

    def ids(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob(f"reference/*/{MANIFEST}"))

    def assignment(self, id: str) -> Assignment:
        _require(id, self.ids(), f"{self.root / 'reference'} has")
        folder, stub_folder = self.root / "reference" / id, self.root / "assignments" / id
        return Assignment(id, folder, stub_folder, staff=True, seed=self.seed)

    def handout(self, id: str) -> Path:
        return self.root / "handouts" / f"{id}.md"


def installed_assignment(id: str) -> Assignment:
    folder = installed_root() / "assignments"
    _require(id, sorted(path.parent.name for path in folder.glob(f"*/{PUBLISHED}")), "this grader came with")
    return Assignment.published(folder / id)


def _require(id: str, ids: list[str], holder: str) -> None:
    if id not in ids:
        fix = suggestion(id, ids) if ids else "add one with `grader new`"
        raise UsageError(f"{holder} no assignment `{id}`; {fix}")
