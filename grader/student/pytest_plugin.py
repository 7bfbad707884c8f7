"""What pytest loads in every project. It does nothing unless it is pointed at a student's folder."""

import hashlib
import os
import tempfile

import pytest

from grader.course.published import student_folder


def pytest_load_initial_conftests(early_config: pytest.Config, parser: pytest.Parser) -> None:
    """Keeps pytest's cache out of the folder that the student will upload."""
    if folder := student_folder(early_config.invocation_params.dir):
        name = f"grader-pytest-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]}"
        parser.addini("cache_dir", "Cache directory path", default=os.path.join(tempfile.gettempdir(), name))


def pytest_configure(config: pytest.Config) -> None:
    places = [(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args]
    for folder in dict.fromkeys(filter(None, map(student_folder, places))):
        from grader.student.pytest_items import Homework

        config.pluginmanager.register(Homework(folder))
