"""A notebook's cells, and the names that their statements set and read."""

import ast
import functools
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.authoring.build.excerpts import Definition, imported_name, stored_names, used_names
from grader.grading.intake.magics import without_magics

_GROWING = {"append", "extend", "insert", "pop", "remove"}


@dataclass(frozen=True)
class TopStatement:
    sets: set[str]
    changes: set[str]
    """The names whose attributes or items it sets, or that it deletes or appends to."""
    reads: set[str]
    is_definition: bool
    """What it reads is then needed only when it is called."""
    accumulates: set[str]
    """The names that it would take further each time that it ran."""


@dataclass(eq=False)
class NotebookCell:
    kind: str
    source: str
    id: str | None = None
    runs: list[int] = field(default_factory=list)
    """Its places in the history."""
    is_saved: bool = True
    """False for one that is known only from being run."""

    @property
    def statements(self) -> list[TopStatement]:
        return _statements(self.source) if self.kind == "code" else []

    @property
    def sets(self) -> set[str]:
        return {name for each in self.statements for name in each.sets}

    @property
    def reads(self) -> set[str]:
        return {name for each in self.statements for name in each.reads}

    @property
    def definitions(self) -> set[str]:
        return {name for each in self.statements if each.is_definition for name in each.sets}


def reached(names: Iterable[str], statements: list[TopStatement]) -> set[str]:
    """These names, and all that their values may rest on."""
    found = set(names)
    while (
        more := {name for each in statements if (each.sets | each.changes) & found for name in each.reads}
        - found
    ):
        found |= more
    return found


@functools.lru_cache(maxsize=1024)
def _statements(source: str) -> list[TopStatement]:
    try:
        return list(map(_statement, ast.parse(without_magics(source + "\n")).body))
    except (SyntaxError, ValueError, RecursionError):
        # It might set or change anything.
        return [
            TopStatement(set(), set(source.replace("(", " ").replace(":", " ").split()), set(), False, set())
        ]


def _statement(node: ast.stmt) -> TopStatement:
    is_definition = isinstance(node, Definition)
    every = list(ast.walk(node))
    own = [] if is_definition else every
    sets = stored_names(node) | {imported_name(each) for each in own if isinstance(each, ast.alias)}
    sets |= {name for each in every if isinstance(each, ast.Global) for name in each.names}
    loaded = {each.id for each in every if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
    grown = {_base(each.target) for each in own if isinstance(each, ast.AugAssign)}
    grown |= {_base(each) for each in own if isinstance(each, ast.Attribute) and each.attr in _GROWING}
    changes = {_base(each) for each in own if isinstance(getattr(each, "ctx", None), ast.Store | ast.Del)}
    reads = used_names(node) & (loaded | grown)
    accumulates = grown | (sets & reads if isinstance(node, ast.Assign) else set())
    return TopStatement(sets, (changes | grown) & used_names(node) - sets, reads, is_definition, accumulates)


def _base(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
