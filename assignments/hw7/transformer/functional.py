"""The parts of a Transformer that have no parameters."""

import torch
from torch import Tensor


def softmax(x: Tensor, dim: int) -> Tensor:
    """exp(x) divided by its sum along the axis `dim`."""
    raise NotImplementedError


def attention(q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None=None) -> Tensor:
    """softmax(q k^T / sqrt(d)) v, for q (..., S, d), k (..., T, d) and v (..., T, e).

    `mask` broadcasts to (..., S, T), and is true where a query may look.
    """
    raise NotImplementedError


def rotate(x: Tensor) -> Tensor:
    """Of x (..., T, d), turns the pair (x[2i], x[2i+1]) at position t anticlockwise by t * 10000^(-2i/d)."""
    raise NotImplementedError


def next_token_loss(logits: Tensor, tokens: Tensor) -> Tensor:
    """The mean cross-entropy of position t's logits for token t + 1. Shapes: (B, T, V) and (B, T)."""
    raise NotImplementedError
