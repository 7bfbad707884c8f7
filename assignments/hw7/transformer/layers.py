"""The layers of a Transformer. Keep the constructors: the checks load weights by these names."""

import torch
from torch import Tensor, nn

from .functional import attention, rotate


class LayerNorm(nn.Module):
    def __init__(self, width: int, eps: float = 1e-5) -> None:
        super().__init__()
        self.eps = eps
        self.weight = nn.Parameter(torch.ones(width))
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(self, x: Tensor) -> Tensor:
        """Standardises x (..., width) over its last axis, then scales by `weight` and shifts by `bias`."""
        raise NotImplementedError


class CausalSelfAttention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        """Each position of x (B, T, width) attends, in each head, to itself and the positions before it."""
        batch, length, width = x.shape
        raise NotImplementedError  # your code goes here


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.norm1 = LayerNorm(width)
        self.attention = CausalSelfAttention(width, heads)
        self.norm2 = LayerNorm(width)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        """Attention and then a small network, each fed a normalised copy of x (B, T, width) and added to it."""
        raise NotImplementedError
