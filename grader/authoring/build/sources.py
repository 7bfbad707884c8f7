"""Where each set of cases comes from: its strategy, the corners that narrow it, and the solution's answers."""

import contextlib
import inspect
import math
from collections.abc import Iterator
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

import grader.strategies
from grader.authoring.build.examples import Plain, draw_each, no_stray_files
from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.course.declared import EXPECTED, Recipe, Region
from grader.course.expressions import evaluate, names_in
from grader.course.large_arrays import copied
from grader.course.layout import MANIFEST, STRATEGIES
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.strategies import Cases

_READY_MADE = {"st": st, "np": np, "math": math} | {
    name: getattr(grader.strategies, name) for name in grader.strategies.__all__
}


def read_case_sets(assignment: Assignment) -> dict[str, "CaseSource"]:
    """Those that the checks use."""
    names = _Names(assignment)
    return {name: CaseSource(name, recipe, names) for name, recipe in assignment.recipes.items()}


class _Names:
    """What the expressions of one assignment can see. Files are run only when they are needed."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._keys: dict[Region, frozenset[str]] = {}

    @cached_property
    def strategies(self) -> dict[str, Any]:
        path = self.assignment.folder.resolve() / STRATEGIES
        with no_stray_files(), self.assignment.scratch.entered():
            return vars(staff_code.run_file(path)) if path.exists() else {}

    def scope(self, expression: str, file: str) -> dict[str, Any]:
        scope = _READY_MADE | self.strategies
        if file and not names_in(expression) <= scope.keys():
            return vars(self.assignment.solution(file)) | scope
        return scope

    def cases(self, source: str, file: str) -> tuple[Cases, bool]:
        """With whether the author chose how many to draw."""
        scope = self.scope(source, file)
        if source.isidentifier() and source not in scope:
            sets = [
                name for name, each in self.strategies.items() if isinstance(each, Cases | SearchStrategy)
            ]
            fix = suggestion(source, sets) if sets else "define them there"
            raise UsageError(
                f"{self.assignment.folder / STRATEGIES}: there are no cases named `{source}`; {fix}"
            )
        value = evaluate(source, scope)
        if callable(value):  # an @st.composite function serves as it is
            value = value()
        if isinstance(value, Cases):
            return value, True
        if isinstance(value, SearchStrategy):
            return Cases(value), False
        if isinstance(value, list) and all(isinstance(case, dict) for case in value):
            return Cases(fixed=value), False
        raise TypeError(f"`{source}` should be a strategy, a Cases or a list of dicts")

    def holds(self, region: Region, case: Plain) -> bool:
        """False for a case of another kind, which lacks a key that `when` reads."""
        if not self.keys_read(region) <= case.keys():
            return False
        try:
            return bool(evaluate(region.when, self.scope(region.when, region.file) | case))
        except Exception as error:
            raise ValueError(f"`{region.when}` raises {type(error).__name__}: {error}") from error

    def keys_read(self, region: Region) -> frozenset[str]:
        if region not in self._keys:
            cases, _ = self.cases(region.source, region.file)
            samples = [*cases.fixed, *cases.hidden_fixed]
            if cases.strategy is not None:
                draw_each(cases.strategy, samples.append, "keys", 1)
            self._keys[region] = names_in(region.when).intersection(key for case in samples for key in case)
        return self._keys[region]


class CaseSource:
    def __init__(self, name: str, recipe: Recipe, names: _Names) -> None:
        self.name, self.recipe, self._names = name, recipe, names
        folder = names.assignment.folder
        self.place = f"{folder / MANIFEST}: at `{recipe.place}`" if recipe.place else f"{folder / STRATEGIES}"

    @cached_property
    def declared(self) -> tuple[Cases, bool]:
        """As the author wrote them, and whether that included how many to draw."""
        with self.blamed():
            return self._names.cases(self.recipe.source, self.recipe.file)

    @cached_property
    def strategy(self) -> SearchStrategy[Plain | None] | None:
        """Of cases as they are stored. It gives None for a draw that belongs elsewhere, as a filter would be slow."""

        def stored(drawn: Plain) -> Plain | None:
            with self.blamed():
                case = as_plain(drawn)
                return self.finished(case) if self.is_inside(case) and not self.is_elsewhere(case) else None

        for region in filter(None, (self.recipe.corner, *self.recipe.outside)):
            self._names.keys_read(region)  # it draws, which cannot be done inside a draw
        strategy = self.declared[0].strategy
        return None if strategy is None else strategy.map(stored)

    def is_inside(self, case: Plain) -> bool:
        corner = self.recipe.corner
        return not corner or not corner.when or self._names.holds(corner, case)

    def is_elsewhere(self, case: Plain) -> bool:
        return any(self._names.holds(region, case) for region in self.recipe.outside)

    def finished(self, case: Plain) -> Plain:
        """For a simple check, with the solution's answer."""
        if not (call := self.recipe.call):
            return case
        solution = self._names.assignment.solution(self.recipe.file)
        if call.expression:
            inputs = {key: value for key, value in case.items() if key in names_in(call.expression)}
        elif not hasattr(solution, call.function):
            raise UsageError(f"{self.place}: {self.recipe.file} does not define `{call.function}`")
        else:
            inputs = _arguments(getattr(solution, call.function), case)
        support = names_in(call.expression).intersection(self._names.assignment.manifest.support_modules())
        modules = {name: self._names.assignment.solution(f"{name}.py") for name in support}
        try:
            with self._names.assignment.scratch.entered():
                answer = call.run(SimpleNamespace(**vars(solution) | modules), copied(inputs, writable=True))
        except Exception as error:
            cause = staff_code.describe_error(error, self._names.assignment.folder / self.recipe.file)
            shown = " ".join(repr(inputs).split())[:300]
            raise UsageError(f"{self.place}: the solution fails on {shown}: {cause}") from error
        return as_plain({**inputs, EXPECTED: _with_precision(answer)})

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        path = self._names.assignment.folder / STRATEGIES
        try:
            yield
        except UsageError:
            raise
        except Exception as error:
            cause = staff_code.describe_error(error, path)
            if self.recipe.place:
                cause = f"{self.place}: {cause.removeprefix(f'{path}: ')}"
            raise UsageError(cause) from error


def as_plain(case: Plain) -> Plain:
    """As it would be read back."""
    if not isinstance(case, dict):
        raise TypeError(f"a strategy must give dicts, not {type(case).__name__}; try st.fixed_dictionaries")
    plain: Plain = copied(case)
    return plain


def _with_precision(answer: Any) -> Any:
    """A lone float32 would be stored as a float, and then compared more strictly than it was computed."""
    if type(answer) is tuple:
        return tuple(map(_with_precision, answer))
    return np.asarray(answer) if isinstance(answer, np.float32 | np.float16) else answer


def _arguments(function: Any, case: Plain) -> Plain:
    """In the solution's order. They are passed by position, so a student may rename a parameter."""
    parameters = inspect.signature(function).parameters
    given = [name for name in parameters if name in case]
    for name, parameter in parameters.items():
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if name not in case and parameter.default is parameter.empty and not is_variadic:
            raise TypeError(f"the inputs have no `{name}`, which {function.__name__} takes")
    by_position = [name for name, each in parameters.items() if each.kind <= each.POSITIONAL_OR_KEYWORD]
    if given != by_position[: len(given)]:
        raise TypeError(f"`{given[-1]}` must be passed by name; write the call out under `call`")
    return {name: case[name] for name in given}
