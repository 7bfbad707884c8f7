"""A fitted scikit-learn estimator that a student returns is called, and its attributes are read."""

import pytest

pytestmark = pytest.mark.slow

MANIFEST = """
title: Estimators
libraries: [sklearn]
limits: {memory_mb: 1000}
questions:
  fit_line:
    file: models.py
    public: {slope: 1, predicts: 1}
  fit_pipeline:
    inputs: [{X: [[0], [1], [5], [6]], y: [a, a, b, b]}]
    call: fit_pipeline(X, y).predict([[2], [4]])
    points: [2, 0]
"""
CHECKS = """
from grader import check, expect

@check("fit_line")
def slope(student):
    model = expect(student.fit_line([[0], [1], [2]], [1, 3, 5])).model()
    expect(model.coef_, "coef_").equals([2.0])

@check("fit_line")
def predicts(student):
    model = expect(student.fit_line([[0], [1], [2]], [1, 3, 5])).model()
    expect(model.predict([[10]])).equals([21.0])
"""
SOLUTION = """
from sklearn import linear_model, neighbors, pipeline, preprocessing

def fit_line(X, y):
    return linear_model.LinearRegression().fit(X, y)

def fit_pipeline(X, y):
    return pipeline.make_pipeline(preprocessing.StandardScaler(), neighbors.KNeighborsClassifier(1)).fit(X, y)
"""


def test_estimators_are_called_and_read(grader, tmp_path):
    folder = tmp_path / "reference/models"
    folder.mkdir(parents=True)
    (tmp_path / "course.yaml").write_text("name: C")
    for name, text in {"assignment.yaml": MANIFEST, "checks.py": CHECKS, "models.py": SOLUTION}.items():
        (folder / name).write_text(text)
    grader("build", "models", "--jobs", 1, cwd=tmp_path)  # which proves that the solution earns everything

    wrong = SOLUTION.replace("Regression().fit(X, y)", "Regression()").replace("return pipeline", "pipeline")
    (tmp_path / "models.py").write_text(wrong)
    report = " ".join(grader("grade", "models", "models.py", cwd=tmp_path).stdout.split())
    assert "LinearRegression has no `coef_`" in report
    assert "None" in report.partition("fit_pipeline (public)")[2]
    assert "grader error" not in report
