"""Stacks of fully connected layers."""

import itertools

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

Layer = tuple[NDArray[np.float64], NDArray[np.float64]]


@st.composite
def layer_stacks(
    draw: st.DrawFn,
    *,
    min_depth: int = 1,
    max_depth: int = 4,
    max_width: int = 6,
    outputs: int | None = None,
    denominator: int = 4,
) -> list[Layer]:
    """Lists of `(W, b)`, with `W` of shape (neurons, inputs) and entries k / `denominator` in [-1, 1].

    With a power of two as `denominator`, sums of products are exact in any order. `outputs` fixes the
    last layer's width. Some stacks have equal sizes throughout, where a transposed matrix raises nothing;
    some have all sizes different, where every mixed-up axis does.
    """
    depth = draw(st.integers(min_depth, max_depth))
    width = st.integers(1, max_width)
    count = depth + 1
    kinds = [st.lists(width, min_size=count, max_size=count), width.map(lambda size: [size] * count)]
    if count <= max_width:
        kinds.append(st.permutations(range(1, max_width + 1)).map(lambda sizes: list(sizes[:count])))
    sizes = draw(st.one_of(kinds))
    if outputs is not None:
        sizes = [*sizes[:-1], outputs]

    # Entries drawn one by one are mostly zeros and repeats, which hide mistakes.
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))

    def entries(*shape: int) -> NDArray[np.float64]:
        return rng.integers(-denominator, denominator, shape, endpoint=True) / denominator

    return [(entries(neurons, inputs), entries(neurons)) for inputs, neurons in itertools.pairwise(sizes)]
