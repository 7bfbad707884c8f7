"""Two ways to approximate a function: from its formula, and from samples alone."""

import math
from collections.abc import Callable

TERMS = 12


def neg_sin(x: float) -> float:
    """Return -sin(x) to within 1e-6, for x in radians from 0 to 2 pi, both ends included.

    Use no trigonometric function of math, cmath or NumPy, no table made from one, and no complex numbers.
    """
    # -sin(x) = sin(x - pi), and the Taylor series converges fast for |x - pi| <= pi.
    t = x - math.pi
    return sum((-1) ** k * t ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(TERMS))


def approximate(f: Callable[[float], float], budget: int) -> Callable[[float], float]:
    """Return a function g with |g(x) - f(x)| <= 0.01 for every x from 0 to 2 pi, both ends included.

    f takes one float, and |f''| <= 10. Call it at most `budget` (100) times, and never from inside g.
    """
    gaps = budget - 1
    step = 2 * math.pi / gaps
    samples = [f(i * step) for i in range(budget)]

    def g(x: float) -> float:
        left = min(int(x / step), gaps - 1)
        t = x / step - left
        return (1 - t) * samples[left] + t * samples[left + 1]

    return g
