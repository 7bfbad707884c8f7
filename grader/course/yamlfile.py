"""Reading staff YAML into typed structs, with one-line errors that name the file, the key and the fix."""

import types
import typing
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from grader.errors import UsageError

T = TypeVar("T")
_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "`key: value` lines",
    "null": "nothing",
}


class Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Base of everything read from YAML: a misspelt key is an error, never a silent default."""


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"`{key.value}` appears twice; keep one"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load(path: Path, kind: type[T]) -> T:
    try:
        document = yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = (
            "; check the indentation (spaces only) and quotes there"
            if type(error) is not yaml.MarkedYAMLError
            else ""
        )
        raise UsageError(f"{path}, line {line}: {error.problem}{fix}") from None
    except yaml.YAMLError:
        raise UsageError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:  # an impossible date
        raise UsageError(f"{path}: {error}") from None
    if document is None:
        document = [] if typing.get_origin(kind) is list else {}
    try:
        return msgspec.convert(document, kind, strict=False)
    except msgspec.ValidationError:
        raise UsageError(f"{path}: {_fault(document, kind, ())}") from None


def _fault(value: Any, kind: Any, keys: tuple[str, ...]) -> str | None:
    """Find the innermost bad value. msgspec's own message leaves out the keys of mappings."""
    try:
        msgspec.convert(value, kind, strict=False)
        return None
    except msgspec.ValidationError as error:
        message = str(error)
    if typing.get_origin(kind) in (typing.Union, types.UnionType, typing.Annotated):
        kind = typing.get_args(kind)[0]
    place = f"at `{'.'.join(keys)}`: " if keys else ""
    children: list[tuple[Any, Any, Any]] = []
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
        for key in value:
            if key not in fields:
                return f"{place}unknown key `{key}`; {suggestion(str(key), list(fields))}"
        children = [(key, item, fields[key]) for key, item in value.items()]
    elif isinstance(value, dict) and typing.get_origin(kind) is dict:
        children = [(key, item, typing.get_args(kind)[1]) for key, item in value.items()]
    elif isinstance(value, list) and typing.get_origin(kind) in (list, tuple):
        children = [(place + 1, item, typing.get_args(kind)[0]) for place, item in enumerate(value)]
    for key, item, item_kind in children:
        if fault := _fault(item, item_kind, (*keys, str(key))):
            return fault
    return place + _in_words(message, value, kind)


def _in_words(message: str, value: Any, kind: Any) -> str:
    if typing.get_origin(kind) is typing.Literal:
        return f"{value!r} is not allowed; {suggestion(str(value), list(map(str, typing.get_args(kind))))}"
    if message.startswith("Object missing required field"):
        return f"add the key {message.split()[4]}"
    if message.startswith("Expected `") and ", got" in message and " - at " not in message:
        wanted = [_TYPE_WORDS.get(name, f"a {name}") for name in message.split("`")[1].split(" | ")]
        return f"found {'nothing' if value is None else repr(value)[:60]}; write {' or '.join(wanted)}"
    return message


def suggestion(word: str, choices: list[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word.lower(), choices, n=1)
    return f"did you mean `{close[0]}`?" if close else f"use one of: {', '.join(choices)}"
