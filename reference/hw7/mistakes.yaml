softmax-without-shift:
  question: softmax
  says: "`exp` overflows on large entries. Subtract each row's largest entry first; the result stays the same."
  edits:
    - old: "(x - x.amax(dim, keepdim=True)).exp()"
      new: "x.exp()"

softmax-shifts-by-overall-maximum:
  question: softmax
  says: "You subtract the largest entry of the whole tensor, so a row far below it becomes 0/0. Use each row's own."
  edits:
    - old: "x.amax(dim, keepdim=True)"
      new: "x.max()"

softmax-ignores-dim:
  question: softmax
  says: "You always work along the last axis. Use `dim`."
  edits:
    - old: "x.amax(dim,"
      new: "x.amax(-1,"
    - old: "powers.sum(dim,"
      new: "powers.sum(-1,"

softmax-in-place:
  question: softmax
  edits:
    - old: "powers = (x - x.amax(dim, keepdim=True)).exp()"
      new: "x -= x.detach().amax(dim, keepdim=True)\n    powers = x.exp()"

softmax-sum-detached:
  question: softmax
  edits:
    - old: "powers.sum(dim, keepdim=True)"
      new: "powers.sum(dim, keepdim=True).detach()"

softmax-of-torch:
  question: softmax
  edits:
    - old: "powers / powers.sum(dim, keepdim=True)"
      new: "x.softmax(dim)"

scores-not-scaled:
  question: attention
  says: "The scores are not divided by the square root of d."
  edits:
    - old: " / math.sqrt(q.shape[-1])"
      new: ""

scores-scaled-by-d:
  question: attention
  says: "You divide the scores by d. Divide by its square root."
  edits:
    - old: "math.sqrt(q.shape[-1])"
      new: "q.shape[-1]"

scores-scaled-by-value-width:
  question: attention
  says: "You scale by the width of v. d is the width of q and k."
  edits:
    - old: "math.sqrt(q.shape[-1])"
      new: "math.sqrt(v.shape[-1])"

softmax-over-queries:
  question: attention
  says: "Your softmax runs over the queries. It should run over the keys, the last axis of the scores."
  edits:
    - old: "softmax(scores, -1)"
      new: "softmax(scores, -2)"

mask-inverted:
  question: attention
  says: "You hide the places where the mask is true. Those are where a query may look."
  edits:
    - old: "~mask"
      new: "mask"

masked-scores-zero:
  question: attention
  says: "A score of 0 still gets weight, as exp(0) is 1. Use -inf."
  edits:
    - old: "~mask, -math.inf"
      new: "~mask, 0"

keys-detached:
  question: attention
  edits:
    - old: "k.transpose"
      new: "k.detach().transpose"

transposes-first-axes:
  question: attention
  edits:
    - old: "k.transpose(-2, -1)"
      new: "k.transpose(0, 1)"

rotates-clockwise:
  question: rotate
  says: "You turn clockwise. Swap the signs of the two sines."
  edits:
    - old: "unsqueeze(1) * speeds"
      new: "unsqueeze(1) * -speeds"

positions-from-one:
  question: rotate
  says: "Your positions count from 1. The first row is at position 0, and does not turn."
  edits:
    - old: "torch.arange(length)"
      new: "torch.arange(1, length + 1)"

rotates-halves:
  question: rotate
  says: "You pair each column of the first half with one of the second. Here a pair is two neighbours."
  edits:
    - old: "x[..., 0::2], x[..., 1::2]"
      new: "x.chunk(2, -1)"
    - old: "torch.stack(turned, -1).flatten(-2)"
      new: "torch.cat(turned, -1)"

pairs-not-interleaved:
  question: rotate
  says: "Your result lists every pair's first entry, then every second one. Each pair stays in its own two columns."
  edits:
    - old: "torch.stack(turned, -1).flatten(-2)"
      new: "torch.cat(turned, -1)"

exponent-halved:
  question: rotate
  says: "Your exponent is -i/d. It should be -2i/d."
  edits:
    - old: "dtype=x.dtype) / d)"
      new: "dtype=x.dtype) / 2 / d)"

rotates-in-float32:
  question: rotate
  edits:
    - old: ".flatten(-2)"
      new: ".flatten(-2).float()"

loss-not-shifted:
  question: loss
  says: "You judge each position on its own token. It should predict the next one."
  edits:
    - old: "logits[:, :-1], tokens[:, 1:]"
      new: "logits, tokens"

loss-shifted-backwards:
  question: loss
  says: "You judge each position on the token before it. It should predict the next one."
  edits:
    - old: "logits[:, :-1], tokens[:, 1:]"
      new: "logits[:, 1:], tokens[:, :-1]"

loss-summed-over-batch:
  question: loss
  edits:
    - old: ".mean()"
      new: ".mean(1).sum()"

loss-as-float:
  question: loss
  edits:
    - old: ".mean()"
      new: ".mean().item()"

variance-of-a-sample:
  question: layer_norm
  says: "Your variance is divided by width - 1, as torch's `var` and `std` do by default. Pass correction=0."
  edits:
    - old: "centred.square().mean(-1, keepdim=True)"
      new: "x.var(-1, keepdim=True)"

eps-outside-root:
  question: layer_norm
  says: "You add `eps` after taking the root. It goes inside."
  edits:
    - old: "(variance + self.eps).sqrt()"
      new: "(variance.sqrt() + self.eps)"

eps-fixed:
  question: layer_norm
  edits:
    - old: "variance + self.eps"
      new: "variance + 1e-5"

bias-forgotten:
  question: layer_norm
  edits:
    - old: " + self.bias"
      new: ""

looks-ahead:
  question: self_attention
  says: "Your positions see later ones. Pass a mask that is true on and below the diagonal."
  edits:
    - old: "rotate(k), v, earlier)"
      new: "rotate(k), v)"

values-rotated:
  question: self_attention
  says: "You rotate v too. Only q and k are rotated."
  edits:
    - old: "rotate(k), v,"
      new: "rotate(k), rotate(v),"

not-rotated:
  question: self_attention
  says: "q and k are not rotated."
  edits:
    - old: "rotate(q), rotate(k)"
      new: "q, k"

heads-by-reshape-alone:
  question: self_attention
  says: "Reshaping straight to (B, heads, T, d) mixes up positions and heads. Reshape to (B, T, heads, d), then swap axes."
  edits:
    - old: "part.reshape(batch, length, self.heads, -1).transpose(1, 2)"
      new: "part.reshape(batch, self.heads, length, -1)"

heads-joined-without-swap:
  question: self_attention
  says: "Swap the axes of heads and positions back before you join the heads."
  edits:
    - old: "mixed.transpose(1, 2).reshape"
      new: "mixed.reshape"

tanh-gelu:
  question: block
  says: "You use the tanh approximation of GELU. Use the exact one."
  edits:
    - old: "self.norm2(h)))"
      new: "self.norm2(h)), approximate=\"tanh\")"

second-residual-from-x:
  question: block
  says: "The second half is added to x. It should be added to h, the result of the first half."
  edits:
    - old: "return h + "
      new: "return x + "

norm1-used-twice:
  question: block
  says: "You use `norm1` in both halves."
  edits:
    - old: "self.norm2(h)"
      new: "self.norm1(h)"

temperature-multiplies:
  question: sample
  edits:
    - old: "best / temperature"
      new: "best * temperature"

top-k-place-returned:
  question: sample
  edits:
    - old: "int(tokens[torch.multinomial(softmax(best / temperature, 0), 1)])"
      new: "int(torch.multinomial(softmax(best / temperature, 0), 1))"

top-k-not-capped:
  question: sample
  edits:
    - old: "min(top_k, len(logits))"
      new: "top_k"

softmax-twice:
  question: sample
  edits:
    - old: "softmax(best / temperature, 0)"
      new: "softmax(softmax(best / temperature, 0), 0)"

gradients-not-cleared:
  question: train
  says: "Each step still holds the gradients of the steps before it. Clear them."
  edits:
    - old: "        model.zero_grad()\n"
      new: ""

climbs:
  question: train
  says: "You step up the gradient. Subtract it."
  edits:
    - old: "parameter -= "
      new: "parameter += "

loss-after-step:
  question: train
  says: "You report the loss after each step. Report the one before it."
  edits:
    - old: "losses.append(loss.item())"
      new: "losses.append(next_token_loss(model(tokens), tokens).item())"
