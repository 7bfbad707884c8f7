"""A cell's IPython syntax as plain Python, line for line."""

import re

from IPython.core.inputtransformer2 import TransformerManager

_TIMED_LINE = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_BLANK_LINES = re.compile(r"([ \t]*\n)*")
_IPYTHON_CALL = re.compile(
    r"get_ipython\(\)\.(system|getoutput|run_line_magic|run_cell_magic|show_usage)\(.*"
)


class _LineKeepingTransformer(TransformerManager):
    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        changed, new = super().do_one_token_transform(lines)  # type: ignore[no-untyped-call]
        if lost := len(lines) - len(new):  # a magic that was continued with a backslash
            after = next(n for n, (old, line) in enumerate(zip(lines, new, strict=False), 1) if old != line)
            new[after:after] = ["\n"] * lost
        return changed, new


def without_magics(cell: str) -> str:
    body = _BLANK_LINES.sub("", cell, count=1)  # which IPython would drop
    try:
        python = _LineKeepingTransformer().transform_cell(_TIMED_LINE.sub(r"\1", body))  # type: ignore[no-untyped-call]
    except Exception:  # IPython too treats any failure here as the cell's syntax error
        return cell
    return cell.removesuffix(body) + _IPYTHON_CALL.sub("None", python)
