"""A small character model built from your code. Not graded.

python char_model.py            learns from the reference manual that comes with Python
python char_model.py book.txt   learns from any text
"""

import sys
from pathlib import Path
from pydoc_data.topics import topics

import torch
from torch import nn
from transformer.layers import Block, LayerNorm
from transformer.training import sample, train

WIDTH, HEADS, DEPTH = 64, 4, 2
BATCH, CONTEXT = 16, 48
RATES, STEPS = [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.2, 0.05], 250
"""It takes STEPS steps at each rate."""


def manual() -> str:
    return " ".join(" ".join(topics.values()).split())


def learn(text: str) -> tuple[nn.Module, list[str], list[float]]:
    """The model, its alphabet and the loss at each step."""
    alphabet = sorted(set(text))
    numbers = {character: token for token, character in enumerate(alphabet)}
    windows = torch.tensor([numbers[character] for character in text]).unfold(0, CONTEXT, 1)
    model = nn.Sequential(
        nn.Embedding(len(alphabet), WIDTH),
        *(Block(WIDTH, HEADS) for _ in range(DEPTH)),
        LayerNorm(WIDTH),
        nn.Linear(WIDTH, len(alphabet)),
    )
    losses: list[float] = []
    for rate in RATES:
        batches = [windows[torch.randint(len(windows), (BATCH,))] for _ in range(STEPS)]
        losses += train(model, batches, rate)
        print(f"step {len(losses)}: loss {sum(losses[-50:]) / 50:.2f}")
    return model, alphabet, losses


@torch.no_grad()
def write(model: nn.Module, alphabet: list[str], start: str, length: int) -> str:
    tokens = [alphabet.index(character) for character in start]
    for _ in range(length):
        logits = model(torch.tensor([tokens[1 - CONTEXT :]]))[0, -1]
        tokens.append(int(sample(logits, 0.7, 10)))
    return "".join(alphabet[token] for token in tokens)


if __name__ == "__main__":
    torch.manual_seed(0)
    text = Path(sys.argv[1]).read_text("utf-8") if sys.argv[1:] else manual()
    model, alphabet, _ = learn(text)
    print(write(model, alphabet, text[:4], 400))
