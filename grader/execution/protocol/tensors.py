"""PyTorch's tensors as plain data. Only the side that runs code imports torch."""

import sys
from typing import Any

import numpy as np

_TYPES = {
    *("bool", "uint8", "int8", "int16", "int32", "int64"),
    *("bfloat16", "float16", "float32", "float64", "complex64", "complex128"),
}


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
        return self._type_name or self.dtype.name


def holds(item: Any) -> bool:
    if isinstance(item, Tensor):
        return True
    torch: Any = sys.modules.get("torch")
    if not hasattr(torch, "Tensor") or not isinstance(item, torch.Tensor):
        return False
    return item.layout == torch.strided and not (item.is_meta or item.is_nested) and _name(item) in _TYPES


def pack(item: Any) -> list[Any]:
    if isinstance(item, Tensor):
        return [np.asarray(item), item.type_name, item.requires_grad]
    name = _name(item)
    return [(item.float() if name == "bfloat16" else item).numpy(force=True), name, item.requires_grad]


def unpack(values: Any, type_name: str, requires_grad: bool) -> Tensor:
    if type(values) is not np.ndarray or values.dtype.name != type_name.replace("bfloat16", "float32"):
        raise TypeError("not a tensor")
    return Tensor(values, type_name, requires_grad is True)


def to_torch(tensor: Tensor) -> Any:
    import torch

    native = torch.from_numpy(np.array(tensor)).to(getattr(torch, tensor.type_name))
    return native.requires_grad_(tensor.requires_grad)


def _name(tensor: Any) -> str:
    return str(tensor.dtype).removeprefix("torch.")
