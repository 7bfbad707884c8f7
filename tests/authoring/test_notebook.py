"""Making the student's notebook from the master."""

import nbformat
import pytest

from grader.authoring.build.notebook import student_notebook
from grader.course.assignment import Assignment
from grader.errors import UsageError

MANIFEST = """
title: T
notebook: work.py
questions:
  double: {file: work.py, inputs: {x: "st.integers()"}, points: 2}
  essay: {manual: {prompt: Say why., points: 1}}
"""
MASTER = """\
# %% tags=["given"]
# %matplotlib inline
ROWS = [1, 2]  # a given comment

# %%
def helper(x):  # SECRET
    return x + x

def double(x):
    '''Twice x.'''
    return helper(x)

# %% [markdown] tags=["staff"]
# SECRET

# %% [markdown]
# ### Your answer to `essay`
# SECRET

# %%
print("SECRET")

# %% [markdown]
# #### SECRET

# %% [markdown]
# ## The end
"""


@pytest.fixture
def publish(tmp_path):
    def run(master):
        (tmp_path / "assignment.yaml").write_text(MANIFEST)
        (tmp_path / "work.py").write_text(master)
        return student_notebook(Assignment("hw", tmp_path, tmp_path / "out", staff=True))

    return run


def test_students_get_text_stubs_and_check_cells_and_nothing_else(publish):
    content = publish(MASTER)
    notebook = nbformat.reads(content.decode(), 4)
    nbformat.validate(notebook)
    assert content == publish(MASTER)
    assert b"SECRET" not in content and b"helper" not in content
    assert [cell.source.partition("\n")[0][:26] for cell in notebook.cells[1:]] == [
        "%matplotlib inline",
        "def double(x):",
        'grader.check("double")',
        "### Your answer to `essay`",
        "# Your code goes here.",
        "*Double-click here, and wr",
        'grader.check("essay")',
        "## The end",
        "## Handing in",
        "grader.upload()",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["staff"]', '["stafff"]', "line 13: a cell may have only"),
        ('tags=["staff"]', 'tag=["staff"]', "line 13: a cell may have only"),
        ('tags=["staff"]', 'tags=["staff"', "line 13: a cell may have only"),
        ("# %%\ndef helper", '# %% tags=["given"]\ndef helper', "would publish the solution's `double`"),
        ("# %%\ndef helper", "def helper", "would publish the solution's `double`"),
        ("# %%\ndef helper", '# %% tags=["staff"]\ndef helper', "students need this statement"),
        ("[1, 2]", "helper(1)", "needs `helper`, which students do not get"),
        ("# ## The end", "# ## The end\n# <!-- BEGIN SOLUTION -->", "no mark can hide part of it"),
        ("Your answer to", "Your anwser to", "begin one text cell with the line"),
        ('# %% tags=["given"]\n', "", "begin every cell"),
    ],
)
def test_whatever_could_leak_stops_the_build(publish, old, new, words):
    with pytest.raises(UsageError, match=words):
        publish(MASTER.replace(old, new))
