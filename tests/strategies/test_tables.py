from collections import Counter

from hypothesis import find, given, settings

from grader.strategies import categorical_tables, tied_votes


@settings(max_examples=40)
@given(categorical_tables(rows=(2, 9), features=(3, 4), values=["a", "b", "c"], labels=["x", "y"]))
def test_tables_keep_to_their_sizes_and_words(table):
    X, y = table
    assert 2 <= len(X) == len(y) <= 9
    assert {len(row) for row in X} in ({3}, {4})
    assert all(isinstance(row, tuple) and set(row) <= set("abc") for row in X)
    assert set(y) <= set("xy")


def test_tables_reach_their_largest_size_with_every_label():
    _, y = find(
        categorical_tables(rows=(1, 6), features=(1, 1), labels=["x", "y", "z"]),
        lambda table: len(table[1]) == 6 and len(set(table[1])) == 3,
    )
    assert sorted(set(y)) == ["x", "y", "z"]


@settings(max_examples=40)
@given(tied_votes(labels=["a", "b", "c", "d"], most=4))
def test_the_top_count_is_shared(votes):
    first, second, *_ = sorted(Counter(votes).values(), reverse=True)
    assert first == second <= 4


def test_ties_come_in_both_orders():
    assert find(tied_votes(most=1), lambda votes: votes[0] == "0") == ["0", "1"]
    assert find(tied_votes(most=1), lambda votes: votes[0] == "1") == ["1", "0"]
