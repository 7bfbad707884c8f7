import math

import torch
from torch import nn
from transformer import functional


class LayerNorm(nn.Module):
    def __init__(self, width, eps=1e-5):
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.ones(width)), nn.Parameter(torch.zeros(width))
        self.epsilon = eps

    def forward(self, x):
        variance, mean = torch.var_mean(x, -1, correction=0, keepdim=True)
        return torch.addcmul(self.bias, (x - mean) * torch.rsqrt(variance + self.epsilon), self.weight)


class CausalSelfAttention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.shape = (3, heads, width // heads)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.register_buffer("causal", torch.ones(256, 256).tril().bool())

    def forward(self, x):
        q, k, v = torch.einsum("btphd->pbhtd", self.qkv(x).unflatten(-1, self.shape))
        mask = self.causal[: x.size(1), : x.size(1)]
        heads = functional.attention(functional.rotate(q), functional.rotate(k), v, mask=mask)
        return self.out(torch.einsum("bhtd->bthd", heads).flatten(2))


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.norm1, self.norm2 = LayerNorm(width), LayerNorm(width)
        self.attention = CausalSelfAttention(width, heads)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)

    def forward(self, x):
        x = self.attention(self.norm1(x)) + x
        wide = self.up(self.norm2(x))
        return self.down(wide * (1 + torch.erf(wide / math.sqrt(2))) / 2) + x
