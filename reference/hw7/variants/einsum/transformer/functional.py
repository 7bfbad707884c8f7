"""Sums written with einsum, complex numbers for the rotation, and float32 angles."""

import torch


def softmax(x, dim):
    return torch.exp(x - torch.logsumexp(x, dim=dim, keepdim=True))


def attention(q, k, v, mask=None):
    scores = torch.einsum("...sd,...td->...st", q, k) * k.size(-1) ** -0.5
    if mask is not None:
        scores = torch.where(mask, scores, torch.finfo(scores.dtype).min)
    return torch.einsum("...st,...te->...se", softmax(scores, dim=-1), v)


def rotate(x):
    speeds = 1.0 / 10000 ** (torch.arange(0, x.size(-1), 2).float() / x.size(-1))
    angles = torch.outer(torch.arange(x.size(-2)).float(), speeds)
    points = torch.complex(x[..., ::2], x[..., 1::2])
    return torch.view_as_real(points * torch.polar(torch.ones_like(angles), angles)).reshape(x.shape)


def next_token_loss(logits, tokens):
    wanted = torch.nn.functional.one_hot(tokens[:, 1:], logits.size(-1)).to(logits.dtype)
    return -torch.einsum("btv,btv->bt", wanted, softmax(logits[:, :-1], 2).log()).mean()
