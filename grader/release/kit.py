"""The zip for students: their folder, with the grader and its installer inside."""

from grader.course.course import Course
from grader.course.layout import ENGINE, PUBLISHED, REQUIREMENTS, UNTOUCHED, notebook_of
from grader.release.releasing import proven_assignment, requirements, script
from grader.release.wheel import engine_wheel
from grader.student.archive import zipped
from grader.student.starting import starter_files

_FOR_STAFF = (
    *("filelock", "flask", "hypothesis", "jinja2", "latex2mathml", "markdown-it-py", "mdit-py-plugins"),
    *("jupytext", "nbformat", "tzdata", "wheel"),
)
"""The dependencies that `grader check` and pytest do without. A report in a notebook needs jinja2."""
_FOR_COLAB = "colab-starter"
"""The folder with a copy of the notebook, for students who have no Python to run install.py with."""


def kit(course: Course, id: str) -> bytes:
    manifest = proven_assignment(course, id).manifest
    wheel = engine_wheel(optional=[name for name in _FOR_STAFF if name != "jinja2" or not manifest.notebook])
    starters = starter_files(course.root, id)
    files = {
        "README.md": script("README.md", TITLE=manifest.title, FILES="`, `".join(manifest.starters())),
        "install.py": script("install.py", WHEEL=wheel.name),
        f"{PUBLISHED}/{wheel.name}": wheel.content,
        f"{PUBLISHED}/{ENGINE}": wheel.name.encode(),
        f"{PUBLISHED}/{REQUIREMENTS}": requirements(manifest),
        # install.py lays out the stubs, so that unpacking a newer kit can never replace work.
        **{name: data for name, data in starters.items() if f"{PUBLISHED}/{name}{UNTOUCHED}" not in starters},
    }
    if manifest.notebook:
        notebook = notebook_of(manifest.notebook)
        files["README.md"] += script("README-notebook.md", NOTEBOOK=notebook, COLAB=_FOR_COLAB)
        files[f"{_FOR_COLAB}/{notebook}"] = starters[notebook]
    return zipped({f"{id}/{name}": content for name, content in files.items()})
