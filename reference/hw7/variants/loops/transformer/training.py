import math
import random

from . import next_token_loss


def sample(logits, temperature, top_k):
    scores = logits.tolist()
    tokens = sorted(range(len(scores)), key=lambda token: -scores[token])[:top_k]
    weights = [math.exp((scores[token] - scores[tokens[0]]) / temperature) for token in tokens]
    return random.choices(tokens, weights)[0]


def train(model, batches, rate):
    history = []
    for step in range(len(batches)):
        loss = next_token_loss(model(batches[step]), batches[step])
        history.append(loss.item())
        loss.backward()
        for parameter in model.parameters():
            parameter.data = parameter.data - rate * parameter.grad
            parameter.grad = None
    return history
