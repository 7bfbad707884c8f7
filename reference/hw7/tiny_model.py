"""The model that the checks pass to `train`. It uses none of your code, and grading uses the staff's copy."""

import torch
from torch import Tensor, nn


class TinyModel(nn.Module):
    """Guesses the next token from the current one and the average of all so far."""

    def __init__(self, vocabulary: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, width)
        self.head = nn.Linear(width, vocabulary)

    def forward(self, tokens: Tensor) -> Tensor:
        """From tokens (B, T) to logits (B, T, vocabulary)."""
        x = self.embedding(tokens)
        counts = torch.arange(1, tokens.shape[1] + 1).unsqueeze(1)
        return self.head(torch.tanh(x + x.cumsum(1) / counts))
