"""The answers.yaml that students receive. It is plain ASCII, so that no editor's encoding can damage it."""

import json
import re
import textwrap
import unicodedata

from msgspec.structs import replace

from grader.course.manifest import Ask
from grader.errors import UsageError
from grader.grading.written.answers import COLLABORATORS, form_of

_SPELLINGS = {
    **dict.fromkeys("−–‐‑—", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("×·⋅", "*"),
    **dict.fromkeys("÷⁄", "/"),
    **{"≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "±": "+/-", "→": "->", "←": "<-", "‖": "||", "∣": "|"},
    **{"√": " sqrt ", "∞": " infinity ", "∈": " in ", "∑": " sum ", "∏": " product ", "°": " degrees "},
    **{"∇": " grad ", "∂": "d", "λ": "lambda", "Λ": "Lambda", "ß": "ss"},
}
_MARKS = {"<super>": "^", "<sub>": "_"}


def answer_sheet(asks: dict[str, Ask]) -> str:
    blocks = ["# Write each answer after its colon. A number may be a decimal, a fraction or a percentage."]
    for name, ask in asks.items():
        if not name.isascii():
            raise UsageError(f"the ask `{name}` needs a name in ASCII letters, as students type beside it")
        form = form_of(replace(ask, choices=list(map(_typable, ask.choices))))
        prompt = f"{_in_ascii(ask.prompt) or 'See the handout.'} ({form})"
        blocks.append(f"{textwrap.fill(prompt, 100, initial_indent='# ', subsequent_indent='# ')}\n{name}:")
    blocks.append(f"# Everyone you discussed this homework with, or none.\n{COLLABORATORS}:")
    return "\n\n".join(blocks) + "\n"


def _typable(choice: str) -> str:
    """With YAML's escapes, so that a copy of it is read as the choice."""
    if choice.isascii():
        return choice
    escaped = json.dumps(choice, ensure_ascii=False).encode("ascii", "backslashreplace").decode()
    return f"{escaped} for {spelt}" if (spelt := _in_ascii(choice)) else escaped


def _in_ascii(text: str) -> str | None:
    """Mathematics as it would be typed: "θ²" is "theta^2". None for a script that has no such spelling."""
    pieces, last = [], None
    for character in text:
        mark = _MARKS.get(unicodedata.decomposition(character).partition(" ")[0])
        if mark and mark != last:
            pieces.append(mark)
        elif character.isnumeric() and "<fraction>" in unicodedata.decomposition(character):
            pieces.append(" ")  # 1½ is not 11/2
        last = mark
        whole = character if character in _SPELLINGS else unicodedata.normalize("NFKD", character)
        pieces += map(_spelling, whole)
    spelt = " ".join("".join(pieces).split())
    return spelt if spelt.isascii() else None


def _spelling(character: str) -> str:
    name = unicodedata.name(character, "")
    if character.isascii() or character in _SPELLINGS:
        return _SPELLINGS.get(character, character)
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        return greek[2].lower() if greek[1] == "SMALL" else greek[2].capitalize()
    if character == "\N{COMBINING LONG SOLIDUS OVERLAY}":
        return "(negated)"
    if unicodedata.category(character)[0] in "MCZ":
        return " " if character.isspace() else ""
    return character if character.isalpha() else f"[{name.lower()}]"
