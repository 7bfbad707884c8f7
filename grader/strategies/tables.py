"""Labelled tables of strings, and votes that end in a tie."""

from collections.abc import Sequence

from hypothesis import strategies as st

Row = tuple[str, ...]
Table = tuple[list[Row], list[str]]


def _sizes(bounds: tuple[int, int]) -> st.SearchStrategy[int]:
    # `integers` favours the lower bound far more, which would leave most tables tiny.
    return st.sampled_from(range(bounds[0], bounds[1] + 1))


def _distinct(words: Sequence[str], least: int) -> st.SearchStrategy[list[str]]:
    """Some of the words, in any order."""
    return st.tuples(st.permutations(words), _sizes((least, len(words)))).map(
        lambda drawn: drawn[0][: drawn[1]]
    )


@st.composite
def categorical_tables(
    draw: st.DrawFn,
    *,
    rows: tuple[int, int] = (1, 20),
    features: tuple[int, int] = (1, 4),
    values: Sequence[str] = ("0", "1"),
    labels: Sequence[str] = ("0", "1"),
) -> Table:
    """`(X, y)`: a list of tuples over `values`, and a list over `labels`.

    `rows` and `features` are the least and the most of each. Small tables often hold repeated rows,
    constant columns and a single label.
    """
    height, width = draw(_sizes(rows)), draw(_sizes(features))

    def column(words: Sequence[str]) -> list[str]:
        used = draw(_distinct(words, least=min(2, len(words))))
        # One draw for the whole column: a draw for each cell makes large tables slow, and rare.
        picks = draw(st.binary(min_size=height, max_size=height))
        return [used[pick % len(used)] for pick in picks]

    columns = [column(values) for _ in range(width)]
    return list(zip(*columns, strict=True)), column(labels)


@st.composite
def tied_votes(draw: st.DrawFn, *, labels: Sequence[str] = ("0", "1"), most: int = 6) -> list[str]:
    """Labels in any order, of which two or more share the top count. No count exceeds `most`."""
    ranked = draw(_distinct(labels, least=2))
    leaders, top = draw(_sizes((2, len(ranked)))), draw(_sizes((1, most)))
    votes = ranked[:leaders] * top
    for label in ranked[leaders:]:
        votes += [label] * draw(_sizes((0, top - 1)))
    return draw(st.permutations(votes))
