"""The marks around the lines that students write. Whatever is doubtful stops the build, so that nothing leaks."""

import difflib
import io
import re
import tokenize
from collections.abc import Sequence

from grader.errors import UsageError

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
TO_DO = "raise NotImplementedError"


def find_gaps(source: str, file: object) -> list[range]:
    """The line numbers of each gap, its two marks included. `file` is for messages."""
    gaps, opened = [], None
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type != tokenize.COMMENT or not looks_like_a_mark(token.string):
            continue
        line, due = token.start[0], END if opened else BEGIN
        if token.line.strip() != due:
            raise UsageError(
                f"{file}, line {line}: `{token.string.strip()}` looks like a mark, and only `{due}`, on a line of "
                "its own, can come here. If it is an ordinary comment, reword it"
            )
        if opened:
            gaps.append(range(opened, line + 1))
        opened = None if opened else line
    if opened:
        raise UsageError(f"{file}, line {opened}: `{BEGIN}` is never closed; add `{END}`")
    return gaps


def without_gaps(source: str, gaps: Sequence[range], lines: range) -> str:
    """These lines of the source, with a `raise` in place of each gap."""
    text, kept = source.split("\n"), []
    for line in lines:
        gap = next((gap for gap in gaps if line in gap), None)
        if gap is None:
            kept.append(text[line - 1])
        elif line == gap.start:
            code = [text[each - 1] for each in gap if text[each - 1].strip()[:1] not in ("", "#")]
            first = code[0] if code else text[line - 1]
            kept.append(f"{first[: len(first) - len(first.lstrip())]}{TO_DO}  # your code goes here")
    return "\n".join(kept)


def looks_like_a_mark(comment: str) -> bool:
    letters = re.sub(r"[^A-Z]", "", comment.upper())
    if re.match(r"[#\W]*(BEGIN|END|SOLUTION)\b", comment) or re.match(r"(BEGIN|START|END)(OF)?SOL", letters):
        return True
    return bool(difflib.get_close_matches(letters, ["BEGINSOLUTION", "ENDSOLUTION"], cutoff=0.75))
