"""Hypothesis strategies that machine-learning homework keeps needing. Only `strategies.py` imports this."""

from grader.strategies.cases import Cases
from grader.strategies.linear import (
    SeparableSet,
    inseparable_sets,
    integer_arrays,
    label_arrays,
    separable_sets,
)
from grader.strategies.networks import layer_stacks
from grader.strategies.tables import categorical_tables, tied_votes

__all__ = [
    "Cases",
    "SeparableSet",
    "inseparable_sets",
    "integer_arrays",
    "label_arrays",
    "separable_sets",
    "categorical_tables",
    "layer_stacks",
    "tied_votes",
]
