"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import functools
import itertools
import re
from collections import Counter
from typing import NamedTuple, NoReturn
from grader import Case, Student, check, expect, fail, passes
from grader.checking.outputs import TOLERANCE, labels_in, numbers_in
from grader.checking.student import ProgramRun
STALE = "This line is left from an earlier run.\n" * 100


def require_replaced(run: ProgramRun, names: list[str], appended: str) -> None:
    for name in names:
        text = run.text(name)
        if text == STALE:
            fail(f"{name} existed before the run, and your program left it as it was.")
        if STALE.splitlines()[0] in text:
            mistake = appended if text.startswith(STALE) else None
            fail(f"{name} existed before the run, and its old lines are still there.", mistake=mistake)


def is_rounded(got: float, right: float) -> bool:
    return any(got == round(right, digits) for digits in (2, 3))


@check("mutual_information", cases="ranked_columns")
def ranks_features(student: Student, case: Case) -> None:
    """A feature that sorts the labels better gets a larger number.

    Mutual information is the entropy that a split takes away, not the entropy that it leaves.
    """
    answers = [student.mutual_information(values, case.labels) for values in (case.weaker, case.stronger)]
    weaker, stronger = (expect(answer).number() for answer in answers)
    if stronger <= weaker:
        fail(f"The second feature tells more than the first, but gets {stronger:.6g} against {weaker:.6g}.")


@check("best_feature", cases="moved_choices")
def follows_the_best(student: Student, case: Case) -> None:
    """When the best column is moved, the choice moves with it.

    Work out the mutual information of each column with y, and keep the largest.
    """
    answers = [student.best_feature(X, case.y) for X in (case.X, case.moved)]
    before, after = (expect(answer, "the index").integer() for answer in answers)
    if after - before != case.places[1] - case.places[0]:
        fail(
            f"The best column moves from index {case.places[0]} to {case.places[1]}, "
            f"but your answers are {before} and {after}."
        )
KEYS = ["entropy", "error"]


def run_inspection(student: Student, case: Case, stale: bool = False) -> ProgramRun:
    source, target = case.arguments
    files = {source: case.table} | dict.fromkeys([target] if stale else [], STALE)
    return student.run_program(case.arguments, files=files, outputs=[target])


def number_for(run: ProgramRun, case: Case, key: str) -> float:
    """From its own line, so that a fault in the other one does not cost both."""
    name = case.arguments[1]
    own = ProgramRun({name: "\n".join(line for line in run.lines(name) if line.startswith(key)).encode()})
    if passes(numbers_in, own, name, [key]):
        return numbers_in(own, name, [key])[key]
    return numbers_in(run, name, KEYS)[key]


def compare_exactly(run: ProgramRun, case: Case, key: str, mistake: str | None = None) -> None:
    got, right = number_for(run, case, key), case.right[key]
    if abs(got - right) > TOLERANCE:
        if is_rounded(got, right):
            mistake = "inspection-rounded"
        fail(f"The {key} is not right in {case.arguments[1]}.", expected=right, got=got, mistake=mistake)


def compare_roughly(run: ProgramRun, case: Case, key: str) -> None:
    """The right formula will do, even if it is rounded or miscounts by a row. `exact_numbers` charges for those."""
    got = number_for(run, case, key)
    if all(abs(got - near) > 0.0051 for near in [case.right[key], *case.near[key]]):
        compare_exactly(run, case, key)


def roughly_right(run: ProgramRun, case: Case) -> list[str]:
    """At least one of the two numbers, so that a well-formed file with nothing right in it earns nothing."""
    keys = [key for key in KEYS if passes(compare_roughly, run, case, key)]
    if not keys:
        compare_exactly(run, case, KEYS[0])
    return keys


@check("inspection_program", cases="mixed_files")
def label_entropy(student: Student, case: Case) -> None:
    """inspection.py writes the entropy of the labels.

    The label is the last column, and entropy is in bits.
    """
    compare_roughly(run_inspection(student, case), case, "entropy")


@check("inspection_program", cases="mixed_files")
def majority_error(student: Student, case: Case) -> None:
    """inspection.py writes the error rate of a majority vote.

    The vote is wrong on every row that does not have the most common label, be that 0 or 1.
    """
    compare_roughly(run_inspection(student, case), case, "error")


@check("inspection_program", cases="mixed_files")
def exact_numbers(student: Student, case: Case) -> None:
    """The file holds just the two lines, with every row counted once and six decimals.

    The header is not a row, and every other line is.
    """
    run = run_inspection(student, case)
    numbers_in(run, case.arguments[1], KEYS)
    for key in roughly_right(run, case):
        if not passes(compare_exactly, run, case, key):
            # A wrong formula can come near by chance, but hardly twice. It is charged by its own check.
            plain = Case(**case.plain)
            if passes(compare_roughly, run_inspection(student, plain), plain, key):
                got = number_for(run, case, key)
                is_miscounted = any(abs(got - near) < 1e-6 for near in case.near[key])
                compare_exactly(
                    run_inspection(student, case), case, key, "row-miscounted" if is_miscounted else None
                )


@check("inspection_program", cases="rerun_files")
def replaces_output(student: Student, case: Case) -> None:
    """inspection.py replaces an output file that already exists.

    Mode "w" empties a file when it is opened. Mode "a" adds to its end.
    """
    run = run_inspection(student, case, stale=True)
    require_replaced(run, case.arguments[1:], appended="inspection-appended")
    roughly_right(run, case)


@check("inspection_program", cases="mixed_files")
def inspects_in_full(student: Student, case: Case) -> None:
    """Both numbers are right."""
    plain = Case(**case.plain)
    plain_run = run_inspection(student, plain)
    if not passes(roughly_right, plain_run, plain):
        roughly_right(run_inspection(student, case), case)
        roughly_right(run_inspection(student, plain), plain)
    for key in KEYS:
        run = run_inspection(student, case)
        if passes(compare_exactly, plain_run, plain, key):  # or else its own check charges for it
            compare_exactly(run, case, key)
Row = dict[str, str]
Path = tuple[tuple[str, str], ...]
MOST_LINES = 300
TRAIN, TEST = 0, 1
PLAIN_ROWS = ["0 0 0 0"] * 7 + ["0 0 0 1", "0 0 1 1"] + ["0 1 0 1"] * 6 + ["1 1 0 0"] * 2
PLAIN_TREE = Case(
    arguments=["train.tsv", "test.tsv", "2", "train_out.txt", "test_out.txt", "metrics.txt", "tree.txt"],
    train="\n".join(["rain sun wind bike", *PLAIN_ROWS, ""]).replace(" ", "\t"),
    test="rain sun wind bike\n0 0 0 1\n0 1 0 1\n0 0 1 1\n".replace(" ", "\t"),
    predictions=[[0] * 8 + [1] * 7 + [0] * 2, [0, 1, 1]],
    excused=[],
    printout="""\
[9 0/8 1]
| sun = 0: [7 0/2 1]
| | wind = 0: [7 0/1 1]
| | wind = 1: [0 0/1 1]
| sun = 1: [2 0/6 1]
| | rain = 0: [0 0/6 1]
| | rain = 1: [2 0/0 1]
""",
)


class Line(NamedTuple):
    bars: int
    branch: tuple[str, ...]
    """The feature and the value, or nothing for the root."""
    counts: frozenset[tuple[str, str]]
    """Each count that is not 0, with its label."""


def pieces(line: str) -> list[str]:
    """A line's words, numbers and signs, so that spacing and 3.0 for 3 do not matter."""
    return [re.sub(r"^(\d+)\.0*$", r"\1", piece) for piece in re.findall(r"[\w.]+|\S", line)]


@functools.lru_cache(maxsize=1024)
def read_line(line: str) -> Line:
    """Whatever can be made out, even if the punctuation is wrong."""
    text = " ".join(pieces(line[:1000]))
    found = re.search(r"\b(\w+) (?:= )+(\w+)", text)
    numbers = re.findall(r"\b\d+\b", text[found.end() :] if found else text)
    counts = frozenset(pair for pair in zip(numbers[::2], numbers[1::2], strict=False) if pair[0] != "0")
    return Line(text.count("|"), found.groups() if found else (), counts)


def printed_lines(run: ProgramRun, case: Case) -> list[str]:
    return [line for line in run.lines(case.arguments[6]) if line]


@functools.lru_cache(maxsize=16)
def rows_of(table: str) -> list[Row]:
    header, *lines = (line.split("\t") for line in table.splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def label_of(row: Row) -> str:
    return list(row.values())[-1]


def reaches(row: Row, path: Path) -> bool:
    return all(row.get(name) == value for name, value in path)


def paths_of(lines: list[str]) -> list[Path]:
    paths: list[Path] = [()]
    for line in map(read_line, lines[1:]):
        name, value = line.branch or ("", "")
        paths.append((*paths[-1][: max(0, line.bars - 1)], (name, value)))
    return paths


def leaf_of(row: Row, paths: list[Path]) -> Path:
    return max((path for path in paths if reaches(row, path)), key=len)


def shows_a_tree(run: ProgramRun, case: Case) -> None:
    """The printout is well formed, and its counts are true, though it may split in other places than the right tree."""
    lines, train = printed_lines(run, case), rows_of(case.train)
    paths = paths_of(lines[:MOST_LINES])
    splits = {path[:-1]: path[-1][0] for path in paths[1:]}
    waiting: list[Path] = [()]
    for line in lines:
        if not waiting or not set(splits.values()) <= set(list(train[0])[:-1]):
            fail("The printout is not a tree.")
        path = waiting.pop()
        counts = Counter(label_of(row) for row in train if reaches(row, path))
        branch = f"{'|' * len(path)} {' = '.join(path[-1])}:" if path else ""
        if pieces(line) != pieces(f"{branch} [{counts['0']} 0/{counts['1']} 1]"):
            fail("The printout is not a tree.")
        if path in splits:
            waiting += [(*path, (splits[path], value)) for value in "10"]
    if waiting:
        fail("The printout is not a tree.")


def first_wrong_node(run: ProgramRun, case: Case) -> tuple[int, str] | None:
    """The line of the first node that the student's tree treats differently, and how."""
    if not passes(shows_a_tree, run, case):
        return None
    right = case.printout.splitlines()
    own_splits, splits = (
        {path[:-1]: path[-1][0] for path in paths_of(lines)[1:]}
        for lines in (printed_lines(run, case), right)
    )
    for number, path in enumerate(paths_of(right), start=1):
        if own_splits.get(path) != splits.get(path):
            does = f"splits on {own_splits[path]}" if path in own_splits else "is a leaf"
            should = f"split on {splits[path]}" if path in splits else "be a leaf"
            return (
                number,
                f"The node `{right[number - 1]}`, at depth {len(path)}, {does}. It should {should}.",
            )
    return None


def run_on(student: Student, case: Case, tables: list[str], stale: bool = False) -> ProgramRun:
    inputs, outputs = case.arguments[:2], case.arguments[3:]
    files = dict(zip(inputs, tables, strict=True)) | dict.fromkeys(outputs if stale else [], STALE)
    return student.run_program(case.arguments, files=files, outputs=outputs)


def run_tree(student: Student, case: Case, stale: bool = False) -> ProgramRun:
    """A program that always loses the first or the last row gets that row twice, as `every_row` charges for it."""
    tables = [case.train, case.test]
    run = run_on(student, case, tables, stale)
    if passes(labels_in, run, case.arguments[4], case.test.count("\n") - 2):
        plain = run_on(student, PLAIN_TREE, [PLAIN_TREE.train, PLAIN_TREE.test])
        if passes(labels_in, plain, "test_out.txt", 2):
            lost = 1 if labels_in(plain, "test_out.txt", 2) == PLAIN_TREE.predictions[TEST][1:] else -1
            lines = [table.splitlines(keepends=True) for table in tables]
            tables = ["".join([*each[:lost], each[lost], *each[lost:]]) for each in lines]
        return run_on(student, case, tables, stale)
    return run


def predictions(run: ProgramRun, case: Case, part: int) -> list[int]:
    return labels_in(run, case.arguments[3 + part], len(case.predictions[part]))


def compare_predictions(run: ProgramRun, case: Case, parts: tuple[int, ...] = (TRAIN, TEST)) -> None:
    """`case.excused` holds the predictions of trees that break only a rule with a check of its own."""
    got = {part: predictions(run, case, part) for part in parts}
    if not any(all(got[part] == tree[part] for part in parts) for tree in [case.predictions, *case.excused]):
        part = next(part for part in parts if got[part] != case.predictions[part])
        explain_predictions(run, case, part, got[part])


def require_votes(student: Student, case: Case) -> None:
    """Recognises leaves that copy their first or last row, by reversing the rows."""
    rows, paths = rows_of(case.train), paths_of(case.printout.splitlines())
    leaves = [leaf_of(row, paths) for row in rows]
    labels = {leaf: [int(label_of(row)) for row in rows if reaches(row, leaf)] for leaf in set(leaves)}
    copies = [[labels[leaf][end] for leaf in leaves] for end in (0, -1)]
    got = predictions(run_tree(student, case), case, TRAIN)
    if (
        got in copies
        and copies[0] != copies[1]
        and all(2 * sum(each) != len(each) for each in labels.values())
    ):
        header, *lines = case.train.splitlines(keepends=True)
        backwards = run_on(student, case, ["".join([header, *lines[::-1]]), case.test])
        if predictions(backwards, case, TRAIN)[::-1] == copies[1 - copies.index(got)]:
            explain_predictions(run_tree(student, case), case, TRAIN, got, "leaf-copies-one-row")


def compare_tree(student: Student, case: Case) -> None:
    """A program that mishandles the test file even on a plain table is judged here by its training predictions."""
    run = run_tree(student, case)
    if not passes(compare_predictions, run, case):
        if not passes(compare_predictions, run, case, (TRAIN,)):
            require_votes(student, case)
            compare_predictions(run_tree(student, case), case, (TRAIN,))
        plain = run_tree(student, PLAIN_TREE)
        is_right = [passes(compare_predictions, plain, PLAIN_TREE, (part,)) for part in (TRAIN, TEST)]
        if is_right != [True, False]:
            compare_predictions(run_tree(student, case), case)


def explain_predictions(
    run: ProgramRun, case: Case, part: int, got: list[int], mistake: str | None = None
) -> NoReturn:
    source, target, right = case.arguments[part], case.arguments[3 + part], case.predictions[part]
    at = next(at for at in range(len(got)) if got[at] != right[at])
    message = f"Line {at + 1} of {target} is {got[at]}, but row {at + 1} of {source} should get {right[at]}."
    if found := first_wrong_node(run, case):
        fail(f"{found[1]} {message}", expected=right, got=got, step=found[0])
    lines = case.printout.splitlines()
    paths = paths_of(lines)
    leaf = leaf_of(rows_of((case.train, case.test)[part])[at], paths)
    fail(
        f"{message} It belongs to the leaf `{lines[paths.index(leaf)]}`.",
        expected=right,
        got=got,
        mistake=mistake,
    )


def error_of(labels: list[int], table: str) -> float:
    lines = table.splitlines()[1:]
    return sum(str(label) != line[-1] for label, line in zip(labels, lines, strict=True)) / len(lines)


def compare_metrics(run: ProgramRun, case: Case) -> None:
    """The error of the program's own predictions will do, since a wrong tree is charged elsewhere."""
    numbers = numbers_in(run, case.arguments[5], ["error(train)", "error(test)"])
    for part, (key, got) in enumerate(numbers.items()):
        table = (case.train, case.test)[part]
        error = error_of(case.predictions[part], table)
        if abs(got - error) <= TOLERANCE:
            continue
        own = predictions(run, case, part) if passes(predictions, run, case, part) else case.predictions[part]
        if abs(got - error_of(own, table)) > TOLERANCE:
            mistake = None
            if is_rounded(got, error):
                mistake = "metrics-rounded"
            elif len(set(numbers.values())) == 1 and 0 < got < 1:
                mistake = "same-error-twice"
            message = f"The error rate is not right after `{key}` in {case.arguments[5]}."
            fail(message, expected=error, got=got, mistake=mistake)


@check("tree_predictions", cases="stumps")
def one_split(student: Student, case: Case) -> None:
    """The root splits on the feature that tells the labels apart.

    Here one feature decides every label. The test file plays no part in learning.
    """
    compare_predictions(run_tree(student, case), case)


@check("tree_predictions", cases="two_level_trees")
def two_levels(student: Student, case: Case) -> None:
    """Each child splits again, on the feature that is best for its own rows.

    Compute the gains again in each node, from that node's rows alone.
    """
    compare_predictions(run_tree(student, case), case)


def require_some_answer(run: ProgramRun, case: Case) -> None:
    """So that well-formed files with nothing right in them earn nothing."""
    if not passes(compare_metrics, run, case):
        compare_predictions(run, case, (TRAIN,))


@check("tree_predictions", cases="stumps")
def every_row(student: Student, case: Case) -> None:
    """Each prediction file has one line for each row of its table.

    The header is not a row, and every other line is.
    """
    run = run_on(student, case, [case.train, case.test])
    for part in (TRAIN, TEST):
        predictions(run, case, part)
    require_some_answer(run, case)


@check("tree_predictions", cases="limited_trees")
def depth_limit(student: Student, case: Case) -> None:
    """A node at MAX_DEPTH is a leaf, and predicts its most common label.

    The root has depth 0, so MAX_DEPTH 1 allows one split.
    """
    compare_tree(student, case)


@check("tree_predictions", cases="subtle_stumps")
def splits_by_information(student: Student, case: Case) -> None:
    """The feature is chosen by mutual information, where other measures would choose another.

    Each branch's entropy counts by its share of the rows.
    """
    compare_tree(student, case)


@check("tree_predictions", cases="deep_trees")
def any_shape(student: Student, case: Case) -> None:
    """Trees may be deep and uneven.

    MAX_DEPTH can have several digits, a path can use every feature, and even two rows can be split.
    """
    compare_tree(student, case)


@check("tree_predictions", cases="scored_trees")
def error_rates(student: Student, case: Case) -> None:
    """The metrics file holds the training and the test error.

    Each is the share of that file's rows that your tree gets wrong, written with six decimals.
    """
    compare_metrics(run_tree(student, case), case)


@check("tree_predictions", cases="rerun_trees")
def replaces_predictions(student: Student, case: Case) -> None:
    """Prediction and metrics files that already exist are replaced.

    Mode "w" empties a file when it is opened. Mode "a" adds to its end.
    """
    run = run_tree(student, case, stale=True)
    require_replaced(run, case.arguments[3:6], appended="predictions-appended")
    require_some_answer(run, case)


@check("tree_predictions", cases="stumps")
def predicts_in_full(student: Student, case: Case) -> None:
    """The predictions and the metrics are right."""
    compare_tree(student, case)
    run = run_tree(student, case)
    if not passes(compare_metrics, run, case):
        # Metrics that are wrong on a plain table too are charged by `error_rates`.
        plain = run_tree(student, PLAIN_TREE)
        if passes(compare_metrics, plain, PLAIN_TREE):
            compare_metrics(run_tree(student, case), case)


def is_right(run: ProgramRun, case: Case) -> bool:
    lines, right = printed_lines(run, case), case.printout.splitlines()
    return lines == right or (
        len(lines) == len(right) and list(map(pieces, lines)) == list(map(pieces, right))
    )


def explain_printout(run: ProgramRun, case: Case) -> NoReturn:
    name, lines = case.arguments[6], printed_lines(run, case)
    if not lines:
        fail(f"{name} is empty.", expected=case.printout, mistake="printout-empty")
    pairs = enumerate(itertools.zip_longest(lines, case.printout.splitlines(), fillvalue=""), start=1)
    step, (got, wanted) = next((step, pair) for step, pair in pairs if pieces(pair[0]) != pieces(pair[1]))
    if found := first_wrong_node(run, case):
        step, problem = found
    elif not got:
        problem = f"{name} ends before line {step}, `{wanted}`."
    elif not wanted:
        problem = f"{name} should end after line {step - 1}, but goes on with `{got[:200]}`."
    else:
        problem = f"Line {step} of {name} is `{got[:200]}`, and should be `{wanted}`."
    fail(problem, expected=case.printout, got="\n".join(lines), step=step)


def shows_its_own_tree(run: ProgramRun, case: Case) -> bool:
    """Whether this is a true picture of the tree that made the predictions. A wrong tree is charged there."""
    if not passes(shows_a_tree, run, case):
        return False
    paths, train = paths_of(printed_lines(run, case)), rows_of(case.train)
    votes = {path: Counter(label_of(row) for row in train if reaches(row, path)) for path in paths}
    for part, rows in enumerate([train, rows_of(case.test)]):
        if not passes(predictions, run, case, part):
            return False
        for row, label in zip(rows, predictions(run, case, part), strict=True):
            counts = votes[leaf_of(row, paths)]
            if counts[str(label)] < max(counts.values(), default=0):
                return False
    # A program that does not split even where one split is all it takes has no tree to show.
    return len(paths) > 1 or case.printout.count("\n") != 3


def right_parts(run: ProgramRun, case: Case) -> set[str]:
    """What is right about a printout, so that one fault in the format leaves the other points."""
    if is_right(run, case) or shows_its_own_tree(run, case):
        return {"counts", "branches", "bars", "order", "every line"}
    both = [list(map(read_line, lines)) for lines in (printed_lines(run, case), case.printout.splitlines())]
    counts = [[line.counts for line in lines] for lines in both]
    branches = [[line.branch for line in lines if line.branch] for lines in both]
    bars = [[line.bars for line in lines] for lines in both]
    parts = {"counts": counts, "branches": branches, "bars": bars}
    right = {part for part, (got, wanted) in parts.items() if got and Counter(got) == Counter(wanted)}
    if any(got and got == wanted for got, wanted in (counts, branches)):
        right.add("order")
    return set() if right == {"bars"} else right


def require_part(run: ProgramRun, case: Case, *parts: str) -> None:
    if right_parts(run, case).isdisjoint(parts):
        explain_printout(run, case)


def compare_in_a_corner(student: Student, case: Case) -> None:
    """A format that is wrong on a plain table too is charged by its own checks."""
    run = run_tree(student, case)
    if not is_right(run, case):
        is_well_formed = passes(shows_a_tree, run_tree(student, PLAIN_TREE), PLAIN_TREE)
        if is_well_formed or right_parts(run, case).isdisjoint({"counts", "branches"}):
            explain_printout(run_tree(student, case), case)


@check("tree_printout", cases="two_level_trees")
def prints_counts(student: Student, case: Case) -> None:
    """Every node has a line, with its counts of each label.

    In `[3 0/5 1]`, three training rows have the label 0 and five have the label 1.
    """
    require_part(run_tree(student, case), case, "counts")


@check("tree_printout", cases="two_level_trees")
def prints_branches(student: Student, case: Case) -> None:
    """Each line below the root names the feature and the value that lead to it.

    The feature is the one that its parent splits on, by its name in the header.
    """
    require_part(run_tree(student, case), case, "branches")


@check("tree_printout", cases="two_level_trees")
def prints_bars(student: Student, case: Case) -> None:
    """A node at depth k starts with k bars.

    The root has none, and its children have one each.
    """
    require_part(run_tree(student, case), case, "bars")


@check("tree_printout", cases="two_level_trees")
def prints_in_order(student: Student, case: Case) -> None:
    """The nodes come depth first.

    After a node comes its 0 branch with all that is below it, and then its 1 branch.
    """
    require_part(run_tree(student, case), case, "order")


@check("tree_printout", cases="two_level_trees")
def prints_exactly(student: Student, case: Case) -> None:
    """Every line is as the handout shows it.

    Punctuation counts and spaces do not. Show both counts, even a count of 0.
    """
    require_part(run_tree(student, case), case, "every line")


@check("tree_printout", cases="rerun_trees")
def replaces_printout(student: Student, case: Case) -> None:
    """A PRINT_OUT file that already exists is replaced.

    Open it once, with mode "w", and pass the open file down the recursion.
    """
    run = run_tree(student, case, stale=True)
    require_replaced(run, case.arguments[6:], appended="printout-appended")
    require_part(run, case, "counts", "branches")


@check("tree_printout", cases="stumps")
def prints_any_tree(student: Student, case: Case) -> None:
    """The printout shows the tree that made the predictions."""
    run = run_tree(student, case)
    if not is_right(run, case) and not shows_its_own_tree(run, case):
        compare_in_a_corner(student, case)


@check("tree_printout", cases="stumps")
def prints_the_same_splits(student: Student, case: Case) -> None:
    """The printout shows the right tree, unless the predictions already show a wrong one."""
    run = run_tree(student, case)
    if passes(compare_predictions, run, case) or not shows_its_own_tree(run, case):
        compare_in_a_corner(student, case)
