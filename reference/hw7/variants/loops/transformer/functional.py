"""One position at a time, with Python's own loops."""

import math

import torch


def softmax(x, dim):
    slices = x.unbind(dim)
    top = slices[0].detach()
    for piece in slices:
        top = torch.maximum(top, piece.detach())
    powers = [torch.exp(piece - top) for piece in slices]
    total = sum(powers)
    return torch.stack([power / total for power in powers], dim)


def attention(queries, keys, values, mask=None):
    if mask is not None:
        mask = mask.expand(*queries.shape[:-1], keys.shape[-2])
    rows = []
    for s in range(queries.shape[-2]):
        scores = (queries[..., s : s + 1, :] * keys).sum(-1) / math.sqrt(keys.shape[-1])
        if mask is not None:
            scores[~mask[..., s, :]] = float("-inf")
        rows.append((softmax(scores, -1)[..., None] * values).sum(-2))
    return torch.stack(rows, -2)


def rotate(x):
    length, d = x.shape[-2], x.shape[-1]
    turns = torch.zeros(length, d, d, dtype=x.dtype)
    for t in range(length):
        for i in range(0, d, 2):
            angle = t / 10000 ** (i / d)
            cos, sin = math.cos(angle), math.sin(angle)
            turns[t, i : i + 2, i : i + 2] = torch.tensor([[cos, -sin], [sin, cos]])
    return (turns @ x[..., None])[..., 0]


def next_token_loss(logits, tokens):
    total, count = 0, 0
    for row, sequence in zip(logits, tokens.tolist(), strict=True):
        for t in range(len(sequence) - 1):
            total = total - torch.log(softmax(row[t], 0)[sequence[t + 1]])
            count += 1
    return total / count
