"""The cases of hw1. An ordinary set holds no corner: each corner has a set of its own."""

import itertools
import math
import random
import string
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from grader.strategies import Cases
from grader.strategies.tables import Row, Table

Drawn = dict[str, Any]
DATA = Path(__file__).parent / "data"


def evenly(low: int, high: int) -> st.SearchStrategy[int]:
    """Unlike `integers`, this does not crowd around zero."""
    return st.sampled_from(sorted(range(low, high + 1), key=abs))


# neg_sin


def angles_up_to(end: float) -> st.SearchStrategy[Drawn]:
    return evenly(20, int(end * 1000)).map(lambda thousandths: {"x": thousandths / 1000})


def beside(*landmarks: float) -> list[Drawn]:
    xs = [
        x + side * gap for x in landmarks for side in (1, -1) for gap in (0, 1e-300, 1e-9, 3e-6, 1e-4, 0.01)
    ]
    return [{"x": x} for x in sorted(set(xs)) if 0 <= x <= math.tau]


def sweep(start: float) -> Drawn:
    return {"xs": [round(start + i / 4, 2) for i in range(25)]}


small_angles = Cases(angles_up_to(1), public=15, hidden=30, fixed=[{"x": 1.0}, {"x": 0.5}])
whole_turn = Cases(fixed=[sweep(0.2)], hidden_fixed=[sweep(0.1)])
inner_angles = Cases(
    angles_up_to(6.27).filter(lambda case: abs(math.sin(2 * case["x"])) > 0.03),
    public=60,
    hidden=150,
    fixed=[{"x": x} for x in (2.0, 4.0, 5.0, 6.0, 6.25, *(k * math.pi / 4 for k in (1, 3, 5, 7)))],
)
near_zero, near_two_pi = beside(0.0), beside(math.tau)
near_quarter_turns = beside(math.pi / 2, math.pi, 3 * math.pi / 2)


# approximate. Each shape is a formula with |f''| <= bend everywhere, and the places where it is hardest.

Shape = tuple[str, list[float]]
places = evenly(0, 628).map(lambda hundredths: hundredths / 100)


def wave(bend: float, pace: int, phase: float) -> Shape:
    return f"{bend} / {pace**2} * math.sin({pace} * x + {phase})", []


def parabola(bend: float, centre: float) -> Shape:
    return f"{bend / 2} * (x - {centre}) ** 2", []


def bump(bend: float, centre: float, width: float) -> Shape:
    formula = f"{bend} * {width} ** 2 * math.exp(-(((x - {centre}) / {width}) ** 2) / 2)"
    return formula, [centre - width, centre, centre + width]


def swerve(bend: float, centre: float) -> Shape:
    """Its second derivative jumps, which a single polynomial follows badly."""
    return f"{bend / 2} * (x - {centre}) * abs(x - {centre})", [centre - 0.03, centre + 0.03]


def target(formula: str, xs: Sequence[float], counted: bool = False) -> Drawn:
    return {
        "f": f"lambda x: {formula.replace('+ -', '- ')}",
        "budget": 100,
        "xs": list(xs),
        "counted": counted,
    }


def inside(xs: Sequence[float]) -> list[float]:
    """Clear of the first and the last gap between samples."""
    return sorted({round(x, 7) for x in xs if 0.1 <= x <= 6.2})


@st.composite
def targets(draw: st.DrawFn, shapes: st.SearchStrategy[Shape], counted: bool = False) -> Drawn:
    formula, hard = draw(shapes)
    start = draw(evenly(11, 78)) / 101  # no round number, or rounding x would go unnoticed
    return target(formula, inside([*hard, *(start + 0.77 * i for i in range(8))]), counted)


bends = st.sampled_from([10, -10])
bent = st.one_of(
    st.builds(parabola, bends, places),
    st.builds(wave, bends, evenly(1, 24), places),
    st.builds(bump, bends, places, st.sampled_from([0.5, 0.2, 0.1, 0.07])),
    st.builds(swerve, bends, places),
)
# With a slope of at most 0.1, even a staircase stays within 0.01.
gentle = st.builds(
    lambda phase, height: (f"0.1 * math.sin(x + {phase}) + {height}", []), places, evenly(-9, 9)
)
steep = st.builds(
    lambda slope, curve: (f"{slope} * x{curve}", []),
    st.sampled_from([1, -3, 100, 250, -2000]),
    st.sampled_from(["", " + 7", " - 1000000", " + math.sin(x)"]),
)
SPREAD, ENDS = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5], [0.0, 1e-9, 0.03, 6.25, 6.28, math.tau - 1e-9, math.tau]
SLOPE, LINE = target("3 + x / 10", SPREAD, counted=True), target("100 * x", SPREAD, counted=True)
# A parabola bends by the full 10 everywhere, so a fine comb finds any gap that is too wide.
COMB = target("5 * x**2", inside([i * 0.0313 for i in range(200)]), counted=True)

gentle_functions = Cases(targets(gentle), public=8, hidden=20, fixed=[SLOPE])
steep_functions = Cases(
    targets(steep), public=10, hidden=20, fixed=[LINE, target("2000 * x", inside([math.e, math.pi, 1 / 3]))]
)
bent_functions = Cases(targets(bent), public=25, hidden=80, fixed=[COMB])
counted_functions = Cases(targets(gentle, counted=True), public=1, hidden=3, fixed=[SLOPE])
ends_of_functions = Cases(
    steep.map(lambda shape: target(shape[0], ENDS)),
    public=4,
    hidden=10,
    fixed=[target("x", ENDS, counted=True), target("5 * (x - 3) ** 2", [0.0, math.tau])],
)
function_pairs = Cases(
    st.fixed_dictionaries({"first": targets(gentle), "second": targets(gentle)}),
    public=2,
    hidden=6,
    fixed=[{"first": SLOPE, "second": target("2 - x / 10", SPREAD)}],
)


# Losses and errors

LABELS = [
    ["No", "Yes", "Maybe"],
    ["0", "1", "2"],
    ["cat", "dog", "horse", "eel", "owl"],
    ["bus", "bike", "walk", "train"],
    ["-", "+", "?"],
    ["3", "20", "-1", "100"],
]
WHOLE_NUMBERS = [[0, 1], [-1, 1], [0, 1, 2, 3, 7], [1000, 2000, 5000]]
# The strings of a group become one when they are trimmed, cut short, put in lower case or read as numbers.
LOOKALIKES = [
    ["Yes", "yes", "YES"],
    ["1", "1.0", "01"],
    ["No", "No ", " No"],
    ["cat", "cats", "scat"],
    ["", " ", "None"],
    ["e", "é", "nan"],
    [f"come back for another scan, and bring the results of the last one, in {n} weeks" for n in (2, 4, 6)],
]
label_sets = st.sampled_from([*LABELS, *WHOLE_NUMBERS])
numbers = st.one_of(
    evenly(-9, 9),
    evenly(-80, 80).map(lambda eighths: eighths / 8),
    evenly(-999, 999).map(lambda thousandths: thousandths / 1000),
    evenly(-9, 9).map(lambda steps: steps / 4096),
    evenly(-9, 9).map(lambda steps: steps * 100_000),
)


def pair(y: Any, y_hat: Any) -> Drawn:
    return {"y": y, "y_hat": y_hat}


def pairs_within(groups: Sequence[Sequence[Any]]) -> list[Drawn]:
    return [pair(a, b) for group in groups for a in group for b in group]


@st.composite
def predictions(draw: st.DrawFn) -> Drawn:
    labels = st.sampled_from(draw(label_sets))
    y = [draw(labels) for _ in range(draw(evenly(1, 3) | evenly(4, 20)))]
    # Agreeing by chance is rare among many labels, so about half of the predictions copy the truth.
    return pair(y, [draw(st.just(truth) | labels) for truth in y])


def classified(h: dict[Any, Any], distribution: list[tuple[Any, Any, float]]) -> Drawn:
    return {"h": f"lambda x: {h}[x]", "distribution": distribution}


@st.composite
def distributions(draw: st.DrawFn, repeats: int) -> Drawn:
    """h is right on some entries and wrong on others."""
    labels = st.sampled_from(draw(label_sets))
    rows = list(itertools.product(["No", "Yes"], ["Low", "High"]))
    inputs = draw(st.sampled_from([range(6), "abcde", rows, [0.5, -2.0, 7.25]]))
    h = {x: draw(labels) for x in draw(st.permutations(inputs))[: draw(evenly(2, 6))]}
    entries = [(x, draw(labels), draw(st.sampled_from([1, 2, 3, 5, 20]))) for x in h]
    entries += [(x, draw(st.just(y) | labels), weight) for x, y, weight in entries[:repeats]]
    assume(len({h[x] == y for x, y, _ in entries}) == 2)
    total = sum(weight for _, _, weight in entries)
    return classified(h, [(x, y, weight / total) for x, y, weight in entries])


number_pairs = Cases(
    # The close ones differ by eighths, so that even their squares are exact.
    st.builds(pair, numbers, numbers)
    | st.builds(lambda a, b: pair(a * 100_000, a * 100_000 + b / 8), evenly(1, 9), evenly(-16, 16)),
    public=40,
    hidden=100,
    fixed=[pair(3, 5), pair(5, 2), pair(2.5, 2.5), pair(0, 0), pair(900_000, 900_000.5)],
)
label_pairs = Cases(fixed=pairs_within([LABELS[0], *WHOLE_NUMBERS]), hidden_fixed=pairs_within(LABELS))
lookalike_pairs = pairs_within([*LOOKALIKES, [100_000, 100_001]])
prediction_lists = Cases(
    predictions(),
    public=40,
    hidden=100,
    fixed=[pair(["No", "No", "Yes"], ["Yes", "No", "Yes"]), pair(["No"], ["No"]), pair([0], [1])],
)
unusual_lists = [
    pair(["a"] * 1001, ["a"] * 1000 + ["b"]),
    pair([0, 1, 2] * 300, [1, 2, 2] * 300),
    *(pair([a, a, b], [a, b, c]) for a, b, c in [*LOOKALIKES, (100_000, 100_001, 100_002)]),
]
known_distributions = Cases(
    distributions(repeats=0),
    public=30,
    hidden=80,
    fixed=[classified({"a": "No", "b": "No"}, [("a", "No", 0.75), ("b", "Yes", 0.25)])],
)
repeating_distributions = Cases(
    distributions(repeats=2),
    public=12,
    hidden=25,
    fixed=[classified({"a": "No", "b": "No"}, [("a", "No", 0.5), ("a", "Yes", 0.125), ("b", "Yes", 0.375)])],
)
extreme_distributions = [
    *(classified({"a": "No"}, [("a", y, 1.0)]) for y in ("No", "Yes")),
    *(classified({0: 0, 1: 1}, [(0, y, 0.75), (1, 1 - y, 0.25)]) for y in (0, 1)),
    *(classified({0: "No", 1: "No"}, [(0, "No", 1 - p), (1, "Yes", p)]) for p in (0.0, 2**-23, 1.0)),
    classified({0: 0, 1: 1, 2: 1}, [(0, 0, 0.5), (1, 0, 0.0), (2, 0, 0.5)]),
    classified({"a": "1", "b": "Yes"}, [("a", "1.0", 0.25), ("b", "yes", 0.75)]),
    classified(dict.fromkeys(range(300), 0), [(i, i % 2, 1 / 300) for i in range(300)]),
]


# Classifiers. A lesson is a table, the rows to predict, and every label that the contract allows for each.

Rule = Callable[[Table, int, Row], list[str]]
Counts = Sequence[int]
"""How many rows of one branch have each label."""

COLUMNS = [
    ["Low", "Medium", "High", "Peak", "Off"],
    ["sun", "rain", "cloud", "snow", "fog"],
    ["0", "1", "2", "3", "4"],
    ["No", "Yes", "Rarely", "Often", "Unknown"],
]
generators = st.integers(0, 2**32).map(random.Random)


def winners(labels: Sequence[str]) -> list[str]:
    counts = Counter(labels)
    return sorted(label for label in counts if counts[label] == max(counts.values()))


def by_vote(table: Table, feature: int, row: Row) -> list[str]:
    return winners(table[1])


def by_memory(table: Table, feature: int, row: Row) -> list[str]:
    return sorted({label for known, label in zip(*table, strict=True) if known == row}) or winners(table[1])


def by_stump(table: Table, feature: int, row: Row) -> list[str]:
    branch = [label for known, label in zip(*table, strict=True) if known[feature] == row[feature]]
    return winners(branch or table[1])


def lesson(rule: Rule, table: Table, rows: Sequence[Row] = (), feature: int = 0, free: bool = False) -> Drawn:
    """Unless it is `free`, a lesson is compared with the solution's answer, so it must have only one."""
    rows = list(rows or table[0])
    allowed = [rule(table, feature, row) for row in rows]
    assert free or all(len(labels) == 1 for labels in allowed), f"{table} has several right answers"
    return {"X": table[0], "y": table[1], "rows": rows, "allowed": allowed, "feature": feature}


def tally(labels: int, leaders: int = 1, most: int = 4) -> st.SearchStrategy[Counts]:
    """Every label has a vote, and `leaders` of them share the top count."""
    return evenly(2, most).flatmap(
        lambda top: st.lists(
            evenly(1, top - 1), min_size=labels - leaders, max_size=labels - leaders
        ).flatmap(lambda rest: st.permutations([top] * leaders + rest))
    )


def tallies(labels: int, least: int, most: int) -> st.SearchStrategy[list[Counts]]:
    return st.lists(tally(labels), min_size=least, max_size=most)


def shuffled(rng: random.Random, examples: Sequence[tuple[Row, str]]) -> Table:
    X, y = zip(*rng.sample(examples, len(examples)), strict=True)
    return list(X), list(y)


def some_labels(rng: random.Random, count: int) -> list[str]:
    return rng.sample(rng.choice([labels for labels in LABELS if len(labels) >= count]), count)


@st.composite
def lessons(
    draw: st.DrawFn,
    rule: Rule,
    branches: st.SearchStrategy[list[Counts]],
    ask: str = "seen",
    tied: bool = False,
    free: bool = False,
) -> Drawn:
    """Each branch has its own value of one feature. `tied` is about the vote of the whole table."""
    counts, width, rng = draw(branches), draw(evenly(2, 4)), draw(generators)
    columns = [rng.sample(values, len(values)) for values in rng.sample(COLUMNS, width)]
    feature, labels = rng.randrange(width), some_labels(rng, len(counts[0]))

    def row(branch: int) -> Row:
        if rule is by_memory:  # a branch is one row, and differs in a single place from the one before
            return tuple(
                values[(branch + (j - feature) % width) // width] for j, values in enumerate(columns)
            )
        return tuple(values[branch if j == feature else rng.randrange(3)] for j, values in enumerate(columns))

    examples = [
        (row(branch), label)
        for branch, votes in enumerate(counts)
        for label, n in zip(labels, votes, strict=True)
        for _ in range(n)
    ]
    table = shuffled(rng, examples)
    assume((len(winners(table[1])) > 1) == tied)
    seen = [row(branch) for branch in range(len(counts))]
    if rule is by_memory:
        near_misses = [(*seen[0][:j], "new", *seen[0][j + 1 :]) for j in range(width)]
    else:  # values that were seen, but in other columns
        near_misses = [seen[0][1:] + seen[0][:1]]
    unseen = [("new",) * width, *near_misses]
    rows = {"seen": seen + seen[:1], "unseen": unseen, "training": table[0]}[ask]
    return lesson(rule, table, rng.sample(rows, len(rows)), feature, free or tied)


def drawn(*arguments: Any, fixed: Sequence[Drawn] = (), share: float = 1, **options: Any) -> Cases:
    return Cases(lessons(*arguments, **options), public=int(24 * share), hidden=int(50 * share), fixed=fixed)


def table(text: str) -> Table:
    rows = [line.split() for line in text.split(",")]
    return [tuple(row[:-1]) for row in rows], [row[-1] for row in rows]


def read_table(name: str) -> Table:
    return table(",".join((DATA / name).read_text().splitlines()[1:]))


def alone(counts: st.SearchStrategy[Counts]) -> st.SearchStrategy[list[Counts]]:
    return counts.map(lambda votes: [votes])


def collisions() -> list[list[Row]]:
    """Groups of different rows that careless code takes for one."""
    glues = ["", *string.punctuation, " ", "\t", "\n", ", ", "||", "::", "__"]
    return [
        *([(f"a{glue}b", "c", "d"), ("a", f"b{glue}c", "d"), ("a", "b", f"c{glue}d")] for glue in glues),
        *([(value, "x") for value in group] for group in LOOKALIKES),
        [("a", "a", "b"), ("a", "b", "a"), ("a", "b", "b")],
        [("a",) * 12, ("a",) * 11 + ("b",), ("b",) + ("a",) * 11],
    ]


HEART = table(
    "Yes Low Normal No, No Medium Normal No, No Low Abnormal Yes, Yes Medium Normal Yes, Yes High Abnormal Yes"
)
CELLS, NEW_CELLS = read_table("cells_train.tsv"), read_table("cells_test.tsv")
# The winner comes late and wins by one, with counts past what a byte holds.
CLOSE_RACE: Table = ([("a",)] * 511, ["No"] * 255 + ["Yes"] * 256)
CROWD: Table = ([(str(i % 40),) for i in range(81)], [f"kind {i % 40}" for i in range(80)] + ["kind 27"])
TURNS = [turn for a, b, c in LOOKALIKES for turn in ((a, b, c), (b, c, a), (c, a, b))]
# Each string wins as a label, and each of its lookalikes would if they were pooled with it.
RIVALS: list[Table] = [([("x",)] * 6, [b, a, a, "other", a, c]) for a, b, c in TURNS]
POOLED: list[Table] = [([("x",)] * 7, [a, a, b, b] + ["other"] * 3) for a, b, _ in TURNS]
ties = st.sampled_from([(2, 2), (3, 2), (3, 2), (3, 3), (4, 2)]).flatmap(lambda sizes: tally(*sizes))
many = evenly(3, 5)

two_way_votes = drawn(
    by_vote, alone(tally(2)), fixed=[lesson(by_vote, table("a No, b Yes, c Yes"), [("a",)])]
)
many_way_votes = drawn(by_vote, alone(many.flatmap(tally)), "training")
unanimous_votes = drawn(
    by_vote, alone(st.tuples(evenly(1, 4))), "training", share=0.3, fixed=[lesson(by_vote, table("a No"))]
)
close_votes = drawn(by_vote, alone(ties), "training", tied=True, share=0.5)
unusual_votes = [lesson(by_vote, each) for each in RIVALS + POOLED]
large_votes = [lesson(by_vote, each) for each in (CELLS, CLOSE_RACE, CROWD)]


def single_labels(most: int) -> st.SearchStrategy[list[Counts]]:
    """Each branch has up to `most` rows of one label, and not all have the same."""
    counts = st.sampled_from([votes for n in range(most) for votes in itertools.permutations((n + 1, 0, 0))])
    return st.lists(counts, min_size=3, max_size=8).filter(
        lambda branches: len({votes.index(max(votes)) for votes in branches}) > 1
    )


seen_rows = drawn(by_memory, single_labels(1), fixed=[lesson(by_memory, table("a No, b Yes, c Yes"))])
unseen_rows = drawn(
    by_memory, single_labels(4), "unseen", fixed=[lesson(by_memory, table("a No, b Yes, c Yes"), [("d",)])]
)
unseen_rows_in_a_tie = drawn(by_memory, single_labels(1), "unseen", tied=True, share=0.5)
repeated_rows = drawn(
    by_memory,
    tallies(2, 1, 2).map(lambda mixed: [*([*votes, 0] for votes in mixed), [0, 0, 9]]),
    share=0.5,
    free=True,
)
lookalike_rows = [
    *(lesson(by_memory, ([*rows, ("z",) * len(rows[0])], ["1", "2", "3", "3"])) for rows in collisions()),
    *(lesson(by_memory, ([("a",), ("b",), ("c",)], [label, "other", "other"])) for label, _, _ in TURNS),
]
memories_of_any_size = [
    lesson(by_memory, table("a No")),
    lesson(by_memory, table("a b Yes, c d Yes")),
    lesson(by_memory, CROWD, CROWD[0][1:40]),
    lesson(by_memory, ([(str(i), "a") for i in range(500)], [str(i * i % 7) for i in range(500)])),
]

two_branches = drawn(
    by_stump,
    st.tuples(tally(2, most=5).map(sorted), tally(2).map(lambda votes: sorted(votes)[::-1])),
    fixed=[lesson(by_stump, table("a x No, a x Yes, a y Yes, b x No, b y No, b x Yes, b y No"))],
)
many_branches = drawn(by_stump, evenly(2, 4).flatmap(lambda labels: tallies(labels, 3, 5)))
uncontested_branches = drawn(
    by_stump,
    tallies(2, 1, 2).map(lambda counts: list(map(sorted, counts)))
    | single_labels(2).map(lambda counts: counts[:2]),
    share=0.7,
    fixed=[
        lesson(by_stump, table(text))
        for text in ("a No", "a No, b No", "a No, b Yes, b Yes", "a 0, a 1, a 1, b 1")
    ],
)
tied_branches = drawn(
    by_stump,
    ties.map(lambda votes: [votes, [6 if n == min(votes) else 1 for n in votes[:-1]] + [2]]),
    share=0.7,
    free=True,
)
unseen_values = drawn(
    by_stump,
    evenly(2, 3).flatmap(lambda labels: tallies(labels, 2, 4)),
    "unseen",
    fixed=[
        lesson(by_stump, table("a No, b Yes, b Yes"), [("c",)]),
        lesson(by_stump, table("a No, b No, c Yes, c Yes, c Yes"), [("d",)]),
    ],
)
unseen_values_in_a_tie = drawn(
    by_stump, tally(2).map(lambda votes: [[*votes, 1], [*votes[::-1], 1]]), "unseen", tied=True, share=0.5
)
unusual_branches = [
    *(lesson(by_stump, each) for each in RIVALS + POOLED),
    *(lesson(by_stump, ([(value,) for value in (a, b, c, c)], ["1", "2", "3", "3"])) for a, b, c in TURNS),
]
large_stumps = [
    lesson(by_stump, CELLS, NEW_CELLS[0], feature=7),
    lesson(by_stump, CLOSE_RACE),
    lesson(by_stump, CROWD, CROWD[0][:27]),
]


@st.composite
def table_pairs(draw: st.DrawFn, same_feature: bool) -> Drawn:
    """No label is in both, and no vote is tied. The first is the larger, and holds the rows of the second."""
    rng = draw(generators)
    values, feature = rng.sample(COLUMNS[0], 3), rng.randrange(2)
    both = {}
    for name, branches, (usual, rare) in zip(
        ("first", "second"),
        ([(4, 1), (1, 2), (3, 1)], [(3, 1), (1, 2)]),
        (rng.sample(labels, 2) for labels in rng.sample(LABELS, 2)),
        strict=True,
    ):
        examples = [
            ((value, COLUMNS[1][i])[:: 1 - 2 * feature], label)
            for value, (m, n) in zip(values, branches, strict=False)
            for i, label in enumerate([usual] * m + [rare] * n)
        ]
        X, y = shuffled(rng, examples)
        both[name] = {"X": X, "y": y, "feature": feature}
        feature = feature if same_feature else rng.randrange(2)
    return both


tables_in_turn = Cases(table_pairs(same_feature=True), public=6, hidden=10)
tables_side_by_side = Cases(table_pairs(same_feature=False), public=8, hidden=12)


# The program

FILE_NAMES = [
    ["train.tsv", "test.tsv", "train_out.txt", "test_out.txt", "metrics.txt"],
    ["heart_train.tsv", "heart_test.tsv", "heart_train.labels", "heart_test.labels", "heart_metrics.txt"],
    ["b.tsv", "a.tsv", "first.txt", "second.txt", "third.txt"],
]
FEATURE_NAMES = ["fever", "cough", "smokes", "angina", "sex", "rain", "wind", "age", "tired", "pale", "dizzy"]
# Names that can be taken for values, or that a library renames.
ODD_HEADERS = [
    "x0 x1 y1",
    "a b label0",
    "1 2 0",
    "2 0 1",
    "0 1 2",
    "file print return",
    "label y file",
    "nan NA None",
]


def task(train: str, test: str, width: int = 2, header: str = "", rng: random.Random | None = None) -> Drawn:
    """`train` and `test` spell out the labels."""
    rng = rng or random.Random(train + test)
    names = header.split() or [
        *rng.sample(FEATURE_NAMES, width),
        rng.choice(["label", "heart_disease", "grade"]),
    ]

    def tsv(labels: str) -> str:
        rows = [[*rng.choices("01", k=len(names) - 1), label] for label in labels]
        return "".join("\t".join(row) + "\n" for row in [names, *rows])

    return {
        "names": rng.choice(FILE_NAMES),
        "train": tsv(train),
        "test": tsv(test),
        "vote": int(max(winners(train))),
        "sizes": [len(train), len(test)],
        "shares_of_ones": [labels.count("1") / len(labels) for labels in (train, test)],
    }


@st.composite
def tasks(draw: st.DrawFn, leads: Sequence[int], losers: Sequence[int] = (1, 2, 3, 5)) -> Drawn:
    fewer, lead, rng = draw(st.sampled_from(losers)), draw(st.sampled_from(leads)), draw(generators)
    train = rng.sample(rng.sample("01", 2), 2 * fewer + lead, counts=[fewer + lead, fewer])
    counts = rng.sample(range(1, 7), 2)
    test = rng.sample("01", sum(counts), counts=counts)
    return task("".join(train), "".join(test), rng.choice([2, 2, 3, 4, 11]), rng=rng)


# A lead of two or more, so that one lost row changes no vote.
clear_files = Cases(tasks([2, 3, 4]), public=10, hidden=25, fixed=[task("1101", "001"), task("0010", "011")])
rerun_files = Cases(fixed=[task("1101", "011"), task("0010", "001")], hidden_fixed=[task("01000", "110")])
close_files = Cases(
    tasks([0, 0, 1]), public=3, hidden=10, fixed=[task(train, "001") for train in ("01", "10", "010", "101")]
)
unanimous_files = Cases(
    tasks([2, 3, 7], losers=[0]),
    public=0,
    hidden=4,
    fixed=[
        task(*both) for both in [("00", "110"), ("11", "100"), ("1101", "00"), ("0010", "00"), ("1101", "11")]
    ],
)
oddly_named_files = [
    task(train, "011", header=header) for header in ODD_HEADERS for train in ("1101", "0010")
]
long_files = [task("1" * 500 + "0" * 523, "011"), task("0" * 200 + "1" * 300, "0" * 1200 + "1")]
