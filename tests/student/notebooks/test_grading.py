"""Homework 6, handed in as a notebook or as a script."""

import io

import jupytext
import pytest
from PIL import Image

from grader.authoring.trials import points_lost
from grader.course.course import Course
from grader.grading.grade import Options, grade

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def hw6(repo):
    return Course(repo).assignment("hw6")


@pytest.fixture
def graded(hw6, homework, confined):
    def run(*questions):
        if homework.path.exists():
            homework.save()
        result = grade(hw6, homework.folder, Options(confined, questions, try_solution_first=False))
        lost = {
            name: float(points) for name, points in points_lost(hw6, result).items() if name != "discussion"
        }
        return result, lost

    return run


def work_of(result):
    (pending,) = [check for check in result.checks if check.verdict == "pending"]
    return pending.work


def test_a_solved_notebook_earns_everything_and_its_run_writes_the_predictions(graded, homework):
    result, lost = graded()
    assert lost == {}
    assert result.notes == [
        "predictions.csv was not handed in, so the one that regression.ipynb writes counts."
    ]
    work = work_of(result)
    assert work.text == homework.paragraph
    assert [Image.open(io.BytesIO(png)).width > 400 for png in work.figures] == [True]


def test_the_notebook_exported_as_a_script_is_graded_alike(graded, homework):
    jupytext.write(homework.notebook, homework.folder / "regression.py", fmt="py:percent")
    homework.path.unlink()
    result, lost = graded("model_selection", "contest", "discussion")
    assert lost == {}
    assert work_of(result).text == homework.paragraph
    assert len(work_of(result).figures) == 1


def test_the_untouched_notebook_is_not_written_yet(hw6, repo, confined):
    upload = repo / "assignments/hw6/regression.ipynb"
    result = grade(hw6, upload, Options(confined, ["knn", "discussion"], try_solution_first=False))
    assert {check.verdict for check in result.checks} == {"unimplemented", "pending"}
    assert work_of(result).text == ""
    assert "No text of yours was found" in result.checks[-1].remarks[0]


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("np.sqrt((differences**2).sum(axis=2))", "np.abs(differences).sum(axis=2)", "distances"),
        (": self.k]", ":1]", "knn"),
    ],
)
def test_a_mistake_costs_nothing_in_the_variable_computed_with_it(graded, homework, old, new, question):
    homework.edit(old, new)
    assert list(graded("distances", "knn", "model_selection")[1]) == [question]


@pytest.mark.parametrize(
    ("old", "new"), [("2 * self.alpha", "self.alpha"), ("counts[:, np.newaxis]", "len(X)")]
)
def test_a_mistake_in_fitting_costs_nothing_in_sampling(graded, homework, old, new):
    homework.edit(old, new)
    assert list(graded("naive_bayes", "sampling")[1]) == ["naive_bayes"]


def test_an_error_is_placed_by_its_cell_and_line(graded, homework):
    homework.edit("frame.groupby(label)", "frame.group(label)")
    failure = graded("class_means")[0].checks[0].failure
    assert failure.where[-1].startswith(f"regression.ipynb, cell {homework.number('frame.group(')}, line 3:")
    assert not any("import class_means" in line for line in failure.calls)


def test_scikit_learn_is_banned_only_where_the_handout_says(graded, homework):
    homework.add("from sklearn import neighbors", after="import pandas")
    homework.edit("contestant = KNNClassifier(9)", "contestant = neighbors.KNeighborsClassifier(9)")
    assert graded("clean", "knn", "contest")[1] == {}
    homework.edit(
        "nearest = np", "neighbors.KNeighborsClassifier().fit(self.rows, self.labels); nearest = np"
    )
    result, lost = graded("knn", "model_selection", "contest")
    assert lost == {"knn": 10}
    assert result.checks[0].verdict == "forbidden"


def test_a_table_that_is_handed_in_counts_over_the_one_that_the_run_writes(graded, homework):
    rows = "".join(f"{id},sound\n" for id in range(1001, 3001))
    (homework.folder / "predictions.csv").write_text(f"id,label\n{rows}")
    result, lost = graded("contest")
    assert lost == {"contest": 8}
    assert [check.measure.value for check in result.checks] == [0.6, 0.6]


def test_what_a_notebook_calls_only_to_show_things_does_no_harm(graded, homework):
    homework.add(
        "%matplotlib inline\nfrom IPython.display import Markdown, clear_output\nfrom tqdm.notebook import tqdm",
        after="import pandas",
    )
    homework.edit(
        "    model = KNN", "    display(Markdown('k')), clear_output(), list(tqdm([k]))\n    model = KNN"
    )
    result, lost = graded("model_selection", "discussion")
    assert (lost, result.notes) == ({}, [])
    assert len(work_of(result).figures) == 1


def test_figures_are_those_of_the_answer_and_end_with_their_cell(graded, homework):
    homework.add("train.plot.scatter('speed', 'mass')", after="import pandas")
    homework.edit("plt.show()", "")
    homework.add(
        "plt.plot([1, 2]); plt.savefig('a.png'); plt.clf(); plt.bar([1], [2]); plt.close()",
        after="plt.xlabel",
    )
    homework.add("## My own heading\n\nMore.", after=homework.paragraph, kind="markdown")
    work = work_of(graded("discussion")[0])
    assert len(set(work.figures)) == 3
    assert work.text == f"{homework.paragraph}\n\n## My own heading\n\nMore."


def test_a_plot_and_a_paragraph_in_the_wrong_place_still_reach_the_marker(graded, homework):
    homework.edit("plt.plot(validation_errors.index", "#").source = ""
    homework.add("validation_errors.plot()", after="validation_errors = ")
    homework.cell(homework.paragraph).source = ""
    homework.add("Here it is.", after="grader.upload()", kind="markdown")
    work = work_of(graded("discussion")[0])
    assert (work.text, len(work.figures)) == ("Here it is.", 1)
