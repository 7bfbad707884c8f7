"""The parts of a Transformer that have no parameters."""

import math

import torch
from torch import Tensor


def softmax(x: Tensor, dim: int) -> Tensor:
    """exp(x) divided by its sum along the axis `dim`."""
    powers = (x - x.amax(dim, keepdim=True)).exp()
    return powers / powers.sum(dim, keepdim=True)


def attention(q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None = None) -> Tensor:
    """softmax(q k^T / sqrt(d)) v, for q (..., S, d), k (..., T, d) and v (..., T, e).

    `mask` broadcasts to (..., S, T), and is true where a query may look.
    """
    scores = q @ k.transpose(-2, -1) / math.sqrt(q.shape[-1])
    if mask is not None:
        scores = scores.masked_fill(~mask, -math.inf)
    return softmax(scores, -1) @ v


def rotate(x: Tensor) -> Tensor:
    """Of x (..., T, d), turns the pair (x[2i], x[2i+1]) at position t anticlockwise by t * 10000^(-2i/d)."""
    length, d = x.shape[-2:]
    speeds = 10000 ** (-torch.arange(0, d, 2, dtype=x.dtype) / d)
    angles = torch.arange(length).unsqueeze(1) * speeds
    first, second = x[..., 0::2], x[..., 1::2]
    turned = [first * angles.cos() - second * angles.sin(), first * angles.sin() + second * angles.cos()]
    return torch.stack(turned, -1).flatten(-2)


def next_token_loss(logits: Tensor, tokens: Tensor) -> Tensor:
    """The mean cross-entropy of position t's logits for token t + 1. Shapes: (B, T, V) and (B, T)."""
    guesses, targets = logits[:, :-1], tokens[:, 1:]
    chosen = guesses.gather(-1, targets.unsqueeze(-1)).squeeze(-1)
    return (guesses.logsumexp(-1) - chosen).mean()
