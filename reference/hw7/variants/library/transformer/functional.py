"""As much of torch as each question allows."""

import torch
import torch.nn.functional as F


def softmax(x, dim):
    return F.normalize(torch.exp(x - torch.max(x, dim).values.unsqueeze(dim)), p=1, dim=dim)


def attention(q, k, v, mask=None):
    scores = torch.matmul(q, k.mT) / torch.sqrt(torch.tensor(q.shape[-1]))
    if mask is not None:
        scores = scores + torch.zeros(mask.shape).masked_fill(mask == 0, -1e9)
    return torch.matmul(scores.softmax(-1), v)


def rotate(x):
    d = x.shape[-1]
    speeds = torch.exp(torch.arange(0, d, 2) * -torch.log(torch.tensor(10000.0)) / d)
    angles = (torch.arange(x.shape[-2])[:, None] * speeds).repeat_interleave(2, -1)
    quarter_turn = torch.empty_like(x)
    quarter_turn[..., 0::2], quarter_turn[..., 1::2] = -x[..., 1::2], x[..., 0::2]
    return x * angles.cos() + quarter_turn * angles.sin()


def next_token_loss(logits, tokens):
    return F.cross_entropy(logits[:, :-1].transpose(1, 2), tokens[:, 1:])
