"""Which libraries student code finds. Those on offer are real; any other is absent, installed or not."""

import ast
import builtins
import importlib
import os
import sys
from collections.abc import Callable, Collection
from importlib.machinery import PathFinder
from typing import Any

from grader.execution.worker import notebook_tools

NOT_IMPORTED = "__not_imported__"
"""The built-in function that is told the names which an import of an absent library would have set."""
_CATCH_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


def admit_only(libraries: Collection[str], folder: str) -> None:
    """Holds for imports that are written in the student's files, so a library's own imports always work."""
    real_import, real_import_module = builtins.__import__, importlib.import_module
    offered = {*libraries, *sys.stdlib_module_names, "__main__"}

    def require(name: str) -> None:
        package = name.partition(".")[0]
        if package in offered or not package or not sys._getframe(2).f_code.co_filename.startswith(folder):
            return
        if not (spec := PathFinder.find_spec(package)) or not is_own(spec, folder):
            if package in notebook_tools.PACKAGES:
                return notebook_tools.offer(package)
            raise ModuleNotFoundError(f"No module named {package!r}", name=package)
        if not is_own(getattr(sys.modules.get(package), "__spec__", spec), folder):
            del sys.modules[package]  # the student's file has the name of a package that the worker uses

    def checked_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if not level and fromlist != []:  # an empty list marks an import by a library's compiled code
            require(name)
        module = real_import(name, globals, locals, fromlist, level)
        if name == "pdb":
            vars(module)["set_trace"] = sys.breakpointhook
        return module

    def checked_import_module(name: str, package: str | None = None) -> Any:
        require(name)
        return real_import_module(name, package)

    builtins.__import__ = checked_import
    importlib.import_module = checked_import_module


def is_own(spec: Any, folder: str) -> bool:
    places = (
        [spec.origin] if spec and spec.origin else getattr(spec, "submodule_search_locations", None) or ()
    )
    return any(os.path.abspath(place).startswith(folder) for place in places)


def names_imported(node: ast.Import | ast.ImportFrom) -> list[str]:
    return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]


def on_absence(record: Callable[..., None]) -> None:
    vars(builtins)[NOT_IMPORTED] = record


class OptionalImports(ast.NodeTransformer):
    """Lets code go on past the import of an absent library, so that only a use of it fails.

    An import whose failure the student handles is left as it is.
    """

    def visit_Try(self, node: ast.Try) -> ast.AST:
        caught = [handler.type or ast.Name("Exception") for handler in node.handlers]
        names = {each.id for kind in caught for each in ast.walk(kind) if isinstance(each, ast.Name)}
        if not names & _CATCH_IMPORT_ERRORS:
            return self.generic_visit(node)
        body, node.body = node.body, []
        self.generic_visit(node)
        node.body = body
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [self._optional(ast.copy_location(ast.Import([alias]), node)) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        return node if node.module == "__future__" else self._optional(node)

    def _optional(self, node: ast.Import | ast.ImportFrom) -> ast.stmt:
        names: list[ast.expr] = [ast.Constant(name) for name in names_imported(node)]
        record = ast.Expr(ast.Call(ast.Name(NOT_IMPORTED, ast.Load()), names, []))
        handler = ast.ExceptHandler(ast.Name("ModuleNotFoundError", ast.Load()), None, [record])
        return ast.copy_location(ast.Try([node], [handler], [], []), node)
