"""Checks for hw2."""

import itertools
import re

from grader import Case, Student, check, expect, fail
from grader.checking.outputs import TOLERANCE, labels_in, numbers_in
from grader.checking.student import ProgramRun

# Longer than any output that replaces it, so that writing over its start is not enough.
STALE = "This line is left from an earlier run.\n" * 100


def compare_entropy(student: Student, case: Case) -> None:
    expect(student.entropy(case.labels), "the entropy").equals(case.entropy, rel=0, atol=1e-6)


@check("entropy", cases="binary_labels")
def two_labels(student: Student, case: Case) -> None:
    """The entropy of one or two labels is right.

    Use each label's share of the list, and logarithms to base 2. A label that does not occur adds nothing.
    """
    compare_entropy(student, case)


@check("entropy", cases="varied_labels")
def many_labels(student: Student, case: Case) -> None:
    """The entropy of any number of labels is right.

    Count whichever strings occur, exactly as they are written, and add one term for each.
    """
    compare_entropy(student, case)


def compare_information(student: Student, case: Case) -> None:
    information = student.mutual_information(case.values, case.labels)
    expect(information, "the mutual information").equals(case.information, rel=0, atol=1e-6)


@check("mutual_information", cases="binary_columns")
def two_values(student: Student, case: Case) -> None:
    """Mutual information is right for a feature with one or two values.

    Group the labels by the feature's value. Weigh each group's entropy by its share of the rows, and
    subtract the total from the entropy of all the labels.
    """
    compare_information(student, case)


@check("mutual_information", cases="varied_columns")
def many_values(student: Student, case: Case) -> None:
    """Mutual information is right for any number of values and labels.

    Make one group for each string that occurs in `values`, however small the group is.
    """
    compare_information(student, case)


def compare_choice(student: Student, case: Case) -> None:
    expect(student.best_feature(case.X, case.y), "the index").equals(case.best)


@check("best_feature", cases="clear_choices")
def clear_winner(student: Student, case: Case) -> None:
    """The feature with the most mutual information is chosen.

    X is a list of rows, and a feature is a column. Try every column, and return its index, counted from 0.
    """
    compare_choice(student, case)


@check("best_feature", cases="tied_choices")
def first_among_equals(student: Student, case: Case) -> None:
    """Among equally good features, the first is chosen.

    Replace the best so far only with a strictly better one. If no feature tells you anything, all are equal.
    """
    compare_choice(student, case)


@check("best_feature", cases="narrow_choices")
def narrow_winner(student: Student, case: Case) -> None:
    """A small lead is still a lead.

    Do not round the mutual information before comparing. If you use a tolerance, use 1e-9: the default
    of np.isclose is far coarser.
    """
    compare_choice(student, case)


def inspect(student: Student, case: Case) -> dict[str, float]:
    source, target = case.arguments
    run = student.run_program(case.arguments, files={source: case.table}, outputs=[target])
    return numbers_in(run, target, ["entropy", "error"])


@check("inspection_program", cases="inspections")
def label_entropy(student: Student, case: Case) -> None:
    """inspection.py writes the entropy of the labels.

    Skip the header and take the last column. Mind a file in which every label is the same: log(0) is undefined.
    """
    expect(inspect(student, case)["entropy"], "the entropy").equals(case.entropy, rel=0, atol=TOLERANCE)


@check("inspection_program", cases="inspections")
def majority_error(student: Student, case: Case) -> None:
    """inspection.py writes the error rate of a majority vote.

    The vote is wrong on every row that does not have the most common label, be that 0 or 1.
    """
    expect(inspect(student, case)["error"], "the error").equals(case.error, rel=0, atol=TOLERANCE)


def require_replaced(run: ProgramRun, names: list[str], appended: str) -> None:
    for name in names:
        text = run.text(name)
        if text == STALE:
            fail(f"{name} existed before the run, and your program left it as it was.")
        if STALE.splitlines()[0] in text:
            mistake = appended if text.startswith(STALE) else None
            fail(f"{name} existed before the run, and its old lines are still there.", mistake=mistake)


@check("inspection_program", cases="inspections")
def replaces_output(student: Student, case: Case) -> None:
    """inspection.py replaces an output file that already exists.

    Open it with mode "w", which empties it first. If the numbers are wrong too, mend those first.
    """
    source, target = case.arguments
    run = student.run_program(case.arguments, files={source: case.table, target: STALE}, outputs=[target])
    require_replaced(run, [target], appended="inspection-appended")
    entropy = numbers_in(run, target, ["entropy", "error"])["entropy"]
    expect(entropy, "the entropy").equals(case.entropy, rel=0, atol=TOLERANCE)


def run_tree(student: Student, case: Case, stale: bool = False) -> ProgramRun:
    train, test, _, *outputs = case.arguments
    files = {train: case.train, test: case.test} | dict.fromkeys(outputs if stale else [], STALE)
    return student.run_program(case.arguments, files=files, outputs=outputs)


def compare_predictions(run: ProgramRun, case: Case) -> None:
    train, test, _, train_out, test_out, _, _ = case.arguments
    for source, target, wanted in [(train, train_out, case.train_labels), (test, test_out, case.test_labels)]:
        got = labels_in(run, target, len(wanted))
        if got != wanted:
            row = next(i for i in range(len(got)) if got[i] != wanted[i])
            fail(
                f"Line {row + 1} of {target} is {got[row]}, but the tree should predict {wanted[row]} "
                f"for row {row + 1} of {source}.",
                expected=wanted,
                got=got,
            )


@check("tree_predictions", cases="stumps")
def votes_and_stumps(student: Student, case: Case) -> None:
    """Depth 0 is a majority vote, and depth 1 is a stump.

    Each leaf predicts the most common label of its own training rows, and 1 on a tie. The test file plays
    no part in learning.
    """
    compare_predictions(run_tree(student, case), case)


@check("tree_predictions", cases="trees")
def grows_a_tree(student: Student, case: Case) -> None:
    """Each node splits on the feature that is best for its own rows.

    Compute the mutual information afresh in each node. A feature used in one branch is still free in the
    other. Your printout shows where your tree parts from the right one.
    """
    compare_predictions(run_tree(student, case), case)


@check("tree_predictions", cases="trees")
def error_rates(student: Student, case: Case) -> None:
    """The metrics file holds the training and test error.

    Each is the share of that file's rows that the tree gets wrong. Write at least six decimals. If the
    predictions are wrong too, mend those first.
    """
    errors = numbers_in(run_tree(student, case), case.arguments[5], ["error(train)", "error(test)"])
    expect(errors["error(train)"], "error(train)").equals(case.train_error, rel=0, atol=TOLERANCE)
    expect(errors["error(test)"], "error(test)").equals(case.test_error, rel=0, atol=TOLERANCE)


@check("tree_predictions", cases="tied_trees")
def equal_features(student: Student, case: Case) -> None:
    """Among equally good features, the first column is used.

    Go through the columns in the file's order, not in a set or by name. Columns that agree in the training
    file can differ in the test file.
    """
    compare_predictions(run_tree(student, case), case)


@check("tree_predictions", cases="stopping_trees")
def stopping_rule(student: Student, case: Case) -> None:
    """A node splits exactly when some feature has mutual information above 0.

    With none, it is a leaf and votes, even if its labels are mixed. A gain as small as 0.0000001 is above 0,
    and one odd label among thousands can be worth a split.
    """
    compare_predictions(run_tree(student, case), case)


@check("tree_predictions", cases="deep_tables")
def deep_trees(student: Student, case: Case) -> None:
    """Deep trees, wide tables and real data work.

    MAX_DEPTH can have several digits and can exceed the number of features. Even two rows can be split.
    """
    compare_predictions(run_tree(student, case), case)


@check("tree_predictions", cases="trees")
def replaces_predictions(student: Student, case: Case) -> None:
    """Prediction and metrics files that already exist are replaced.

    Open each with mode "w", which empties it first. If the predictions are wrong too, mend those first.
    """
    run = run_tree(student, case, stale=True)
    require_replaced(run, case.arguments[3:6], appended="predictions-appended")
    compare_predictions(run, case)


def pieces(line: str) -> list[str]:
    """A line's words, numbers and signs, so that spacing and 3.0 for 3 do not matter."""
    return [re.sub(r"^(\d+)\.0*$", r"\1", piece) for piece in re.findall(r"[\w.]+|\S", line)]


def splits_one_label(parent: str, child: str) -> bool:
    return ("[0 0/" in parent or "/0 1]" in parent) and child.count("|") == parent.count("|") + 1


def compare_printout(run: ProgramRun, case: Case) -> None:
    name = case.arguments[6]
    lines, tree = [line for line in run.lines(name) if line], case.printout.splitlines()
    for number, (got, wanted) in enumerate(itertools.zip_longest(lines, tree), start=1):
        if got is None:
            fail(f"{name} ends too soon: line {number} of the tree is missing.", expected=wanted)
        if number > 1 and splits_one_label(tree[number - 2], got):
            fail(
                f"Line {number - 1} of the tree in {name} has only one label, so it should be a leaf.",
                got=lines[number - 2 : number],
                mistake="pure-node-split",
            )
        if wanted is None:
            fail(f"The tree should end after line {number - 1}, but {name} goes on.", got=got)
        if pieces(got) != pieces(wanted):
            fail(f"Line {number} of the tree in {name} differs.", expected=wanted, got=got)


@check("tree_printout", cases="stumps")
def prints_stumps(student: Student, case: Case) -> None:
    """Trees of depth 0 and 1 are printed.

    The first line is the root's counts alone. Always show both counts, that of label 0 first, even a count of 0.
    """
    compare_printout(run_tree(student, case), case)


@check("tree_printout", cases="trees")
def prints_trees(student: Student, case: Case) -> None:
    """Larger trees are printed depth first.

    Print the 0 branch and all that is below it, then the 1 branch. A node at depth k starts with k bars.
    """
    compare_printout(run_tree(student, case), case)


@check("tree_printout", cases="tied_trees")
def prints_first_feature(student: Student, case: Case) -> None:
    """The printout names the first of equally good features.

    If you remove used columns from the table, remove their names too, and keep the rest in order.
    """
    compare_printout(run_tree(student, case), case)


@check("tree_printout", cases="stopping_trees")
def prints_no_idle_split(student: Student, case: Case) -> None:
    """The printout shows every split with mutual information above 0, and no other.

    A split counts even if both branches predict the same label. No branch is ever empty. A node is pure only
    if every one of its labels is the same.
    """
    compare_printout(run_tree(student, case), case)


@check("tree_printout", cases="deep_tables")
def prints_deep_trees(student: Student, case: Case) -> None:
    """Deep trees are printed in full.

    No path from the root uses a feature twice, however large MAX_DEPTH is.
    """
    compare_printout(run_tree(student, case), case)


@check("tree_printout", cases="trees")
def replaces_printout(student: Student, case: Case) -> None:
    """A PRINT_OUT file that already exists is replaced.

    Open it once, with mode "w", and pass the open file down the recursion. If the tree is wrong too,
    mend that first.
    """
    run = run_tree(student, case, stale=True)
    require_replaced(run, case.arguments[6:], appended="printout-appended")
    compare_printout(run, case)
