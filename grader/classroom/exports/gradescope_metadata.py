"""Reading submission_metadata.yml. It is Ruby's YAML, and it repeats every result of every attempt."""

import re
from base64 import b64decode
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any

import msgspec
import yaml

from grader.classroom.exports.tree import ExportNode
from grader.errors import UsageError
from grader.grading.intake.limits import Refusal

METADATA = "submission_metadata.yml"
_DOCUMENT_END = re.compile(rb"^\.\.\.[ \t]*(?=\r?$)", re.MULTILINE)
_BULKY = {":results", ":history"}


class ListedSubmitter(msgspec.Struct, rename=":{}".format):
    name: str | None = None
    sid: str | None = None
    email: str | None = None


class UploadMetadata(msgspec.Struct, rename=":{}".format):
    submitters: list[ListedSubmitter] | None = None
    created_at: datetime | None = None


def read_metadata(node: ExportNode) -> dict[str, UploadMetadata]:
    try:
        events = yaml.parse(_WithoutDocumentEnds(node), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        reader = _EventReader(events)
        documents = [reader.value(next(events)) for e in events if isinstance(e, yaml.DocumentStartEvent)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"{METADATA}, line {line}: {error.problem}; export it again") from None
    except (yaml.YAMLError, Refusal, ValueError, RecursionError) as error:
        raise UsageError(f"{METADATA} cannot be read: {str(error).splitlines()[0]}") from None
    try:
        parts = msgspec.convert([part or {} for part in documents], list[dict[str, dict[str, Any]]])
    except msgspec.ValidationError:
        raise UsageError(f"{METADATA} is not a list of submissions; export it again") from None
    return {key: _details(key, entry) for part in parts for key, entry in part.items()}


def _details(key: str, entry: dict[str, Any]) -> UploadMetadata:
    try:
        moment = yaml.safe_load(str(entry.get(":created_at") or ""))
        if isinstance(moment, datetime) and not moment.tzinfo:
            moment = moment.replace(tzinfo=timezone.utc)  # YAML's own rule
        return msgspec.convert(entry | {":created_at": moment}, UploadMetadata)
    except (yaml.YAMLError, ValueError, msgspec.ValidationError):
        raise UsageError(f"{METADATA}: cannot read the submitters or the time of {key}") from None


class _EventReader:
    """Builds values from parser events, so that results are never held, and an id such as 0123 stays text."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Any] = {}

    def value(self, event: Any) -> Any:
        value: Any
        if isinstance(event, yaml.AliasEvent):
            return self._anchors.get(str(event.anchor))
        if isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item) for item in self._until_end()]
        elif isinstance(event, yaml.MappingStartEvent):
            value = {}
            for key in map(str, map(self.value, self._until_end())):
                if key in _BULKY:
                    self._skip(next(self._events))
                else:
                    value[key] = self.value(next(self._events))
        elif event.tag and event.tag.endswith("binary"):
            value = b64decode(event.value).decode(errors="replace")
        else:
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _skip(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionStartEvent):
            for inner in self._until_end():
                self._skip(inner)

    def _until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event


class _WithoutDocumentEnds:
    """Ruby sometimes writes a bare `...` between two entries, which no parser accepts."""

    def __init__(self, node: ExportNode) -> None:
        self._chunks = (chunk for entry in node.entries() for chunk in entry.chunks())
        self._rest = b""

    def read(self, size: int = -1) -> bytes:
        for chunk in self._chunks:
            lines, newline, self._rest = (self._rest + chunk).rpartition(b"\n")
            if newline:
                return _DOCUMENT_END.sub(b"", lines + newline)
        last, self._rest = self._rest, b""
        return last
