"""The names of a course's files, and where they are found. Light, as commands use it before anything else."""

from pathlib import Path

COURSE = "course.yaml"
MANIFEST = "assignment.yaml"
CHECKS = "checks.py"
STRATEGIES = "strategies.py"
MISTAKES = "mistakes.yaml"
CASES = "cases.bin"
ARRAYS = "cases"
"""The folder, beside CASES, with the cases' large arrays."""
PUBLISHED = ".grader"
"""The folder, among a student's stubs, with the public checks and cases."""
REQUIREMENTS = "requirements.json"
"""In a kit or a bundle, beside the manifest: what pip is asked for, for each of `libraries`."""
ENGINE = "engine.txt"
"""In a kit's folder and in the grader that it installs: the name of that grader's wheel."""
INSTALLED_ENGINE = Path(__file__).parent.parent / ENGINE
NOTEBOOK_CODE = "notebook.py"
"""In that folder: the code of the notebook that students start from."""
ANSWER_HEADING = "Your answer to"
"""With a manual question's name after it, this marks the place of a student's text and plot."""
UNTOUCHED = ".stub"
"""Ends the name of a stub's copy in that folder, by which work is told from an untouched file."""


def secrets(root: Path) -> list[Path]:
    """What student code must prove unable to read in the course at `root`."""
    return [root / "reference", *root.glob(f"reference/*/{CASES}"), root / ".git", root / ".git" / "HEAD"]


def notebook_of(file: str) -> str:
    return f"{file.removesuffix('.py')}.ipynb"


def installed_root() -> Path:
    """The folder with the `assignments/` and `handouts/` that came with this grader."""
    package = Path(__file__).resolve().parent.parent
    return package / "published" if (package / "published").is_dir() else package.parent
