"""The cases of hw1."""

import math
import string
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import evaluation
from hypothesis import strategies as st

from grader.strategies import Cases, categorical_tables, tied_votes
from grader.strategies.tables import Row, Table

Drawn = dict[str, Any]
DATA = Path(__file__).parent / "data"


def evenly(low: int, high: int) -> st.SearchStrategy[int]:
    """Unlike `integers`, this does not crowd around zero."""
    return st.sampled_from(sorted(range(low, high + 1), key=abs))


# neg_sin


def angle(x: float) -> Drawn:
    return {"x": x, "expected": 0 - math.sin(x)}  # 0.0, not -0.0, at zero


def angles_up_to(end: float) -> st.SearchStrategy[Drawn]:
    return evenly(0, int(end * 1000)).map(lambda thousandths: angle(thousandths / 1000))


# Range reduction and stopping rules go wrong at the eighths of a turn, or just beside them.
LANDMARKS = [
    x
    for eighth in range(9)
    for offset in (0, 1e-300, 1e-9, -1e-9, 3e-6, -3e-6, 1e-4, -1e-4, 0.01, -0.01)
    if 0 <= (x := eighth * math.pi / 4 + offset) <= math.tau
]
SWEEP = [math.tau * i / 48 for i in range(49)]

small_angles = Cases(angles_up_to(1.5), public=30, hidden=0, fixed=[angle(0.0), angle(math.pi / 6)])
whole_turn = Cases(fixed=[{"xs": SWEEP, "expected": [-math.sin(x) for x in SWEEP]}])
any_angle = Cases(
    angles_up_to(math.tau), public=0, hidden=300, hidden_fixed=[angle(x) for x in sorted(set(LANDMARKS))]
)


# approximate. Each shape is a formula with |f''| <= bend everywhere, and the places where it is hardest.

Shape = tuple[str, list[float]]
BUDGET = 100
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


def shapes(bend: float) -> st.SearchStrategy[Shape]:
    bends = st.sampled_from([bend, -bend])
    return st.one_of(
        st.builds(parabola, bends, places),
        st.builds(wave, bends, evenly(1, 24), places),
        st.builds(bump, bends, places, st.sampled_from([0.5, 0.2, 0.1, 0.07])),
        st.builds(swerve, bends, places),
    )


def target(formula: str, xs: Sequence[float], counted: bool = False) -> Drawn:
    inside = sorted({round(x, 7) for x in xs if 0 < x < 6.283})
    return {"f": f"lambda x: {formula}", "budget": BUDGET, "xs": [0.0, *inside, math.tau], "counted": counted}


@st.composite
def targets(draw: st.DrawFn, counted: bool = False) -> Drawn:
    parts = [draw(shapes(bend)) for bend in draw(st.sampled_from([[10], [10], [1], [5, 5]]))]
    # A straight line bends nothing, so slopes and heights are free to be large.
    line = draw(st.sampled_from(["", "", " + x", " - 3 * x + 7", " + 250 * x", " - 2000 * x", " - 1000000"]))
    start = draw(evenly(1, 78)) / 101  # no round number, or rounding x would go unnoticed
    xs = [0.03, 6.25, *(start + 0.785 * i for i in range(8)), *(x for _, hard in parts for x in hard)]
    formula = " + ".join(formula for formula, _ in parts).replace("+ -", "- ")
    return target(formula + line, xs, counted)


FINE = [i / 20 for i in range(126)]
FAMILIAR = [target(formula, FINE, counted=True) for formula in ("-math.sin(x)", "5 * x**2")]
# Parabolas bend by the full 10 everywhere, so a fine comb finds any gap that is too wide.
COMB = [i * 0.0157 for i in range(401)]

unknown_functions = Cases(
    targets(), public=30, hidden=170, fixed=FAMILIAR, hidden_fixed=[target("-5 * (x - 3) ** 2", COMB)]
)
counted_functions = Cases(targets(counted=True), public=3, hidden=16, fixed=FAMILIAR[:1])
function_pairs = Cases(st.fixed_dictionaries({"first": targets(), "second": targets()}), public=0, hidden=10)


# Losses and errors

# Labels that only look alike are different labels.
WORDS = ["Yes", "No", "yes", "0", "1", "1.0", "01", "cat", "cats", "a longer label", "-", "+", "é", "No ", ""]
# These differ only at the end, so text that is cut short loses the difference.
SENTENCES = [
    f"come back for another scan, and bring the results of the last one, in {n} weeks" for n in (2, 6)
]
WHOLE_NUMBERS = [0, 1, -1, 2, 3, 7, 1000, 1001, 100_000, 100_001]
label_sets = st.sampled_from([WORDS[:2], [0, 1], [-1, 1], WORDS[3:7], WORDS, SENTENCES, WHOLE_NUMBERS])

numbers = st.one_of(
    evenly(-9, 9),
    evenly(-80, 80).map(lambda eighths: eighths / 8),
    evenly(-999, 999).map(lambda thousandths: thousandths / 1000),
    evenly(-9, 9).map(lambda steps: steps / 4096),
    evenly(-9, 9).map(lambda steps: steps * 100_000),
)


def scored(score: Callable[..., float]) -> Callable[[Any, Any], Drawn]:
    return lambda y, y_hat: {"y": y, "y_hat": y_hat, "expected": score(y, y_hat)}


squared, zero_one, rated = map(
    scored, (evaluation.squared_loss, evaluation.zero_one_loss, evaluation.error_rate)
)


@st.composite
def close_pairs(draw: st.DrawFn) -> Drawn:
    """Large numbers a little apart, in eighths so that even their squares are exact."""
    y = draw(evenly(-9, 9).filter(bool)) * 100_000
    return squared(y, y + draw(evenly(-16, 16)) / 8)


@st.composite
def predictions(draw: st.DrawFn) -> Drawn:
    labels = draw(label_sets)
    X, y = draw(categorical_tables(rows=(1, 30), features=(2, 2), values=labels, labels=labels))
    # Agreeing by chance is rare among many labels, so about half of the predictions copy the truth.
    return rated(y, [truth if a <= b else a for (a, b), truth in zip(X, y, strict=True)])


def classified(h: dict[Any, Any], distribution: list[tuple[Any, Any, float]]) -> Drawn:
    expected = evaluation.true_error(h.get, distribution)
    return {"h": f"lambda x: {h}[x]", "distribution": distribution, "expected": expected}


@st.composite
def distributions(draw: st.DrawFn) -> Drawn:
    labels = st.sampled_from(draw(label_sets)[-4:])
    inputs = draw(
        st.sampled_from([[0, 1, 2, 3], ["a", "b", "c"], [("No", "Low"), ("Yes", "Low")], [0.5, -2.0]])
    )
    weights = st.sampled_from([1, 2, 3, 5, 0, 20, 5000])
    size = draw(evenly(1, 10))
    outcomes = [draw(st.tuples(st.sampled_from(inputs), labels, weights)) for _ in range(size)]
    outcomes.append((inputs[0], draw(labels), 1))
    total = sum(weight for _, _, weight in outcomes)
    return classified(
        {x: draw(labels) for x in inputs}, [(x, y, weight / total) for x, y, weight in outcomes]
    )


HEART: Table = (
    [
        ("Yes", "Low", "Normal"),
        ("No", "Medium", "Normal"),
        ("No", "Low", "Abnormal"),
        ("Yes", "Medium", "Normal"),
        ("Yes", "High", "Abnormal"),
    ],
    ["No", "No", "Yes", "Yes", "Yes"],
)
QUIZ: Table = ([("1", "0")] * 4 + [("1", "1")] * 4, list("--++++++"))

number_pairs = Cases(
    st.builds(squared, numbers, numbers) | close_pairs(), fixed=[squared(3, 5), squared(2.5, 2.5)]
)
label_pairs = Cases(
    fixed=[zero_one(a, b) for labels in (["Yes", "No"], [0, 1, -1, 1000]) for a in labels for b in labels],
    hidden_fixed=[
        zero_one(a, b)
        for labels in (WORDS[1:] + ["NO"], SENTENCES, WHOLE_NUMBERS[1:])
        for a in labels
        for b in labels
    ],
)
prediction_lists = Cases(
    predictions(),
    fixed=[rated(HEART[1], ["Yes"] * 5), rated(HEART[1], HEART[1]), rated(QUIZ[1], ["+"] * 8)],
    hidden_fixed=[
        rated(["a"] * 1001, ["a"] * 1000 + ["b"]),
        rated([0, 1, 2] * 300, [1, 2, 2] * 300),
        rated(["1", "No", "No", "cat"], ["1.0", "no", "No ", "cats"]),
    ],
)
known_distributions = Cases(
    distributions(),
    fixed=[classified({"a": "No", "b": "No"}, [("a", "No", 0.5), ("a", "Yes", 0.125), ("b", "Yes", 0.375)])],
    hidden_fixed=[
        classified({0: 0, 1: 1, 2: 1}, [(i % 3, i % 2, 1 / 300) for i in range(300)]),
        classified({0: "No", 1: "No"}, [(0, "No", 1 - 2**-23), (1, "Yes", 2**-23)]),
    ],
)


# Classifiers. A lesson is a table, the rows to predict, and every label that the contract allows for each.

Rule = Callable[[Table, int, Row], list[str]]
Filter = Callable[[Table, int, Row, list[str]], bool]


def winners(labels: Sequence[str]) -> list[str]:
    counts = Counter(labels)
    return sorted(label for label in counts if counts[label] == max(counts.values()))


def alike(table: Table, row: Row) -> list[str]:
    return [label for known, label in zip(*table, strict=True) if known == row]


def branch(table: Table, feature: int, row: Row) -> list[str]:
    return [label for known, label in zip(*table, strict=True) if known[feature] == row[feature]]


def by_vote(table: Table, feature: int, row: Row) -> list[str]:
    return winners(table[1])


def by_memory(table: Table, feature: int, row: Row) -> list[str]:
    return sorted(set(alike(table, row))) or winners(table[1])


def by_stump(table: Table, feature: int, row: Row) -> list[str]:
    return winners(branch(table, feature, row) or table[1])


def lesson(rule: Rule, table: Table, rows: Sequence[Row], feature: int = 0) -> Drawn:
    allowed = [rule(table, feature, row) for row in rows]
    case = {"X": table[0], "y": table[1], "rows": list(rows), "allowed": allowed}
    return {**case, "feature": feature} if rule is by_stump else case


def one_answer(table: Table, feature: int, row: Row, allowed: list[str]) -> bool:
    return len(allowed) == 1


def several_answers(table: Table, feature: int, row: Row, allowed: list[str]) -> bool:
    return len(allowed) > 1


def row_seen(seen: bool) -> Filter:
    return lambda table, feature, row, allowed: len(allowed) == 1 and bool(alike(table, row)) == seen


def value_seen(seen: bool) -> Filter:
    return lambda table, feature, row, allowed: (
        len(allowed) == 1 and bool(branch(table, feature, row)) == seen
    )


VALUES = [
    ["a", "b"],
    ["Low", "Medium", "High"],
    ["0", "1"],
    ["1", "11", "", "1.0", "a", "A", "a "],
    WORDS,
    SENTENCES,
]
LABELS = [["No", "Yes"], ["0", "1"], ["cat", "dog", "horse"], ["1", "2", "10", "-1"], WORDS, SENTENCES]


@st.composite
def tables(draw: st.DrawFn, width: int | None = None, values: Sequence[str] | None = None) -> Table:
    return draw(
        categorical_tables(
            rows=draw(st.sampled_from([(1, 5), (4, 12), (10, 30)])),
            features=(width, width) if width else draw(st.sampled_from([(1, 2), (2, 4), (1, 3), (5, 12)])),
            values=values or draw(st.sampled_from(VALUES)),
            labels=draw(st.sampled_from(LABELS)),
        )
    )


@st.composite
def tied_tables(draw: st.DrawFn) -> Table:
    """A tied vote among identical rows, and perhaps other rows that favour one label, tied or not."""
    labels = draw(st.sampled_from(LABELS))[:5]
    tied = [(("a", "b"), label) for label in draw(tied_votes(labels=labels, most=3))]
    others = [(("b", "a"), draw(st.sampled_from(labels)))] * draw(st.sampled_from([0, 1, 4]))
    X, y = zip(*draw(st.permutations(tied + others)), strict=True)
    return list(X), list(y)


def near_misses(row: Row) -> list[Row]:
    """Rows that are easily taken for this one."""
    changed = [(*row[:i], "new", *row[i + 1 :]) for i in range(len(row))]
    return [
        *changed,
        row[::-1],
        tuple(value.swapcase() for value in row),
        tuple(f"{value} " for value in row),
    ]


@st.composite
def lessons(draw: st.DrawFn, rule: Rule, keep: Filter, source: st.SearchStrategy[Table]) -> Drawn:
    X, _ = table = draw(source)
    feature = draw(evenly(0, len(X[0]) - 1))
    mixed = [tuple(X[(i + j) % len(X)][j] for j in range(len(X[0]))) for i in range(3)]
    candidates = dict.fromkeys([*X, *mixed, *near_misses(draw(st.sampled_from(X)))])
    rows = [row for row in candidates if keep(table, feature, row, rule(table, feature, row))]
    rows = draw(st.permutations(rows))[: draw(st.sampled_from([1, 3, 8, 8]))]
    return lesson(rule, table, rows + rows[: draw(evenly(0, 1))], feature)


def drawn_lessons(rule: Rule, keep: Filter, source: st.SearchStrategy[Table] | None = None) -> Any:
    return lessons(rule, keep, tables() if source is None else source).filter(lambda case: case["rows"])


@st.composite
def lesson_pairs(draw: st.DrawFn, rule: Rule, same_feature: bool) -> Drawn:
    """Two tables over the same values, so that what one leaves behind shows in the other."""
    width, values = draw(evenly(1, 3)), draw(st.sampled_from(VALUES[:3]))
    both = [draw(tables(width, values)), draw(tables(width + draw(st.sampled_from([0, 0, 0, 1])), values))]
    features = [draw(evenly(0, width - 1)) for _ in both]
    pair = {}
    for name, table, feature in zip(("first", "second"), both, features, strict=True):
        size = len(table[0][0])
        rows = [(*row, values[0])[:size] for X, _ in both for row in X[:4]] + [("new",) * size]
        pair[name] = lesson(rule, table, list(dict.fromkeys(rows)), features[0] if same_feature else feature)
    return pair


def read_table(name: str) -> Table:
    _, *rows = [line.split("\t") for line in (DATA / name).read_text().splitlines()]
    return [tuple(row[:-1]) for row in rows], [row[-1] for row in rows]


def collision(glue: str) -> Drawn:
    """Three different rows that become one string when their values are joined with `glue`."""
    rows = [(f"a{glue}b", "c", "d"), ("a", f"b{glue}c", "d"), ("a", "b", f"c{glue}d")]
    return lesson(by_memory, ([*rows[:2], ("x", "y", "z"), ("z", "y", "x")], ["1", "2", "3", "3"]), rows)


CELLS, NEW_CELLS = read_table("cells_train.tsv"), read_table("cells_test.tsv")
# The winner comes late and wins by one, with counts past what a byte holds.
CLOSE_RACE: Table = ([("a",)] * 601, ["No"] * 300 + ["Yes"] * 301)
CROWD: Table = ([(str(i % 40),) for i in range(81)], [f"kind {i % 40}" for i in range(80)] + ["kind 27"])
# Every kind of string wins once, as a label and as a value.
LANDSLIDES: list[Table] = [
    ([("other",), (text,), (text,)], ["other", text, text]) for text in WORDS + SENTENCES
]


def landslides(rule: Rule, rows: Sequence[Row] = ()) -> list[Drawn]:
    return [lesson(rule, table, rows or table[0]) for table in LANDSLIDES]


clear_votes = Cases(
    drawn_lessons(by_vote, one_answer),
    fixed=[lesson(by_vote, HEART, HEART[0]), lesson(by_vote, QUIZ, QUIZ[0])],
    hidden_fixed=[
        lesson(by_vote, CELLS, NEW_CELLS[0]),
        lesson(by_vote, CLOSE_RACE, [("a",)]),
        lesson(by_vote, CROWD, [("3",)]),
        *landslides(by_vote),
    ],
)
close_votes = Cases(drawn_lessons(by_vote, several_answers, tied_tables()), public=0, hidden=50)
votes_in_turn = Cases(lesson_pairs(by_vote, same_feature=True), public=15, hidden=30)

seen_rows = Cases(
    drawn_lessons(by_memory, row_seen(True)),
    public=30,
    hidden=100,
    fixed=[lesson(by_memory, HEART, HEART[0]), collision("")],
    hidden_fixed=[
        lesson(by_memory, CELLS, NEW_CELLS[0]),
        lesson(by_memory, CROWD, CROWD[0]),
        *landslides(by_memory),
        *map(collision, [*string.punctuation, " ", "\t", "\n", ", ", "||", "::", "__"]),
    ],
)
unseen_rows = Cases(
    drawn_lessons(by_memory, row_seen(False)),
    public=30,
    hidden=120,
    hidden_fixed=landslides(by_memory, [("new",)]),
)
open_rows = Cases(drawn_lessons(by_memory, several_answers, tied_tables() | tables()), public=0, hidden=50)
memories_in_turn = Cases(lesson_pairs(by_memory, same_feature=True), public=10, hidden=30)

seen_values = Cases(
    drawn_lessons(by_stump, value_seen(True)),
    public=40,
    hidden=150,
    fixed=[lesson(by_stump, HEART, HEART[0], feature) for feature in range(3)],
    hidden_fixed=[
        lesson(by_stump, CELLS, NEW_CELLS[0], 7),
        lesson(by_stump, CLOSE_RACE, [("a",)]),
        lesson(by_stump, CROWD, CROWD[0]),
        *landslides(by_stump),
    ],
)
unseen_values = Cases(
    drawn_lessons(by_stump, value_seen(False)),
    public=25,
    hidden=80,
    hidden_fixed=landslides(by_stump, [("new",)]),
)
tied_branches = Cases(drawn_lessons(by_stump, several_answers, tied_tables()), public=0, hidden=50)
stumps_in_turn = Cases(lesson_pairs(by_stump, same_feature=True), public=0, hidden=30)
stumps_side_by_side = Cases(lesson_pairs(by_stump, same_feature=False), public=10, hidden=30)


# The program

FILE_NAMES = [
    ["train.tsv", "test.tsv", "train_out.txt", "test_out.txt", "metrics.txt"],
    ["heart_train.tsv", "heart_test.tsv", "heart_train.labels", "heart_test.labels", "heart_metrics.txt"],
    ["b.tsv", "a.tsv", "first.txt", "second.txt", "third.txt"],
]
LABEL_NAMES = ["label", "heart_disease", "grade"]


def tsv(table: Table, label_name: str) -> str:
    header = [*(f"x{i + 1}" for i in range(len(table[0][0]))), label_name]
    rows = [[*row, label] for row, label in zip(*table, strict=True)]
    return "".join("\t".join(row) + "\n" for row in [header, *rows])


def leftovers(names: Sequence[str], vote: int) -> dict[str, str]:
    """Output files from an earlier run, which no right answer begins with."""
    labels = f"{1 - vote}\n" * 20
    return dict(zip(names, [labels, labels, "error(train): 0.987654\nerror(test): 0.987654\n"], strict=True))


def task(train: Table, test: Table, style: int = 0, rerun: bool = False) -> Drawn:
    vote = max(winners(train[1]))
    return {
        "names": FILE_NAMES[style],
        "old_outputs": leftovers(FILE_NAMES[style][2:], int(vote)) if rerun else {},
        "train": tsv(train, LABEL_NAMES[style]),
        "test": tsv(test, LABEL_NAMES[style]),
        "vote": int(vote),
        "sizes": [len(y) for _, y in (train, test)],
        "errors": [evaluation.error_rate(y, [vote] * len(y)) for _, y in (train, test)],
    }


@st.composite
def tasks(draw: st.DrawFn, tied: bool) -> Drawn:
    width = draw(st.sampled_from([2, 2, 3, 4, 12]))

    def table(rows: tuple[int, int]) -> Table:
        return draw(categorical_tables(rows=rows, features=(width, width)))

    if tied:
        y = draw(tied_votes())
    else:
        winner, loser = draw(st.permutations("01"))
        losers = draw(evenly(0, 7))
        y = draw(st.permutations([loser] * losers + [winner] * max(2, losers + draw(evenly(1, 4)))))
    rerun = not tied and draw(evenly(0, 5)) == 5
    return task((table((len(y), len(y)))[0], y), table((2, 13)), draw(evenly(0, 2)), rerun)


def labelled(labels: str) -> Table:
    return [("0", "1")] * len(labels), list(labels)


clear_files = Cases(
    tasks(tied=False),
    public=15,
    hidden=150,
    fixed=[
        task(labelled("1101"), labelled("011")),
        task(labelled("00"), labelled("110")),
        task(labelled("11"), labelled("00")),
        task(CELLS, NEW_CELLS),
        task(labelled("010"), labelled("0111"), rerun=True),
    ],
    hidden_fixed=[
        task(labelled("1" * 600 + "0" * 601), labelled("011")),
        task(labelled("0" * 200 + "1" * 300), labelled("0" * 700 + "1")),
    ],
)
# One clear vote among the ties, so that a program that always writes 1 earns nothing here.
tied_files = Cases(
    tasks(tied=True),
    public=4,
    hidden=30,
    fixed=[task(labelled(train), labelled("001")) for train in ("01", "10", "010")],
)
