"""Training a language model, and drawing text from it."""

import torch
from torch import Tensor, nn

from .functional import next_token_loss, softmax


def sample(logits: Tensor, temperature: float, top_k: int) -> int:
    """A token drawn from softmax(logits / temperature) over the `top_k` largest of the logits (V,)."""
    raise NotImplementedError


def train(model: nn.Module, batches: list[Tensor], rate: float) -> list[float]:
    """Takes one plain gradient step for each batch of tokens. Returns the loss before each step."""
    raise NotImplementedError
