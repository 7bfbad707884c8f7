"""Two ways to approximate a function: from its formula, and from samples alone."""

from collections.abc import Callable


def neg_sin(x: float) -> float:
    """Return -sin(x) to within 1e-6, for x in radians from 0 to 2 pi, both ends included.

    Use no trigonometric function of math, cmath or NumPy, no table made from one, and no complex numbers.
    """
    raise NotImplementedError


def approximate(f: Callable[[float], float], budget: int) -> Callable[[float], float]:
    """Return a function g with |g(x) - f(x)| <= 0.01 for every x from 0 to 2 pi, both ends included.

    f takes one float, and |f''| <= 10. Call it at most `budget` (100) times, and never from inside g.
    """
    raise NotImplementedError
