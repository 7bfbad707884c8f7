import ast
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from grader.grading.intake.magics import without_magics

STATEMENTS = [
    *("%matplotlib inline", "!echo it's (", "files = !ls", "a, b = %who_ls", "len?", "np.sum??", "?len"),
    *("!pip install \\\n  numpy", "if x:\n    !ls\n    y = 1", "get_ipython().system('ls')", "", "# why?"),
    *("x %= 3", "x != 3", "x == y  # '(", "y = (7\n  % 2)", "y = 7 \\\n% 2", "s = 'it\\'s ('", 's = "#("'),
    *('t = """\n!kept\n%kept \\"""\n"""', "t = '''\nx = !kept'''", "f(a=1,\n  b=[2\n% 3])"),
]


@given(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=6), st.sampled_from(["", "  "]))
def test_a_cell_means_what_it_does_to_ipython_and_keeps_its_lines(statements, indent):
    cell = "".join(f"{indent}{line}\n" for line in "\n".join(["z = 0", *statements]).split("\n"))
    theirs = re.sub(r"get_ipython\(\).*", "None", TransformerManager().transform_cell(cell))
    ours = without_magics(cell)
    assert ast.dump(ast.parse(ours)) == ast.dump(ast.parse(theirs))
    assert ours.count("\n") == cell.count("\n")


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%time y = f(\n% 2)\n", "y = f(\n% 2)\n"),
        ("y = %time f()\n", "y = f()\n"),
        ("\n>>> if x:\n...     y\n", "\nif x:\n    y\n"),
        ('"""open\n!ls\n', '"""open\n!ls\n'),
    ],
)
def test_the_python_in_a_cell_is_kept(cell, python):
    assert without_magics(cell) == python
