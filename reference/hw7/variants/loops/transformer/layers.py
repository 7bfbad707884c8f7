import torch
from torch import nn

from . import attention, rotate


class LayerNorm(nn.Module):
    def __init__(self, width, eps=1e-5):
        super().__init__()
        self.width, self.eps = width, eps
        self.weight = nn.Parameter(torch.ones(width))
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(self, x):
        rows = []
        for row in x.reshape(-1, self.width):
            mean = row.sum() / self.width
            spread = (((row - mean) ** 2).sum() / self.width + self.eps) ** 0.5
            rows.append(self.weight * (row - mean) / spread + self.bias)
        return torch.stack(rows).view(x.shape)


class CausalSelfAttention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.width, self.size = width, width // heads
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)

    def forward(self, x):
        both, positions, heads = self.qkv(x), torch.arange(x.shape[1]), []
        for start in range(0, self.width, self.size):
            q, k, v = (both[:, :, start + part * self.width :][:, :, : self.size] for part in range(3))
            heads.append(attention(rotate(q), rotate(k), v, positions[:, None] >= positions))
        return self.out(torch.cat(heads, 2))


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.norm1 = LayerNorm(width)
        self.attention = CausalSelfAttention(width, heads)
        self.norm2 = LayerNorm(width)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)

    def forward(self, x):
        for half in ([self.norm1, self.attention], [self.norm2, self.up, nn.GELU(), self.down]):
            change = x
            for layer in half:
                change = layer(change)
            x = x + change
        return x
