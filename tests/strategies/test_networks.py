import itertools

import numpy as np
from hypothesis import find, given

from grader.strategies import layer_stacks


def sizes(layers):
    return [layers[0][0].shape[1], *(len(b) for _, b in layers)]


@given(layer_stacks(min_depth=2, max_depth=5, max_width=4, outputs=1, denominator=8))
def test_layers_chain_within_the_bounds(layers):
    assert 2 <= len(layers) <= 5
    assert max(sizes(layers)) <= 4
    assert sizes(layers)[-1] == 1
    for (W, b), (inputs, neurons) in zip(layers, itertools.pairwise(sizes(layers)), strict=True):
        assert W.shape == (neurons, inputs)
        eighths = 8 * np.append(W, b)
        assert np.array_equal(eighths, np.clip(eighths.round(), -8, 8))


def test_reaches_stacks_whose_sizes_all_differ():
    layers = find(layer_stacks(min_depth=4), lambda layers: len(set(sizes(layers))) == 5)
    assert len(layers) == 4


def test_reaches_square_stacks():
    layers = find(layer_stacks(min_depth=4), lambda layers: set(sizes(layers)) == {5})
    assert all(W.shape == (5, 5) for W, _ in layers)
