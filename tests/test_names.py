"""Rules for the source that no linter holds."""

import ast
from collections import defaultdict


def test_no_two_classes_share_a_name(repo):
    homes = defaultdict(list)
    for path in (repo / "grader").rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.relative_to(repo).as_posix())
    assert len(homes) > 100
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
