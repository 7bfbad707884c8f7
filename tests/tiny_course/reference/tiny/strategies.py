import numpy as np
from hypothesis import strategies as st

from grader.strategies import Cases

numbers = Cases(
    st.fixed_dictionaries({"x": st.integers(-99, 99)}),
    public=8,
    hidden=12,
    fixed=[{"x": 3}],
    hidden_fixed=[{"x": 7654321}],  # tests look for this number in what a student sees
)
vectors = Cases(
    st.lists(st.integers(-9, 9), min_size=2, max_size=5).map(lambda row: {"values": np.array(row, float)}),
    public=8,
    hidden=12,
)
texts = Cases(st.integers(0, 30).map(lambda lines: {"text": "line\n" * lines}), public=3, hidden=3)
