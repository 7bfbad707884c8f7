import torch
from transformer.functional import next_token_loss


def sample(logits, temperature, top_k):
    """The largest logit after Gumbel noise is added."""
    threshold = logits.sort(descending=True).values[:top_k][-1]
    noisy = logits / temperature - torch.empty_like(logits).exponential_().log()
    return noisy.masked_fill(logits < threshold, -torch.inf).argmax()


def train(model, batches, rate):
    parameters, losses = list(model.parameters()), []
    for tokens in batches:
        loss = next_token_loss(model(tokens), tokens)
        for parameter, slope in zip(parameters, torch.autograd.grad(loss, parameters), strict=True):
            parameter.data.add_(slope, alpha=-rate)
        losses.append(float(loss.detach()))
    return losses
