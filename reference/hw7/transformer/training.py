"""Training a language model, and drawing text from it."""

import torch
from torch import Tensor, nn

from .functional import next_token_loss, softmax


def sample(logits: Tensor, temperature: float, top_k: int) -> int:
    """A token drawn from softmax(logits / temperature) over the `top_k` largest of the logits (V,)."""
    best, tokens = logits.topk(min(top_k, len(logits)))
    return int(tokens[torch.multinomial(softmax(best / temperature, 0), 1)])


def train(model: nn.Module, batches: list[Tensor], rate: float) -> list[float]:
    """Takes one plain gradient step for each batch of tokens. Returns the loss before each step."""
    losses = []
    for tokens in batches:
        model.zero_grad()
        loss = next_token_loss(model(tokens), tokens)
        loss.backward()
        with torch.no_grad():
            for parameter in model.parameters():
                parameter -= rate * parameter.grad
        losses.append(loss.item())
    return losses
