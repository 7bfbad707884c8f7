- file: transformer/training.py
  old: "return int(tokens[torch.multinomial(softmax(best / temperature, 0), 1)])"
  new: "return int(tokens[torch.multinomial(softmax(best / temperature, -1), 1)])"
  reason: A vector's first axis is its last.
