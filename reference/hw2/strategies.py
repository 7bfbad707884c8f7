"""Cases for hw2. Every choice of feature in them has passed `rounding.leaders`."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import decision_tree
import rounding
import splitting
from decision_tree import Rows
from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import Cases, categorical_tables

Case = dict[str, Any]

DATA = Path(__file__).parent / "data"

generators = st.integers(0, 2**32).map(random.Random)

# Strings that meet when joined, stripped, lower-cased, cut short or read as numbers.
LOOKALIKES = ["a", "A", "a ", "ab", "b", "", "1", "01", "1.0", "11", "a,b", "a_b", "b_a", "None", "nan"]
WORDS = ["Low", "Medium", "High", "Normal", "Abnormal", "Yes", "No", "?", "é", "category 10", "category 11"]
PAIRS = [("0", "1"), ("No", "Yes"), ("+", "-"), ("-1", "1"), ("benign", "malignant")]

HEART_X = [
    ("Yes", "Low", "Normal"),
    ("No", "Medium", "Normal"),
    ("No", "Low", "Abnormal"),
    ("Yes", "Medium", "Normal"),
    ("Yes", "High", "Abnormal"),
]
HEART_Y = ["No", "No", "Yes", "Yes", "Yes"]


def words(rng: random.Random, n: int, kinds: Sequence[str]) -> list[str]:
    """Unevenly distributed, so that weights matter."""
    return rng.choices(kinds, weights=[rng.randint(1, 4) for _ in kinds], k=n)


def vocabulary(rng: random.Random, most: int) -> list[str]:
    return rng.sample(rng.choice([LOOKALIKES, WORDS]), rng.randint(2, most))


@cache
def closest_tables(zeros: int, ones: int) -> list[tuple[rounding.Table, rounding.Table]]:
    """Two pairs whose gains are as close as the handout allows: in bits, and as a share of the gain."""
    tables = [((zeros - u, ones - v), (u, v)) for u in range(1, zeros // 2 + 1) for v in range(1, ones)]
    bits = {table: rounding.bits(table) for table in tables}
    neighbours = itertools.pairwise(sorted(tables, key=bits.get))
    gap = {(a, b): bits[b] - bits[a] for a, b in neighbours if rounding.far_apart(bits[b], bits[a])}
    return [min(gap, key=gap.get), min(gap, key=lambda pair: gap[pair] / bits[pair[1]])]


def close_columns(rng: random.Random, zeros: int, ones: int) -> list[list[int]]:
    """Two columns for the labels [0] * zeros + [1] * ones, of which the second gains a little more."""
    return [column_with(rng, zeros, ones, *table[1]) for table in rng.choice(closest_tables(zeros, ones))]


def faint_columns(rng: random.Random, k: int) -> list[list[int]]:
    """Two columns for 2k + 1 zeros and 2k - 1 ones, each as near to independent as counts can be."""
    columns = [column_with(rng, 2 * k + 1, 2 * k - 1, k + j, k + j - 1) for j in (1, 2)]
    return rng.sample(columns, 2)


def column_with(rng: random.Random, zeros: int, ones: int, among_zeros: int, among_ones: int) -> list[int]:
    """A column that is 1 on so many of the rows labelled 0, and so many of those labelled 1."""
    parts = [(zeros, among_zeros), (ones, among_ones)]
    return [bit for size, count in parts for bit in rng.sample([1, 0], size, counts=[count, size - count])]


def rows_of(rng: random.Random, columns: Sequence[Sequence[int]]) -> Rows:
    rows = [list(row) for row in zip(*columns, strict=True)]
    return rng.sample(rows, len(rows))


def close_rows(rng: random.Random) -> Rows:
    zeros, ones = rng.randrange(20, 70, 7), rng.randrange(24, 70, 9)
    return rows_of(rng, [*close_columns(rng, zeros, ones), [0] * zeros + [1] * ones])


def faint_rows(rng: random.Random, k: int) -> Rows:
    return rows_of(rng, [*faint_columns(rng, k), [0] * (2 * k + 1) + [1] * (2 * k - 1)])


def parity_rows(rng: random.Random, bits: int, copies: int) -> Rows:
    """XOR and its kin: the label is fixed by the features together, and no feature tells anything alone."""
    flip = rng.randint(0, 1)
    rows = [[*x, (sum(x) + flip) % 2] for x in itertools.product((0, 1), repeat=bits) for _ in range(copies)]
    return rng.sample(rows, len(rows))


def random_rows(rng: random.Random, n: int, d: int) -> Rows:
    shares = [rng.choice([0.25, 0.5, 0.5, 0.75]) for _ in range(d + 1)]
    return [[int(rng.random() < share) for share in shares] for _ in range(n)]


# entropy


def entropy_case(labels: list[str]) -> Case:
    return {"labels": labels, "entropy": splitting.entropy(labels)}


binary_labels = Cases(
    st.builds(lambda n, rng: words(rng, n, rng.choice(PAIRS)), st.integers(1, 30), generators).map(
        entropy_case
    ),
    public=20,
    hidden=80,
    fixed=[entropy_case(labels) for labels in (HEART_Y, ["Yes"], ["0"] * 3, ["1", "0"])],
    hidden_fixed=[entropy_case(["1"] * 2999 + ["0"])],
)
varied_labels = Cases(
    st.builds(lambda n, rng: words(rng, n, vocabulary(rng, 11)), st.integers(3, 40), generators).map(
        entropy_case
    ),
    public=20,
    hidden=120,
    hidden_fixed=[entropy_case([str(i) for i in range(300)]), entropy_case(LOOKALIKES)],
)

# mutual_information


def information_case(values: Sequence[object], labels: Sequence[object]) -> Case:
    values, labels = list(map(str, values)), list(map(str, labels))
    return {"values": values, "labels": labels, "information": splitting.mutual_information(values, labels)}


@st.composite
def labelled_column(draw: st.DrawFn, kinds: Callable[[random.Random], Sequence[str]]) -> Case:
    n, rng = draw(st.integers(2, 30)), draw(generators)
    return information_case(words(rng, n, kinds(rng)), words(rng, n, kinds(rng)))


def colliding_pairs(glue: str) -> Case:
    return information_case(["a", f"a{glue}b", "a", "c"], [f"b{glue}c", "c", "c", "c"])


binary_columns = Cases(
    labelled_column(lambda rng: rng.choice(PAIRS)),
    public=20,
    hidden=80,
    fixed=[
        information_case([row[2] for row in HEART_X], HEART_Y),
        information_case("aaa", "011"),
        information_case("0011", "0101"),
        information_case("a", "1"),
    ],
    hidden_fixed=[
        information_case("0" * 1500 + "1" * 1500, "1" * 2999 + "0"),
        information_case(*list(zip(*faint_rows(random.Random(0), 12), strict=True))[1:]),
    ],
)
varied_columns = Cases(
    labelled_column(lambda rng: vocabulary(rng, 6)),
    public=20,
    hidden=120,
    fixed=[information_case([row[1] for row in HEART_X], HEART_Y)],
    hidden_fixed=[
        *(colliding_pairs(glue) for glue in ("", " ", ",", "_", "-", "|", "\t")),
        information_case([i // 2 for i in range(120)], [i * i % 13 for i in range(120)]),
    ],
)

# best_feature


def choice_case(rows: Sequence[Sequence[object]]) -> Case:
    X, y = [tuple(map(str, row[:-1])) for row in rows], [str(row[-1]) for row in rows]
    assert tie_size(rows), f"rounding could change the best feature of {rows}"
    return {"X": X, "y": y, "best": splitting.best_feature(X, y)}


def tie_size(rows: Sequence[Sequence[object]]) -> int:
    """How many features are best, or 0 if the choice is not fair."""
    *columns, labels = zip(*rows, strict=True)
    found = rounding.leaders(columns, labels)
    return len(found[0]) if found and rounding.tie_holds([columns[j] for j in found[0]], labels) else 0


@st.composite
def clear_choice(draw: st.DrawFn) -> Case:
    n, d, rng = draw(st.integers(3, 24)), draw(st.integers(2, 5) | st.integers(2, 12)), draw(generators)
    rows = list(
        zip(*(words(rng, n, vocabulary(rng, rng.choice([2, 3, 5]))) for _ in range(d + 1)), strict=True)
    )
    assume(tie_size(rows) == 1)
    return choice_case(rows)


@st.composite
def tied_choice(draw: st.DrawFn) -> Case:
    """A copy of the best column, perhaps renamed, is put somewhere, unless the table has a tie already."""
    X, y = draw(
        categorical_tables(rows=(2, 8), features=(2, 5), values=("n", "y", "?"), labels=("No", "Yes"))
    )
    columns, rng = list(zip(*X, strict=True)), draw(generators)
    if tie_size(list(zip(*columns, y, strict=True))) == 1:
        names = dict(zip("ny?", rng.choice(["ny?", "yn?", "?ny"]), strict=True))
        copy = tuple(names[value] for value in columns[splitting.best_feature(X, y)])
        columns.insert(rng.randint(0, len(columns)), copy)
    columns[:0] = [("n",) * len(y)] * rng.choice([0, 0, 1, 7])
    rows = list(zip(*columns, y, strict=True))
    assume(tie_size(rows) > 1)
    return choice_case(rows)


def fair_choices(rows: st.SearchStrategy[Rows]) -> st.SearchStrategy[Case]:
    return rows.filter(tie_size).map(choice_case)


clear_choices = Cases(
    clear_choice(),
    public=25,
    hidden=110,
    fixed=[choice_case([(*x, y) for x, y in zip(HEART_X, HEART_Y, strict=True)]), choice_case(["a0", "b1"])],
    hidden_fixed=[
        choice_case(decision_tree.read_table(str(DATA / "cells_train.tsv"))[1]),
        *(choice_case(random_rows(random.Random(n), n, 4)) for n in (700, 1200)),  # counts outgrow a byte
    ],
)
tied_choices = Cases(
    tied_choice(),
    public=20,
    hidden=70,
    fixed=[choice_case(rows) for rows in (["a000", "a111"], ["000", "011", "101", "110"])],
    hidden_fixed=[
        choice_case(rows) for rows in (["ab1"], ["ab1", "ab0"], ["-100", "-011"], ["-010", "-101"])
    ],
)
narrow_choices = Cases(
    fair_choices(generators.map(close_rows) | st.builds(faint_rows, generators, st.integers(4, 30))),
    public=6,
    hidden=20,
    fixed=[
        choice_case([row[1::-1] + row[2:] for row in close_rows(random.Random(1))]),
        *(choice_case(close_rows(random.Random(seed))) for seed in range(6)),
    ],
    hidden_fixed=[choice_case([[0, *row] for row in faint_rows(random.Random(2), 35)])],
)

# The programs

NAMES = [
    *("sex", "chest_pain", "thalassemia", "high_sugar", "angina", "flat_ST", "age", "age_over_60"),
    *("M1", "M2", "M10", "P3", "F", "x1", "x2", "x11", "y0", "a", "B", "z", "wind", "Windy", "rain"),
    *("cough", "fever", "label_seen", "smokes", "shortness_of_breath_on_the_stairs_at_night"),
]
LABEL_NAMES = ["label", "y", "heart_disease", "grade", "Party"]
FILE_NAMES = [
    ["train.tsv", "test.tsv", "train_out.txt", "test_out.txt", "metrics.txt", "tree.txt"],
    [
        "pets_train.tsv",
        "pets_test.tsv",
        "pets_train.txt",
        "pets_test.txt",
        "pets_metrics.txt",
        "pets_print.txt",
    ],
    ["b.tsv", "a.tsv", "1.txt", "2.txt", "3.txt", "4.txt"],
]


def header_for(rng: random.Random, rows: Rows) -> list[str]:
    return [*rng.sample(NAMES, len(rows[0]) - 1), rng.choice(LABEL_NAMES)]


def tsv(header: list[str], rows: Rows) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in [header, *rows])


def digits(*rows: str) -> Rows:
    return [list(map(int, row)) for row in rows]


def inspection_case(rows: Rows, rng: random.Random) -> Case:
    labels = [str(row[-1]) for row in rows]
    return {
        "arguments": rng.choice(FILE_NAMES)[:3:2],
        "table": tsv(header_for(rng, rows), rows),
        "entropy": splitting.entropy(labels),
        "error": min(labels.count("0"), labels.count("1")) / len(labels),
    }


@st.composite
def inspection(draw: st.DrawFn) -> Case:
    n, d, rng = draw(st.integers(2, 24)), draw(st.integers(2, 5)), draw(generators)
    return inspection_case(random_rows(rng, n, d), rng)


CELL_NAMES, CELLS = decision_tree.read_table(str(DATA / "cells_train.tsv"))
_, UNSEEN_CELLS = decision_tree.read_table(str(DATA / "cells_test.tsv"))

inspections = Cases(
    inspection(),
    public=12,
    hidden=195,
    fixed=[
        inspection_case(rows, random.Random(seed))
        for seed, rows in enumerate(
            [digits("010", "100"), digits("001", "101", "111"), digits("001", "110"), CELLS]
        )
    ],
    hidden_fixed=[inspection_case(digits("010") + digits("101") * 1200, random.Random(0))],
)


def decisions(rows: Rows, depth_left: int) -> Iterator[tuple[str, Rows]]:
    """What happens at each node that may split and has mixed labels: split, tie, no gain, or unfair."""
    *columns, labels = zip(*rows, strict=True)
    if depth_left == 0 or len(set(labels)) == 1:
        return
    found = rounding.leaders(columns, labels)
    if found is None:
        yield "unfair", rows
        return
    best, positive = found
    yield ("no gain" if not positive else "split" if len(best) == 1 else "tie"), rows
    if positive:
        for part in decision_tree.branches(rows, best[0]):
            yield from decisions(part, depth_left - 1)


def kinds_of(rows: Rows, depth: int) -> set[str]:
    return {kind for kind, _ in decisions(rows, depth)}


def mended(rows: Rows, depth: int, rng: random.Random, avoid: Sequence[str] = ()) -> Rows:
    """Copies or drops one row at a time, at a node whose decision is unwanted, until there is none."""
    rows = list(rows)
    while nodes := [node for kind, node in decisions(rows, depth) if kind in ("unfair", *avoid)]:
        row = rng.choice(nodes[0])
        if len(rows) > 2 and rng.random() < 0.6:
            rows.remove(row)
        elif len(rows) > 2:
            rows.insert(rng.randrange(len(rows)), row)
        else:
            rows += random_rows(rng, 2, len(row) - 1)
    return rows


def unseen_rows(train: Rows, rng: random.Random) -> Rows:
    """Every combination where they are few, so that two trees that differ predict differently."""
    d = len(train[0]) - 1
    if d <= 4:
        xs = [list(x) for x in itertools.product((0, 1), repeat=d)] + [rng.choice(train)[:-1]]
    else:
        xs = [[bit ^ (rng.random() < 1.5 / d) for bit in rng.choice(train)[:-1]] for _ in range(19)]
    share = rng.choice([0.2, 0.5, 0.8])
    return [[*x, int(rng.random() < share)] for x in rng.sample(xs, len(xs))]


def tree_case(
    train: Rows, depth: int, rng: random.Random, test: Rows | None = None, header: list[str] | None = None
) -> Case:
    assert "unfair" not in kinds_of(train, depth), f"rounding could change the tree of {train}"
    test, header = test or unseen_rows(train, rng), header or header_for(rng, train)
    tree = decision_tree.grow(train, depth)
    files = rng.choice(FILE_NAMES)
    return {
        "arguments": [*files[:2], str(depth), *files[2:]],
        "train": tsv(header, train),
        "test": tsv(header, test),
        "train_labels": [decision_tree.predict(tree, row) for row in train],
        "test_labels": [decision_tree.predict(tree, row) for row in test],
        "train_error": decision_tree.error_rate(tree, train),
        "test_error": decision_tree.error_rate(tree, test),
        "printout": decision_tree.printout(tree, header),
    }


def written_out(depth: int, train: str, test: str = "") -> Case:
    return tree_case(digits(*train.split()), depth, random.Random(train), digits(*test.split()))


def cells_case(depth: int) -> Case:
    return tree_case(CELLS, depth, random.Random(depth), UNSEEN_CELLS, CELL_NAMES)


# A check about one rule should fail for that rule alone, so the plain sets have no ties and no zero gains.
SPECIAL = ("tie", "no gain")


@st.composite
def plain_tree(draw: st.DrawFn, depths: Sequence[int], least_rows: int, most_rows: int) -> Case:
    n, d, rng = draw(st.integers(least_rows, most_rows)), draw(st.integers(2, 5)), draw(generators)
    depth = rng.choice(depths)
    return tree_case(mended(random_rows(rng, n, max(d, depth)), depth, rng, avoid=SPECIAL), depth, rng)


@st.composite
def tied_tree(draw: st.DrawFn) -> Case:
    """Columns are copied, in all rows or only in one half of the table, so ties arise below the root too."""
    n, d, rng = draw(st.integers(3, 16)), draw(st.integers(1, 3)), draw(generators)
    sources = [*range(d), *rng.choices(range(d), k=rng.choice([1, 2, 3, 9]))]
    rng.shuffle(sources)
    rows = [[row[j] for j in sources] + row[-1:] for row in random_rows(rng, n, d)]
    if rng.random() < 0.4:
        rows += random_rows(rng, 4, len(sources))
    depth = rng.randint(1, 4)
    rows = mended(rows, depth, rng, avoid=["no gain"])
    assume("tie" in kinds_of(rows, depth))
    return tree_case(rows, depth, rng)


def stuck_rows(rng: random.Random) -> Rows:
    """Mixed labels that no feature tells apart."""
    if rng.random() < 0.6:
        return parity_rows(rng, rng.choice([2, 2, 3]), rng.choice([1, 1, 2]))
    x = [rng.randint(0, 1), rng.randint(0, 1)]
    counts = rng.choice([(1, 1), (2, 2), (3, 1), (3, 1), (1, 3), (6, 2)])
    return [[*x, label] for label in rng.sample([0, 1], sum(counts), counts=counts)]


@st.composite
def stopping_tree(draw: st.DrawFn) -> Case:
    """A node with no gain, at the root or below a useful column."""
    others, rng = draw(st.integers(0, 8)), draw(generators)
    rows = stuck_rows(rng)
    side, place = rng.randint(0, 1), rng.randrange(len(rows[0]))
    if others or rng.random() < 0.5:
        label = rng.randint(0, 1)
        beside = [[*row[:-1], label] for row in random_rows(rng, others, len(rows[0]) - 1)]
        parts = [(rows, side), (beside, 1 - side)]
        rows = [[*row[:place], value, *row[place:]] for part, value in parts for row in part]
        rng.shuffle(rows)
    depth = rng.randint(2, 5)
    kinds = kinds_of(rows, depth)
    assume("no gain" in kinds and "unfair" not in kinds)
    return tree_case(rows, depth, rng)


def lopsided_tree(n: int, rng: random.Random) -> Case:
    """Up to three rows among `n` have the rare label, at the root or below a useful column."""
    usual, odd = rng.randint(0, 1), [rng.randint(0, 1) for _ in range(3)]
    rows = [[*row[:-1], usual] for row in random_rows(rng, n, 3) if row[:-1] != odd]
    rows += rng.choices(rows, k=n - len(rows)) + [[*odd, 1 - usual]] * rng.randint(1, 3)
    if rng.random() < 0.5:
        rows = [[0, *row] for row in rows] + [[1, *row[:-1], 1 - usual] for row in rows[: n // 4]]
    depth = rng.randint(4, 12)
    return tree_case(mended(rng.sample(rows, len(rows)), depth, rng), depth, rng)


def long_tree(n: int) -> Case:
    """Both labels' counts outgrow a byte."""
    rng = random.Random(n)
    return tree_case(mended(random_rows(rng, n, 4), 3, rng), 3, rng)


def faint_tree(k: int, depth: int) -> Case:
    rng = random.Random(k)
    return tree_case(mended(faint_rows(rng, k), depth, rng), depth, rng)


def close_tree(seed: int) -> Case:
    rng = random.Random(seed)
    return tree_case(close_rows(rng), 1, rng)


@st.composite
def deep_tree(draw: st.DrawFn) -> Case:
    n, d, rng = draw(st.integers(10, 45)), draw(st.integers(3, 8)), draw(generators)
    depth = rng.choice([d - 1, d, d + 1, d + 3, 10, 100])
    return tree_case(mended(random_rows(rng, n, d), depth, rng), depth, rng)


def chain_tree(d: int, depth: int, tied: bool = False) -> Case:
    """Each column picks out one group of rows, of a size of its own, so the tree is a single long path.

    If `tied`, the column that is split on last has a copy, from which it differs only in the test rows.
    """
    rng = random.Random(depth)
    usual, label = [rng.randint(0, 1) for _ in range(d)], rng.randint(0, 1)
    groups = [[bit ^ (i == j) for i, bit in enumerate(usual)] + [label] for j in rng.sample(range(d), d)]
    rows = [row for size, row in enumerate(groups, start=1) for _ in range(size)] + [[*usual, 1 - label]] * 30
    test = [*groups, [*usual, label]]
    if tied:
        last = next(j for j in range(d) if groups[0][j] != usual[j])
        rows = [[*row[:-1], row[last], row[-1]] for row in rows]
        test = [[*row[:-1], 1 - row[last], row[-1]] for row in test]
    return tree_case(rng.sample(rows, len(rows)), depth, rng, test=test)


def full_tree(d: int, seed: int) -> Case:
    """Parity with uneven counts needs every feature on every path."""
    rng = random.Random(seed)
    rows = [row for row in parity_rows(rng, d, 1) for _ in range(rng.randint(1, 4))]
    return tree_case(mended(rng.sample(rows, len(rows)), d + 1, rng), d + 1, rng)


stumps = Cases(
    plain_tree([0, 1, 1], 2, 12),
    public=3,
    hidden=28,
    fixed=[
        written_out(0, "010 101"),
        written_out(0, "011 100", test="000 110"),
        written_out(0, "010 100 110", test="001 111"),
        written_out(1, "000 001 101"),
        written_out(1, "001 000 100"),
        written_out(1, "001 001 001 011 011 010"),
    ],
    hidden_fixed=[written_out(1, "010 100"), written_out(1, "011 101 001"), *map(close_tree, range(8))],
)
trees = Cases(
    plain_tree([2, 2, 3, 4], 8, 30),
    public=6,
    hidden=45,
    fixed=[
        written_out(2, "000 000 000 010 010 010 011 101 101 101 110 111 111", test="000 011 101 110"),
        cells_case(2),
    ],
    hidden_fixed=[
        written_out(0, "010 101 110", test="001 111"),
        written_out(2, "000 010 101 111", test="000 111"),
        written_out(2, "001 011 101", test="000 111 011"),
    ],
)
tied_trees = Cases(
    tied_tree(),
    public=4,
    hidden=30,
    fixed=[written_out(1, "000 111"), written_out(2, "100 011"), written_out(2, "010 101")],
    hidden_fixed=[chain_tree(d, d + 1, tied=True) for d in (8, 9, 10, 16)],
)
stopping_trees = Cases(
    stopping_tree(),
    public=3,
    hidden=25,
    fixed=[
        written_out(2, "000 011 101 110"),
        written_out(3, "010 100 110"),
        faint_tree(8, 2),
        lopsided_tree(320, random.Random(0)),
    ],
    hidden_fixed=[
        written_out(2, "001 010 100 111"),
        written_out(3, "011 101 001"),
        written_out(2, "011 010 010 010"),
        faint_tree(20, 2),
        faint_tree(35, 2),
        *(lopsided_tree(n, random.Random(n)) for n in (40, 110, 260, 520, 1100, 3100)),
    ],
)
deep_tables = Cases(
    deep_tree(),
    public=3,
    hidden=25,
    fixed=[cells_case(3), chain_tree(6, 10)],
    hidden_fixed=[
        chain_tree(13, 11),
        chain_tree(13, 12),
        chain_tree(24, 1000),
        full_tree(4, seed=0),
        full_tree(6, seed=1),
        *map(long_tree, (700, 1200)),
        tree_case(mended(UNSEEN_CELLS, 10, random.Random(0)), 10, random.Random(0), CELLS[:60], CELL_NAMES),
    ],
)
