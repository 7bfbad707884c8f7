"""The cases of hw2. An ordinary set holds no corner: each corner has a set of its own.

Every choice of feature in them has passed `rounding.leaders`.
"""

import itertools
import random
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import decision_tree
import rounding
import splitting
from decision_tree import Node, Rows
from hypothesis import strategies as st

from grader.strategies import Cases

Drawn = dict[str, Any]
DATA = Path(__file__).parent / "data"
generators = st.integers(0, 2**32).map(random.Random)


def drawn(make: Callable[[random.Random], Drawn], public: int, hidden: int, *fixed: Drawn) -> Cases:
    return Cases(generators.map(make), public=public, hidden=hidden, fixed=fixed)


# Strings that meet when joined, stripped, lower-cased, cut short or read as numbers.
LOOKALIKES = ["a", "A", "a ", "ab", "b", "", "1", "01", "1.0", "11", "a,b", "a_b", "b_a", "None", "nan"]
LOOKALIKES += ["é", "e", "category 10", "category 11"]
WORDS = ["Low", "Medium", "High", "Normal", "Yes", "No", "0", "1", "2", "sun", "rain"]
PAIRS = [("0", "1"), ("No", "Yes"), ("+", "-"), ("-1", "1"), ("benign", "malignant")]
CELL_NAMES, CELLS = decision_tree.read_table(str(DATA / "cells_train.tsv"))
_, UNSEEN_CELLS = decision_tree.read_table(str(DATA / "cells_test.tsv"))


def words(rng: random.Random, n: int, kinds: Sequence[str]) -> list[str]:
    """Every kind at least once, and unevenly, so that weights matter."""
    more = rng.choices(kinds, weights=[rng.randint(1, 4) for _ in kinds], k=max(0, n - len(kinds)))
    return rng.sample([*kinds, *more], len(kinds) + len(more))


def digits(text: str) -> Rows:
    return [list(map(int, row)) for row in text.split()]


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

two_labels = drawn(
    lambda rng: {"labels": words(rng, rng.randint(1, 20), rng.choice(PAIRS)[: rng.choice([1, 2, 2, 2])])},
    20,
    60,
    *({"labels": labels} for labels in (["No", "Yes"], ["No", "Yes", "Yes", "Yes"], ["Yes"], ["0"] * 3)),
)
many_labels = drawn(
    lambda rng: {"labels": words(rng, rng.randint(3, 30), rng.sample(WORDS, rng.randint(3, 11)))},
    20,
    60,
    {"labels": ["Low", "Low", "Medium", "High"]},
)
lookalike_labels = [
    {"labels": LOOKALIKES},
    *({"labels": [a, b, b]} for a, b in itertools.pairwise(LOOKALIKES)),
]
long_labels = [{"labels": ["1"] * 2999 + ["0"]}, {"labels": [str(i) for i in range(300)]}]

# mutual_information


def column(values: Sequence[object], labels: Sequence[object]) -> Drawn:
    return {"values": list(map(str, values)), "labels": list(map(str, labels))}


def grouped(rng: random.Random, sizes: Sequence[int], kinds: Sequence[str], pure: int = 0) -> Drawn:
    """The first `pure` groups have one label, and the others have all. The feature tells something."""
    values = rng.choice(PAIRS) if len(sizes) == 2 else rng.sample(WORDS, len(sizes))
    while True:
        groups = [words(rng, n, [rng.choice(kinds)] if i < pure else kinds) for i, n in enumerate(sizes)]
        rows = [(value, label) for value, group in zip(values, groups, strict=True) for label in group]
        case = column(*zip(*rng.sample(rows, len(rows)), strict=True))
        if splitting.mutual_information(**case) > 0.01:
            return case


def ranked(rng: random.Random) -> Drawn:
    """Two features that cut the rows in half, and leave each half mixed."""
    half = rng.randint(5, 8)
    labels, values = rng.choice(PAIRS), rng.choice(PAIRS)
    columns = [column_with(rng, half, half, strays, half - strays) for strays in (half // 2, 1)]
    weaker, stronger, y = zip(*rows_of(rng, [*columns, [0] * half + [1] * half]), strict=True)
    return {
        "weaker": [values[bit] for bit in weaker],
        "stronger": [values[bit] for bit in stronger],
        "labels": [labels[bit] for bit in y],
    }


ranked_columns = drawn(ranked, 6, 15)
even_groups = drawn(
    lambda rng: grouped(rng, [rng.randint(3, 9)] * 2, rng.choice(PAIRS)), 15, 40, column("aaabbb", "001011")
)
uneven_groups = drawn(
    lambda rng: grouped(rng, rng.sample(range(2, 12), 2), rng.choice(PAIRS)),
    15,
    40,
    column("aabbbb", "010111"),
)
many_groups = drawn(
    lambda rng: (
        grouped(rng, rng.choices(range(4, 9), k=rng.randint(2, 6)), rng.sample(WORDS, rng.randint(2, 4)))
        if rng.random() < 0.7
        else grouped(rng, rng.choices(range(3, 6), k=3), rng.choice(PAIRS))
    ),
    20,
    60,
    column("aabbbccc", "01001011"),
)
pure_groups = drawn(
    lambda rng: grouped(rng, [rng.randint(1, 4) for _ in "ab"], rng.choice(PAIRS), pure=rng.randint(1, 2)),
    10,
    20,
    column("ab", "01"),
    column("aabb", "0111"),
)
useless_columns = [
    column(*both)
    for both in [("a", "1"), ("aaa", "011"), ("abb", "000"), ("aabb", "0101"), ("aaabbbbbb", "011001111")]
]
lookalike_columns = [
    column([*LOOKALIKES, *LOOKALIKES[::2]], [i % 3 for i in range(29)]),
    column([i % 3 for i in range(29)], [*LOOKALIKES, *LOOKALIKES[::2]]),
    *(column(["a", f"a{glue}b", "a", "c"], [f"b{glue}c", "c", "c", "c"]) for glue in ["", *" ,_-|\t"]),
]
long_columns = [
    column("0" * 1500 + "1" * 1500, "1" * 2999 + "0"),
    column(*list(zip(*faint_rows(random.Random(0), 12), strict=True))[1:]),
    column([i // 2 for i in range(120)], [i * i % 13 for i in range(120)]),
]

# best_feature

Columns = list[Sequence[str]]
"""The features, and then the labels."""


def choice(rows: Sequence[Sequence[object]]) -> Drawn:
    return {"X": [tuple(map(str, row[:-1])) for row in rows], "y": [str(row[-1]) for row in rows]}


def best_of(columns: Columns) -> list[int]:
    """Nothing if rounding could change the choice, or if no feature has any gain."""
    best, has_gain = rounding.leaders(columns[:-1], columns[-1]) or ([], False)
    return best if has_gain else []


def with_a_winner(rng: random.Random, width: int, vocabulary: Sequence[str] = WORDS) -> Columns:
    """The first column is the best, by a clear lead."""
    while True:
        n = rng.randint(5, 20)
        columns = [words(rng, n, rng.sample(vocabulary, rng.choice([2, 2, 3, 5]))) for _ in range(width + 1)]
        gains = [splitting.mutual_information(column, columns[-1]) for column in columns[:-1]]
        second, first = sorted([0, *gains])[-2:]
        if first - second > 0.05:
            return [columns.pop(gains.index(first)), *columns]


def placed(
    rng: random.Random, width: int, place: Callable[[int], int], vocabulary: Sequence[str] = WORDS
) -> Drawn:
    best, *columns = with_a_winner(rng, width, vocabulary)
    columns.insert(place(width), best)
    return choice(list(zip(*columns, strict=True)))


def inner(rng: random.Random, vocabulary: Sequence[str] = WORDS) -> Drawn:
    return placed(rng, rng.choice([3, 3, 4, 5, 12]), lambda width: rng.randint(1, width - 2), vocabulary)


def moved(rng: random.Random) -> Drawn:
    """One table twice over, with its best column in two places."""
    width = rng.randint(4, 6)
    best, *others = with_a_winner(rng, width)
    places = sorted(rng.sample(range(1, width - 1), 2))
    before, after = (choice(list(zip(*others[:at], best, *others[at:], strict=True))) for at in places)
    return {"X": before["X"], "moved": after["X"], "y": before["y"], "places": places}


def tied_choice(rng: random.Random) -> Drawn:
    """Copies of the best column, some under other names, among others. None is the first column."""
    while True:
        best, *columns = with_a_winner(rng, rng.choice([2, 3, 4, 10]))
        for _ in range(rng.randint(2, 3)):
            names = dict(zip(WORDS, rng.choice([WORDS, rng.sample(WORDS, len(WORDS))]), strict=True))
            columns.insert(rng.randint(1, len(columns) - 1), [names[value] for value in best])
        if best_of(columns):
            return choice(list(zip(*columns, strict=True)))


def padded(rows: Rows) -> Drawn:
    """So that the best feature is neither the first nor the last."""
    case = choice([[0, *row[:-1], 0, row[-1]] for row in rows])
    assert best_of([*zip(*case["X"], strict=True), case["y"]]), f"rounding could change the choice in {rows}"
    return case


moved_choices = drawn(moved, 10, 30)
clear_choices = drawn(inner, 25, 80, choice(["aaa0", "bab0", "abb1", "bba1"]))
outer_choices = drawn(
    lambda rng: placed(rng, rng.randint(1, 4), lambda width: rng.choice([0, width - 1])),
    10,
    25,
    *map(choice, (["a0", "b1"], ["aa0", "ab0", "ba1", "bb1"], ["aa0", "ba0", "ab1", "bb1"])),
)
tied_choices = drawn(tied_choice, 20, 50, choice(["aaa0", "baa0", "abb1", "bbb1"]))
# The handout asks for a tolerance where log(p + 1e-12) could part these zeros, and every share is a power of 2.
useless_choices = [
    choice(text.split())
    for text in ["ab1", "ab1 ab0", "aa1 ab1", "aa0 ab1 ba1 bb0", "-a0 -a1 -b0 -b1", "a-0 a-1 b-0 b-1"]
    + ["--aa0 --ab1 --ba1 --bb0", "-a-0 -b-1"]
]
narrow_choices = [
    *(padded(close_rows(random.Random(seed))) for seed in range(8)),
    *(padded(faint_rows(random.Random(k), k)) for k in (4, 12, 20, 35)),
]
lookalike_choices = drawn(
    lambda rng: inner(rng, rng.choice([LOOKALIKES[:6], LOOKALIKES[5:10], LOOKALIKES[-5:]])), 25, 0
)
large_choices = [padded(CELLS), *(padded(random_rows(random.Random(n), n, 4)) for n in (700, 1200))]

# The programs

NAMES = [
    *("sex", "chest_pain", "thalassemia", "high_sugar", "angina", "flat_st", "age", "wind", "rain", "sun"),
    *("cough", "fever", "smokes", "tired", "pale", "dizzy", "urban", "married", "owns_car", "night", "wet"),
    *("hot", "late", "busy", "free", "spicy"),
]
LABEL_NAMES = ["label", "y", "heart_disease", "grade", "Party"]
# Names that can be taken for a value, a label, a position, a key of the student's or each other, or that a
# library renames or reads as missing.
ODD_HEADERS = [
    "0 1 2 3 4",
    "x x0 x1 x10 x11",
    "file print return _ f0",
    "01 00 10 1_0 1e1",
    "None nan NA True inf",
    "label y class leaf vote",
    "left right feature value count",
    "age Age age_over_60 over_age shortness_of_breath_on_the_stairs_at_night",
]
FILE_NAMES = [
    ["train.tsv", "test.tsv", "train_out.txt", "test_out.txt", "metrics.txt", "tree.txt"],
    [
        f"pets_{name}"
        for name in ("train.tsv", "test.tsv", "train.txt", "test.txt", "metrics.txt", "print.txt")
    ],
    ["b.tsv", "a.tsv", "1.txt", "2.txt", "3.txt", "4.txt"],
]


def odd_headers() -> Iterator[list[str]]:
    """Each name in each column. Two turns put each of the rarer kinds in one of the three middle ones."""
    for at, names in enumerate(map(str.split, ODD_HEADERS)):
        for turn in range(5) if at < 3 else (0, 3):
            yield names[turn:] + names[:turn]


def header_for(rng: random.Random, rows: Rows) -> list[str]:
    return [*rng.sample(NAMES, len(rows[0]) - 1), rng.choice(LABEL_NAMES)]


def tsv(header: list[str], rows: Rows) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in [header, *rows])


def statistics(labels: Sequence[object]) -> dict[str, float]:
    labels = list(map(str, labels))
    return {
        "entropy": splitting.entropy(labels),
        "error": 1 - max(map(labels.count, set(labels))) / len(labels),
    }


def inspected(labels: str, header: Sequence[str] = ()) -> Drawn:
    """`near` is what the right formulas give if a row is lost, or if the header is taken for one."""
    rng = random.Random(labels)
    width = len(header) - 1 if header else rng.choice([2, 2, 3, 5])
    rows = [[*rng.choices((0, 1), k=width), int(label)] for label in labels]
    miscounts = [statistics(each) for each in (labels[1:], labels[:-1], *(labels + extra for extra in "01h"))]
    return {
        "arguments": rng.choice(FILE_NAMES)[:3:2],
        "table": tsv(list(header) or header_for(rng, rows), rows),
        "right": statistics(labels),
        "near": {key: [each[key] for each in miscounts] for key in ("entropy", "error")},
    }


PLAIN_LABELS = "0100100"


def inspection(labels: str, header: Sequence[str] = ()) -> Drawn:
    return {**inspected(labels, header), "plain": inspected(PLAIN_LABELS)}


def mixed_file(rng: random.Random) -> Drawn:
    counts = rng.sample(range(1, 14), 2)
    return inspection("".join(rng.sample("01", sum(counts), counts=counts)))


mixed_files = drawn(mixed_file, 8, 25, *map(inspection, ("0111", "0010", "1011011", PLAIN_LABELS)))
rerun_files = Cases(fixed=[inspection("0111"), inspection("0010")])
unanimous_files = [inspection(labels) for labels in ("00", "11", "00000", "111")]
tied_files = [inspection(labels) for labels in ("01", "10", "011010")]
oddly_named_files = [
    inspection("0111" if at % 2 else "0010", names) for at, names in enumerate(odd_headers())
]
long_files = [inspection("0" + "1" * 1200), inspection("001" * 300)]

# What happens in a tree


def impurities(parts: Sequence[Rows]) -> tuple[float, ...]:
    """What a split leaves by three other measures: Gini impurity, entropy without weights, and mistakes."""
    counts = list(map(decision_tree.label_counts, parts))
    gini = sum(zeros * ones / (zeros + ones) for zeros, ones in counts)
    return gini, sum(map(decision_tree.label_entropy, parts)) / len(parts), sum(map(min, counts))


def dissenters(rows: Rows, best: Collection[int]) -> list[bool]:
    """For each measure, whether it would not clearly choose one of `best`."""
    parts = {j: decision_tree.branches(rows, j) for j in range(len(rows[0]) - 1)}
    others = [impurities([rows]), *(impurities(parts[j]) for j in parts if j not in best and all(parts[j]))]
    own = impurities(parts[min(best)])
    return [any(other[k] < own[k] + 1e-6 for other in others) for k in range(3)]


def events(rows: Rows, depth_left: int, used: list[int]) -> Iterator[tuple[str, Rows]]:
    """Each node at which a rule comes into play, other than choosing a feature that is best by any measure."""
    *columns, labels = zip(*rows, strict=True)
    if depth_left == 0:
        yield "limit", rows
    elif len(set(labels)) == 1:
        # One more split, on the first column, changes nothing here. So it matters not whether a program makes it.
        if depth_left > 1 or len(set(columns[0])) == 1:
            yield "one label", rows
    elif (found := rounding.leaders(columns, labels)) is None:
        yield "unfair", rows
    elif not found[1]:
        yield "no gain", rows
    else:
        best = found[0]
        by_gini, unweighted, by_mistakes = dissenters(rows, best)
        kinds = {
            "tie": len(best) > 1,
            "reuse": best[0] in used,
            "subtle": by_gini or unweighted,
            "slight": by_mistakes,
        }
        yield from ((kind, rows) for kind in kinds if kinds[kind])
        used.append(best[0])
        for part in decision_tree.branches(rows, best[0]):
            yield from events(part, depth_left - 1, used)
        return
    if 2 * sum(labels) == len(labels):
        yield "tied vote", rows


def kinds_of(rows: Rows, depth: int) -> set[str]:
    return {kind for kind, _ in events(rows, depth, [])}


def with_only(kinds: Collection[str], depth: int, make: Callable[[], Rows]) -> Rows:
    while kinds_of(rows := make(), depth) != set(kinds):
        pass
    return rows


def untangled(rows: Rows, depth: int, rng: random.Random) -> Rows:
    """Copies or drops one row at a time, at a node with a tie or no gain, until there is none."""
    rows, unwanted = list(rows), ("unfair", "tie", "tied vote", "no gain")
    while node := next((node for kind, node in events(rows, depth, []) if kind in unwanted), None):
        row = rng.choice(node)
        if rng.random() < 0.7 and len(rows) > 2:
            rows.remove(row)
        else:
            rows.insert(rng.randrange(len(rows)), row)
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


def leaves(node: Node) -> list[Node]:
    return [leaf for child in node.children for leaf in leaves(child)] or [node]


def tree_case(
    train: Rows, depth: int, rng: random.Random, test: Rows | None = None, header: list[str] | None = None
) -> Drawn:
    assert "unfair" not in kinds_of(train, depth), f"rounding could change the tree of {train}"
    test, header = test or unseen_rows(train, rng), header or header_for(rng, train)
    tree, files = decision_tree.grow(train, depth), rng.choice(FILE_NAMES)

    def predictions(tree: Node) -> list[list[int]]:
        return [[decision_tree.predict(tree, row) for row in rows] for rows in (train, test)]

    too_deep = [decision_tree.grow(train, deeper) for deeper in (depth + 1, len(header))]
    ties_to_zero = decision_tree.grow(train, depth)
    for leaf in leaves(ties_to_zero):
        leaf.ones -= 0.5
    return {
        "arguments": [*files[:2], str(depth), *files[2:]],
        "train": tsv(header, train),
        "test": tsv(header, test),
        "predictions": predictions(tree),
        "excused": list(
            map(predictions, [ties_to_zero] if "no gain" in kinds_of(train, depth) else too_deep)
        ),
        "printout": decision_tree.printout(tree, header),
    }


def strict(case: Drawn) -> Drawn:
    return {**case, "excused": []}


def written_out(depth: int, train: str, test: str = "") -> Drawn:
    return tree_case(digits(train), depth, random.Random(train), digits(test))


def planted(rng: random.Random, height: int, reuse: bool = False) -> Rows:
    """Rows for a full tree whose leaves have one label each. The first and the last feature are of no use."""
    width = 2**height + rng.randint(1, 2 if height == 1 else 1)
    features = rng.sample(range(1, width - 1), 2**height - 1)
    if reuse:
        features[2] = features[1]

    def below(path: dict[int, int], label: int, size: int) -> Rows:
        if len(path) == height:
            middles = [[path.get(j, rng.randint(0, 1)) for j in range(1, width - 1)] for _ in range(size)]
            shift = rng.randint(0, 1)
            return [[i % 2, *middle, (i + shift) % 2, label] for i, middle in enumerate(middles)]
        feature, side = features.pop(0), rng.randint(0, 1)
        # Below the root, most rows keep their parent's label. The root's own vote is not tied.
        sizes = [size * rng.randint(2, 3), size] if path else [size, size + 1]
        return below({**path, feature: side}, label, sizes[0]) + below(
            {**path, feature: 1 - side}, 1 - label, sizes[1]
        )

    rows = below({}, rng.randint(0, 1), 2)
    return rng.sample(rows, len(rows))


def planted_tree(
    rng: random.Random, height: int, header: list[str] | None = None, reuse: bool = False
) -> Drawn:
    """MAX_DEPTH has a level to spare, so that a program that miscounts it by one still grows this tree."""
    rows = with_only(["reuse"] if reuse else [], height + 1, lambda: planted(rng, height, reuse))
    return tree_case(rows, height + 1, rng, header=header)


def limited_tree(rng: random.Random) -> Drawn:
    depth = rng.randint(1, 2)
    return strict(tree_case(with_only(["limit"], depth, lambda: planted(rng, depth + 1)), depth, rng))


def subtle_stump(rng: random.Random, measure: int) -> Drawn:
    """That measure prefers the other feature, and the leaves disagree, so the predictions show the choice."""
    while True:
        rows = random_rows(rng, rng.randint(7, 20), 2)
        tree = decision_tree.grow(rows, 1)
        parts = [decision_tree.branches(rows, j) for j in (tree.feature, 1 - tree.feature)]
        if (
            len({leaf.ones > leaf.zeros for leaf in leaves(tree)}) == 2
            and all(parts[1])
            and impurities(parts[1])[measure] < impurities(parts[0])[measure] - 1e-6
            and kinds_of(rows, 1) <= {"subtle", "slight", "limit"}
        ):
            return tree_case(rows, 1, rng)


def deep_tree(rng: random.Random) -> Drawn:
    width = rng.randint(3, 6)
    depth = rng.choice([width + 1, width + 3, 10, 100])
    while len(rows := untangled(random_rows(rng, rng.randint(12, 40), width), depth, rng)) < 6:
        pass
    return tree_case(rows, depth, rng)


def tied_leaf(rng: random.Random) -> Drawn:
    """One leaf of a planted tree gets as many rows again, with the other label."""
    height = rng.randint(1, 2)

    def make() -> Rows:
        rows = planted(rng, height)
        tree, chosen = decision_tree.grow(rows, height), rng.choice(rows)
        leaf = rows
        while tree.children:
            leaf = [row for row in leaf if row[tree.feature] == chosen[tree.feature]]
            tree = tree.children[chosen[tree.feature]]
        rows += [[*row[:-1], 1 - row[-1]] for row in leaf]
        return rng.sample(rows, len(rows))

    return tree_case(with_only(["limit", "tied vote", "slight"], height, make), height, rng)


def tied_tree(rng: random.Random) -> Drawn:
    """A planted tree with copies of its columns, which may agree only in one half of the table."""
    height = rng.randint(1, 2)

    def make() -> Rows:
        rows = planted(rng, height)
        root, (*columns, labels) = decision_tree.grow(rows, 1).feature, zip(*rows, strict=True)
        half, originals = columns[root], columns[1:]
        for _ in range(rng.choice([1, 2, 3, 9])):
            sides = rng.choice([(0, 1), (0, 1), (0,), (1,)])
            pairs = zip(rng.choice(originals), half, strict=True)
            copy = tuple(bit if side in sides else rng.randint(0, 1) for bit, side in pairs)
            columns.insert(rng.randint(1, len(columns)), copy)
        return [list(row) for row in zip(*columns, labels, strict=True)]

    return tree_case(with_only(["tie"], height + 1, make), height + 1, rng)


def gainless_node(rng: random.Random) -> Drawn:
    """One branch of the root holds XOR or its kin, and the other only the label 0."""
    rows = parity_rows(rng, rng.choice([2, 2, 3]), rng.choice([1, 1, 2]))
    side, place = rng.randint(0, 1), rng.randrange(len(rows[0]))
    parts = [(rows, side), ([[*row[:-1], 0] for row in rows], 1 - side)]
    both = [[*row[:place], value, *row[place:]] for part, value in parts for row in part]
    return tree_case(rng.sample(both, len(both)), rng.randint(4, 6), rng)


def pure_node(rng: random.Random) -> Drawn:
    height = rng.randint(1, 2)
    return tree_case(with_only(["one label"], height + 3, lambda: planted(rng, height)), height + 3, rng)


def lopsided_tree(n: int) -> Drawn:
    """One row among `n` has the rare label."""
    rng = random.Random(n)
    usual = rng.randint(0, 1)
    rows = (
        [[0, 0, usual]] * (n // 2)
        + [[0, 1, usual]] * (n // 3)
        + [[1, 0, usual]] * (n // 6)
        + [[1, 1, 1 - usual]]
    )
    return tree_case(rng.sample(rows, len(rows)), 2, rng)


def seeded_tree(make: Callable[[random.Random], Rows], depth: int, seed: int) -> Drawn:
    """The first of its kind that has no tie and no node without gain, and does not predict a constant."""
    rng = random.Random(seed)
    while True:
        if kinds_of(rows := make(rng), depth) <= {"limit", "subtle", "slight", "reuse"}:
            case = tree_case(rows, depth, rng)
            if len(set(case["predictions"][1])) == 2:
                return case


def chain_tree(d: int, depth: int, tied: bool = False) -> Drawn:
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


def full_tree(width: int) -> Drawn:
    """Parity with uneven counts needs every feature on every path."""
    rng = random.Random(width)
    while True:
        rows = [row for row in parity_rows(rng, width, 1) for _ in range(rng.randint(1, 5))]
        if kinds_of(rows, width + 1) <= {"subtle", "slight", "reuse", "one label"}:
            return tree_case(rows, width + 1, rng)


STUMP = "0000 1010 0101 1111 0111"
stumps = drawn(lambda rng: planted_tree(rng, 1), 4, 10, written_out(2, STUMP))
two_level_trees = drawn(lambda rng: planted_tree(rng, 2), 6, 16, written_out(2, STUMP))
limited_trees = drawn(
    limited_tree,
    4,
    10,
    strict(written_out(1, "0000 0000 0010 1001 0101 0111 1100")),
    strict(written_out(1, "0011 0001 0001 1000 0100 0110 1101")),
)
subtle_stumps = drawn(
    lambda rng: subtle_stump(rng, rng.randrange(3)),
    0,
    6,
    *(subtle_stump(random.Random(n), n % 3) for n in range(6)),
)
deep_trees = drawn(
    deep_tree,
    2,
    10,
    written_out(3, "000 111", test="000 110"),
    full_tree(3),
    chain_tree(6, 10),
    chain_tree(13, 1000),
)
scored_trees = drawn(
    limited_tree,
    2,
    6,
    written_out(1, "000 000 000 011 101 101 110", test="000 011 101"),
    written_out(2, "000 100 011 111 011", test="001 110"),
    written_out(2, "000 100 011 111 011", test="000 111 011"),
)
rerun_trees = Cases(fixed=[planted_tree(random.Random(seed), 2) for seed in range(2)])

single_votes = Cases(
    fixed=[
        strict(written_out(0, rows)) for rows in ("010 101 111", "010 100 111", "101 010 000", "100 011 001")
    ],
    hidden_fixed=[strict(written_out(0, rows)) for rows in ("001 110 110 100 001", "000 111 011 101")],
)
tied_leaves = drawn(tied_leaf, 3, 8, written_out(1, "000 001 100 100"), written_out(1, "001 000 100 100"))
# Here and below, one case with another answer keeps a constant from earning the corner.
tied_roots = [
    written_out(0, "010 100 111"),
    *(written_out(0, rows) for rows in ("010 101", "101 010")),
    *(strict(written_out(2, rows)) for rows in ("000 011 101 110", "011 000 110 101")),
]
PURE_ROOTS = [written_out(2, "010 100 110"), written_out(1, "011 101"), written_out(3, "011 101 001")]
pure_nodes = drawn(pure_node, 2, 5, *PURE_ROOTS)
gainless_nodes = drawn(
    gainless_node,
    2,
    6,
    written_out(3, "000 011 101 110"),
    written_out(3, "001 010 100 111"),
    written_out(2, STUMP),
)
identical_rows = [
    written_out(3, rows)
    for rows in ("011 010 010 010", "100 101 101 101", "010 010 010 011", "000 001 001 001 100 100 100 100")
]
agreeing_leaves = [written_out(1, "001 001 001 011 011 010"), written_out(1, "000 000 000 100 100 101")]
tied_features = drawn(tied_tree, 6, 14, written_out(2, "00000 10010 01101 11111 01111"))
deep_ties = [chain_tree(width, width + 2, tied=True) for width in (8, 9, 10, 16)]
reused_features = drawn(lambda rng: planted_tree(rng, 2, reuse=True), 2, 4)
small_gains = [
    *(seeded_tree(close_rows, 1, seed) for seed in range(6)),
    *(seeded_tree(lambda rng, k=k: faint_rows(rng, k), 2, k) for k in (8, 20, 35)),
    *map(lopsided_tree, (120, 3000)),
]
oddly_named_trees = [
    planted_tree(random.Random(at), 2, [*names[:-1], "spare", names[-1]])
    for at, names in enumerate(odd_headers())
]
LONG_TREE = seeded_tree(lambda rng: random_rows(rng, 1200, 4), 3, seed=0)
large_trees = [
    LONG_TREE,
    *(tree_case(CELLS, depth, random.Random(0), UNSEEN_CELLS, CELL_NAMES) for depth in (2, 3)),
]

idle_splits = Cases(
    fixed=[
        *PURE_ROOTS,
        *identical_rows,
        written_out(3, "000 011 101 110"),
        written_out(3, "000 010 101 111"),
        # With log(p + 1e-12), some ways to cut a pure node seem to gain 1e-28.
        *(written_out(2, " ".join(f"{2**k - 1:0{n}b}{n % 2}" for k in range(n))) for n in (7, 10, 13)),
        # Both features are used up, and the labels are still mixed.
        written_out(4, "000 000 000 001 011 011 011 011 101 101 101 101 101 101 111 111"),
    ],
    hidden_fixed=[make(random.Random(seed)) for make in (pure_node, gainless_node) for seed in range(2)],
)
agreeing_subtrees = [written_out(2, "000 000 000 010 010 010 011 101 101 101 101 110 110 111")]
large_printouts = [LONG_TREE, chain_tree(13, 1000)]
