"""Hatch's build hook: puts the published assignments and handouts into the wheel and the sdist."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PublishedFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Copied aside, as Hatch gives a file one place and a stub has two.
        self._staging = tempfile.TemporaryDirectory()
        if version == "editable":  # it reads them from the checkout
            return
        sys.path.insert(0, self.root)
        from grader.course.published import package_files, published_ids

        root = Path(self.root)
        prefix = "grader/published/" if self.target_name == "wheel" else ""
        for id in published_ids(root):
            for name, path in package_files(root, id).items():
                copy = Path(self._staging.name, name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                build_data["force_include"][str(shutil.copyfile(path, copy))] = prefix + name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()
