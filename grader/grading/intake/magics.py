"""A cell's IPython syntax as plain Python, line for line.

IPython has a transformer for this, but it would add 15 packages to a kit, and it renumbers lines.
"""

import re

_ASSIGNING = r"([ \t]*(?:\w[\w., \t]*=[ \t]*)?)"
_TIMED = re.compile(_ASSIGNING + r"%time[ \t]+")
_MAGIC = re.compile(
    _ASSIGNING
    + r"(?:[%!?]|[\w.*]+\?\??[ \t]*$|get_ipython\(\)\.(?:system|getoutput|run_\w+_magic)\(.*\)[ \t]*$)"
    r"(?:\\\n|.)*",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^(>>>|\.\.\.|In \[\d+\]:| *\.\.\.:)( |$)", re.MULTILINE)
_TOKEN = re.compile(
    r"""("{3}|'{3})(?:\\.|[^\\])*?(?:\1|\\?\Z)|(["'])(?:\\.|[^\\\n])*?(?:\2|$)|#[^\n]*|\\\n|[][(){}\n]""",
    re.DOTALL | re.MULTILINE,
)


def without_magics(cell: str) -> str:
    """`cell` ends in a newline."""
    first_line = re.sub(r"\A\s*\n", "", cell).partition("\n")[0]
    if indent := first_line.removesuffix(first_line.lstrip(" \t")):
        cell = re.sub(f"(?m)^{indent}", "", cell)
    if first_line.lstrip().startswith((">>> ", "In [")):
        cell = _PROMPT.sub("", cell)
    python, start = [], 0
    while start < len(cell):
        if magic := _MAGIC.match(cell, start):
            timed = _TIMED.match(cell, start)
            python.append(magic[1] if timed else magic[1] + "None" + "\n" * magic[0].count("\n"))
            start = (timed or magic).end()
        end = _end_of_statement(cell, start)
        python.append(cell[start:end])
        start = end
    return "".join(python)


def _end_of_statement(cell: str, start: int) -> int:
    """A line inside a string or brackets is never a magic."""
    depth = 0
    for token in _TOKEN.finditer(cell, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif token[0] == "\n" and depth <= 0:
            return token.end()
    return len(cell)
