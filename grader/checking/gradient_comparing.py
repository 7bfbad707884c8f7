"""Comparing what `gradients` found in the student's code with what it found in the solution."""

from dataclasses import replace
from typing import Any

import numpy as np

from grader.checking.comparing import Comparison
from grader.checking.failing import CheckFailed, fail
from grader.execution.protocol.tensors import Gradients


def compare_gradients(comparison: Comparison, got: Any, expected: Gradients) -> None:
    if not isinstance(got, Gradients):
        fail("The gradients could not be read.", got=got)
    comparison.require(got.value, expected.value)
    wanted = {key: slope for key, slope in expected.slopes.items() if slope is not None}
    if cut_off := [
        key for key, slope in wanted.items() if _is_cut_off(got.slopes.get(key), slope, comparison)
    ]:
        names = [f"`{expected.name(key)}`" for key in cut_off]
        listed = names[0] if len(names) == 1 else f"{', '.join(names[:-1])} or {names[-1]}"
        cause = f"Right values, but no gradient reaches {listed}."
        raise CheckFailed(cause, finding=("relation", cause))
    for key, slope in wanted.items():
        name, own = expected.name(key), got.slopes.get(key)
        # Rounding errors grow with the gradient, which can be far larger than the result.
        atol = comparison.atol * max(1.0, float(abs(np.asarray(slope)).max(initial=0)))
        try:
            own = np.zeros(slope.shape) if own is None else own
            replace(comparison, what=f"the gradient of `{name}`", atol=atol).require(own, slope)
        except CheckFailed as failure:
            failure.message = f"The values are right. {failure.message}"
            failure.finding = (
                "relation",
                "Right values, but a wrong gradient. Is a part of the formula cut off from it?",
            )
            raise


def _is_cut_off(got: Any, expected: Any, comparison: Comparison) -> bool:
    return got is None and not comparison.agree(np.zeros(expected.shape), expected)
