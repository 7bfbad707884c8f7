"""What pytest loads in every project. It does nothing unless it is pointed at a student's folder."""

import pytest

from grader.ship.published import student_folder


def pytest_configure(config: pytest.Config) -> None:
    places = [(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args]
    for folder in dict.fromkeys(filter(None, map(student_folder, places))):
        from grader.ship.pytest_items import Homework

        config.pluginmanager.register(Homework(folder))
