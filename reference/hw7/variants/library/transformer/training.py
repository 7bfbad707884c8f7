import torch
from transformer.functional import next_token_loss


def sample(logits, temperature, top_k):
    tokens = torch.argsort(logits, descending=True)[:top_k]
    return tokens[torch.distributions.Categorical(logits=logits[tokens] / temperature).sample()].item()


def train(model, batches, rate):
    optimiser, losses = torch.optim.SGD(model.parameters(), lr=rate), []
    model.train()
    for tokens in batches:
        loss = next_token_loss(logits=model(tokens), tokens=tokens)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    return losses
