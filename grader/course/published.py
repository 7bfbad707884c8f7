"""The allowlist of what may leave a course. Building the packages uses it too, and has only PyYAML."""

import os
from pathlib import Path

from grader.course.layout import ARRAYS, CASES, CHECKS, MANIFEST, NOTEBOOK_CODE, PUBLISHED, UNTOUCHED

_LARGEST_KEPT_TWICE = 2 << 20


def published_ids(root: Path) -> list[str]:
    return sorted(path.parent.parent.name for path in root.glob(f"assignments/*/{PUBLISHED}/id"))


def assignment_files(root: Path, id: str) -> dict[str, Path]:
    """By their place in a student's folder. Stubs come from their copies, as somebody may have filled them in."""
    import yaml

    folder = root / "assignments" / id
    published = folder / PUBLISHED
    support = yaml.safe_load((published / MANIFEST).read_bytes()).get("support", [])
    copies = [*sorted(published.glob(f"**/*{UNTOUCHED}")), *(published / name for name in support)]
    paths = [
        *(published / name for name in ("id", MANIFEST, CHECKS, CASES)),
        *published.glob(NOTEBOOK_CODE),
        *copies,
        *sorted(published.glob(f"{ARRAYS}/*.npy")),
        *data_in(folder).values(),
    ]
    files = {copy.relative_to(published).as_posix().removesuffix(UNTOUCHED): copy for copy in copies}
    # `grader check` reads these, so that a student's edits count no more there than in grading.
    files |= {f"{PUBLISHED}/{name}": path for name, path in data_in(folder).items() if is_kept_twice(path)}
    return files | {path.relative_to(folder).as_posix(): path for path in paths}


def data_in(folder: Path) -> dict[str, Path]:
    """By their names in that folder."""
    paths = sorted(path for path in folder.glob("data/**/[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def is_kept_twice(data_file: Path) -> bool:
    return data_file.stat().st_size <= _LARGEST_KEPT_TWICE


def package_files(root: Path, id: str) -> dict[str, Path]:
    """By their place in the course, which an installed grader mirrors."""
    handout = [*root.glob(f"handouts/{id}.md"), *sorted(root.glob(f"handouts/figures/{id}-*.png"))]
    return {
        **{f"assignments/{id}/{name}": path for name, path in assignment_files(root, id).items()},
        **{path.relative_to(root).as_posix(): path for path in handout},
    }


def student_folder(place: Path) -> Path | None:
    """The assignment's folder that `place` is, or lies in."""
    return next((each for each in (place, *place.parents) if os.path.isfile(each / PUBLISHED / "id")), None)
