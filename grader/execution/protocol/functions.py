"""Functions that a check passes to student code cross as their source text."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np


@functools.lru_cache(maxsize=4096)
def function_from(source: str) -> Callable[..., Any]:
    """`source` is staff's: it comes from a check or a stored case, never from a worker."""
    function: Callable[..., Any] = eval(source, {"math": math, "np": np})
    return function
