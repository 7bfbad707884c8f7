"""PyTorch's tensors as plain data. Only the side that runs code imports torch."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

_TYPES = {
    *("bool", "uint8", "int8", "int16", "int32", "int64"),
    *("bfloat16", "float16", "float32", "float64", "complex64", "complex128"),
}
_NUMPY_NAMES = {np.dtype(name): name for name in _TYPES - {"bfloat16"}}  # `dtype.name` is slow


class Tensor(np.ndarray[Any, Any]):
    """A `torch.Tensor` as a check holds it: a NumPy array that reaches student code as a tensor."""

    requires_grad = False
    _type_name = ""

    def __new__(cls, values: Any, dtype: str | None = None, requires_grad: bool = False) -> "Tensor":
        tensor = np.asarray(values, "float32" if dtype == "bfloat16" else dtype).view(cls)
        if dtype == "bfloat16":  # NumPy has no such type
            tensor._type_name = dtype
        if tensor.type_name not in _TYPES:
            raise TypeError(f"a tensor cannot hold {tensor.type_name}")
        tensor.requires_grad = requires_grad
        return tensor

    @property
    def type_name(self) -> str:
        """As torch spells it: "float32"."""
        return self._type_name or _NUMPY_NAMES.get(self.dtype) or self.dtype.name


@dataclass(eq=False)
class Gradients:
    """A call's result, and the gradient that reached each input."""

    value: Any
    slopes: dict[int | str, Any]
    """By an argument's position or keyword, or a parameter's name. None where no gradient arrived."""
    argument_names: list[str]

    def __post_init__(self) -> None:
        if type(self.slopes) is not dict or type(self.argument_names) is not list:
            raise TypeError("not gradients")

    def name(self, key: int | str) -> str:
        if isinstance(key, int):
            return self.argument_names[key] if 0 <= key < len(self.argument_names) else f"argument {key + 1}"
        return key

    def __repr__(self) -> str:
        slopes = [f"gradient of {self.name(key)}: {slope!r}" for key, slope in self.slopes.items()]
        return "\n".join([f"result: {self.value!r}", *slopes])


def is_native(item: Any) -> bool:
    """Whether it is a `torch.Tensor`, without importing torch."""
    torch: Any = sys.modules.get("torch")
    return hasattr(torch, "Tensor") and isinstance(item, torch.Tensor)


def holds(item: Any) -> bool:
    if not is_native(item):
        return isinstance(item, Tensor)
    is_dense = item.layout == sys.modules["torch"].strided and not (item.is_meta or item.is_nested)
    return is_dense and _name(item) in _TYPES


def pack(item: Any) -> list[Any]:
    if isinstance(item, Tensor):
        return [np.asarray(item), item.type_name, item.requires_grad]
    name = _name(item)
    return [(item.float() if name == "bfloat16" else item).numpy(force=True), name, item.requires_grad]


def unpack(values: Any, type_name: str, requires_grad: bool) -> Tensor:
    if type(values) is not np.ndarray or _NUMPY_NAMES[values.dtype] != type_name.replace(
        "bfloat16", "float32"
    ):
        raise TypeError("not a tensor")
    return Tensor(values, type_name, requires_grad is True)


def to_torch(tensor: Tensor) -> Any:
    import torch

    native = torch.from_numpy(np.array(tensor))
    if tensor.type_name == "bfloat16":
        native = native.bfloat16()
    return native.requires_grad_() if tensor.requires_grad else native


def _name(tensor: Any) -> str:
    return str(tensor.dtype).removeprefix("torch.")
