"""Correct functions and classes that stand in for a student's own. Their code never leaves the judge."""

from typing import Any


class Helper:
    def __init__(self, file: str, name: str, original: Any) -> None:
        self.file, self.name, self._original = file, name, original
        self._is_class = isinstance(original, type)
        self._methods = [each for each in dir(original) if not each.startswith("_")] if self._is_class else []
        self._objects: list[Any] = []

    def reference(self, key: int) -> list[Any]:
        """What the worker builds its stand-in from."""
        return ["class", key, self.name, self._methods] if self._is_class else ["callback", key, True]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._use_object(*args, **kwargs) if self._is_class else self._original(*args, **kwargs)

    def _use_object(self, index: int | None, method: str, /, *args: Any, **kwargs: Any) -> Any:
        if index is None:
            self._objects.append(self._original(*args, **kwargs))
            return len(self._objects) - 1
        if method not in self._methods:
            raise AttributeError(method)
        result = getattr(self._objects[index], method)(*args, **kwargs)
        return None if result is self._objects[index] else result
