"""`expect`: reading a student's value, and judging it."""

from typing import Any, Literal

from grader.checking.comparing import Comparison, most_axes
from grader.checking.distributions import Distribution, require_distribution
from grader.checking.failing import CheckFailed
from grader.checking.gradient_comparing import compare_gradients
from grader.checking.pictures import Picture
from grader.checking.reading import Reading
from grader.execution.protocol.tensors import Gradients


class Expectation(Reading):
    __slots__ = ()

    def equals(
        self,
        expected: Any,
        *,
        rel: float = 1e-6,
        atol: float = 1e-12,
        any_order: bool | Literal["rows", "columns"] = False,
        up_to_sign: bool = False,
        same_type: bool = False,
        picture: Picture | None = None,
    ) -> None:
        """Floats agree within `rel` of the expected size plus `atol`. Whole numbers and text agree exactly."""
        expected = value_of(expected)
        sign_free_axes = most_axes(expected) if up_to_sign else None
        comparison = Comparison(self._what, rel, atol, sign_free_axes, same_type=same_type)
        try:
            if isinstance(expected, Gradients):
                compare_gradients(comparison, self._value, expected)
            else:
                comparison.require(self._value, expected, any_order)
        except CheckFailed as failure:
            failure.picture = picture
            raise

    def follows(self, distribution: Distribution, *, draws: int) -> None:
        """The value is `draws` independent draws, from chances by outcome or from a distribution function."""
        try:
            require_distribution(self, distribution, draws)
        except CheckFailed as failure:
            failure.is_statistical = True
            raise


def expect(value: Any, what: str = "the result") -> Expectation:
    """`what` names the value in messages: "w", "the predicted labels"."""
    return Expectation(value_of(value), what)


def value_of(value: Any) -> Any:
    """An attribute of the student's is read only when a check looks at it."""
    return value._read() if hasattr(type(value), "_read") else value
