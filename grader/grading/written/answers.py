"""Written answers: reading answers.yaml as students type it, and marking it."""

import re
from fractions import Fraction

import yaml

from grader.course.manifest import Ask

MAX_BYTES = 32 << 10
COLLABORATORS = "collaborators"

_BOOLEANS = {
    **dict.fromkeys(("yes", "true", "y", "t"), True),
    **dict.fromkeys(("no", "false", "n", "f"), False),
}
_DECIMAL = r"[+-]?(?:\d{1,20}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:e[+-]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(%)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_KEY = re.compile(r"""^[ \t]*["']?(\w[\w -]{0,80}?)["']?[ \t]*[:=]""", re.MULTILINE)

Answer = Fraction | bool | str


class Unreadable(Exception):
    """The message completes "Your answer ..."."""


class AnswerSheet:
    """Each entry is parsed alone, so that one mistyped line costs only its own answer."""

    def __init__(self, data: bytes) -> None:
        self._entries: dict[str, list[str]] = {}
        self.problem = f"is larger than {MAX_BYTES >> 10} KB" if len(data) > MAX_BYTES else ""
        try:
            reader = yaml.reader.Reader(b"" if self.problem else data)  # decodes by YAML's own rules
            reader.update(len(data) + 1)
        except yaml.YAMLError:
            self.problem = "is not UTF-8 text; save it as UTF-8"
            return
        lines = reader.buffer.strip("\ufeff\0").replace("\t", " ").replace("\xa0", " ").splitlines()
        text = "\n".join(line for line in lines if not line.startswith("```"))
        _, *pieces = _KEY.split(text)
        for key, rest in zip(pieces[::2], pieces[1::2], strict=True):
            self._entries.setdefault(re.sub(r"[ -]", "_", key.lower()), []).append(rest)

    def answer(self, key: str, ask: Ask) -> Answer | None:
        """None if it is left blank."""
        answers = {_read(text, ask) for rest in self._entries.get(key.lower(), []) for text in _texts(rest)}
        if len(answers) > 1:
            raise Unreadable("is given more than once, with different values; keep one")
        return next(iter(answers), None)

    def collaborators(self) -> list[str]:
        try:
            texts = [text for rest in self._entries.get(COLLABORATORS, []) for text in _texts(rest)]
        except Unreadable:
            texts = [rest.strip() for rest in self._entries[COLLABORATORS]]
        return [text[:200] for text in texts if text.lower() not in ("none", "n/a", "nobody")][:20]


def is_right(answer: Answer, solution: Answer, ask: Ask) -> bool:
    if isinstance(answer, Fraction) and isinstance(solution, Fraction):
        return abs(answer - solution) <= Fraction(str(ask.tolerance))
    return answer == solution


def form_of(ask: Ask) -> str:
    forms = {"number": "a number", "boolean": "yes or no", "choice": f"one of: {', '.join(ask.choices)}"}
    return forms[ask.kind]


def _texts(rest: str) -> list[str]:
    try:
        value = next(yaml.load_all(f"key: {rest}", yaml.BaseLoader))["key"]
    except (yaml.YAMLError, RecursionError):
        raise Unreadable("cannot be read; write it as `name: answer` on one line") from None
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise Unreadable("should be a single value")
    return [text for item in values if (text := item.strip().strip("“”‘’"))]


def _without_article(words: str) -> str:
    return words.removeprefix("the ")


def _read(text: str, ask: Ask) -> Answer:
    word = text.casefold().replace("−", "-").replace("–", "-")
    if ask.kind == "boolean" and word.rstrip(".") in _BOOLEANS:
        return _BOOLEANS[word.rstrip(".")]
    if ask.kind == "choice":
        for choice in ask.choices:
            if _without_article(choice.casefold()) in map(_without_article, (word, word.strip("()."))):
                return choice
    if ask.kind == "number" and (number := _NUMBER.fullmatch(word)):
        if _THOUSANDS.fullmatch(word):
            raise Unreadable(
                f"{text!r} could mean two things; write {word.replace(',', '.')} or {word.replace(',', '')}"
            )
        top, bottom = (Fraction((part or "1").replace(",", ".")) for part in number.group(1, 2))
        if bottom:
            return top / bottom / (100 if number[3] else 1)
    raise Unreadable(f"{text[:60]!r} should be {form_of(ask)}")
