title: Transformers in PyTorch
libraries: [torch]
support: [tiny_model.py, char_model.py]
limits: {call_seconds: 5, question_seconds: 20}
provided:
  transformer/layers.py: [attention, rotate, LayerNorm.__init__, CausalSelfAttention.__init__, Block.__init__]
  transformer/training.py: [next_token_loss, softmax]
questions:
  softmax:
    file: transformer/functional.py
    forbidden:
      functions:
        - torch.softmax
        - torch.log_softmax
        - torch._softmax
        - torch._log_softmax
        - torch.Tensor.softmax
        - torch.Tensor.log_softmax
        - torch.special.softmax
        - torch.special.log_softmax
        - torch.nn.functional.softmax
        - torch.nn.functional.log_softmax
        - torch.nn.functional.softmin
    parts:
      last_axis:
        inputs: several(softmax_rows())
        points: [1.5, 2]
        compare: within 1e-6
        title: softmax is right along the last axis.
        hint: Pass keepdim=True to a sum or a maximum, so that its result lines up with x.
      any_axis:
        inputs: several(softmax_axes() | softmax_singles())
        points: [0.5, 1]
        compare: within 1e-6
        title: softmax is right along any axis.
        hint: Every sum and maximum must run along `dim`, which may be negative.
      gradients:
        inputs: few(softmax_rows())
        call: gradients(softmax, x, dim)
        points: [0.25, 0.75]
        compare: within 1e-6
        title: The gradient of softmax is right.
        hint: &keep_the_graph >
          `.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all cut a value off from its gradient.
      any_axis_gradients:
        inputs: few(softmax_axes())
        call: gradients(softmax, x, dim)
        points: [0.25, 0.25]
        compare: within 1e-6
        title: The gradient of softmax is right along any axis.
      types:
        inputs: in_both_types(softmax_rows)
        points: [0.25, 0.25]
        compare: same type, within 1e-4
        title: &types The right result comes in the type of the input, float32 or float64.
        hint: &types_hint New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        inputs: few(softmax_rows())
        call: unchanged(softmax, x, dim)
        points: [0.25, 0.25]
        compare: within 1e-6
        title: &arguments The right result comes with the arguments unchanged.
        hint: &arguments_hint Operators such as `-=`, and methods that end in an underscore, change the caller's tensor.
    corners:
      large:
        cases: several(softmax_large())
        points: [0.5, 1]
        title: softmax is right for entries as large as 1000, of either sign.
        hint: exp(1000) overflows and exp(-1000) is 0. Subtract each row's own largest entry first.
      infinite:
        cases: few(softmax_masked())
        points: [0.25, 0.25]
        title: An entry of -inf gets the weight 0.
      infinite_gradients:
        of: gradients
        cases: few(softmax_masked())
        points: [0.25, 0.25]
        title: An entry of -inf leaves the gradient finite.
  attention:
    uses: [softmax]
    forbidden:
      functions:
        - torch.nn.functional.scaled_dot_product_attention
        - torch.nn.functional.multi_head_attention_forward
        - torch._native_multi_head_attention
    parts:
      one_sequence:
        inputs: few(attention_inputs(square=True, widths=(1, 1)))
        points: [1, 1.5]
        compare: within 1e-6
        title: With d = 1, each query gets the right average of the values.
        hint: Each query's weights over the keys add up to 1.
      scale:
        inputs: few(attention_inputs(square=True))
        points: [1, 1]
        compare: within 1e-6
        title: With more columns, the scores are divided by the square root of d.
      any_shape:
        inputs: several(attention_inputs(axes=(0, 3), keys=(1, 5)))
        points: [0.5, 1]
        compare: within 1e-6
        title: attention is right for any sizes and any leading axes.
        hint: S may differ from T, and e from d. Count axes from the end, as in k.transpose(-2, -1).
      mask:
        inputs: several(attention_masked(widths=(1, 1)))
        points: [1, 1.5]
        compare: within 1e-6
        title: A query looks only where the mask is true.
        hint: Set the other scores to -inf, before the softmax.
      broadcast_mask:
        inputs: several(attention_masked(broadcast=True, widths=(1, 1)) | attention_masked_by_head())
        points: [0.5, 0.5]
        compare: within 1e-6
        title: The mask broadcasts to the shape of the scores.
        hint: masked_fill and torch.where broadcast. Indexing with a mask does not.
      gradients:
        inputs: few(attention_inputs(square=True))
        call: gradients(attention, q, k, v)
        points: [0.5, 1]
        compare: within 1e-6
        title: The gradients of attention are right.
        hint: *keep_the_graph
      masked_gradients:
        inputs: few(attention_masked())
        call: gradients(attention, q, k, v, mask)
        points: [0.25, 0.25]
        compare: within 1e-6
        title: The gradients of attention are right with a mask.
        hint: *keep_the_graph
      types:
        inputs: in_both_types(attention_unmasked_or_masked)
        points: [0.25, 0.25]
        compare: same type, within 1e-4
        title: *types
        hint: *types_hint
      arguments:
        inputs: few(attention_masked(widths=(1, 1)))
        call: unchanged(attention, q, k, v, mask)
        points: [0.25, 0.25]
        compare: within 1e-6
        title: *arguments
        hint: *arguments_hint
    corners:
      large_scores:
        of: mask
        cases: few(attention_extreme())
        points: [0.25, 0.25]
        title: attention is right for scores as large as 100, of either sign.
        hint: A hidden key's score must be far below every other. Add nothing to the softmax's denominator.
  rotate:
    parts:
      one_pair:
        inputs: few(rotate_inputs(pairs=(1, 1)))
        points: [1, 1]
        compare: within 1e-4
        title: With d = 2, position t is turned anticlockwise by t radians.
        hint: Positions count from 0. A quarter turn anticlockwise takes (1, 0) to (0, 1).
      many_pairs:
        inputs: several(rotate_inputs() | rotate_inputs(lengths=(1, 40)))
        points: [1.5, 2.5]
        compare: within 1e-4
        title: Each pair of neighbouring columns turns at its own speed.
        hint: Pair i is the columns 2i and 2i + 1, in the result too.
      leading_axes:
        inputs: several(rotate_inputs(axes=(1, 3), pairs=(1, 3), lengths=(2, 4)))
        points: [0.5, 1]
        compare: within 1e-4
        title: rotate is right with any leading axes.
        hint: The position is the last axis but one.
      gradients:
        inputs: few(rotate_inputs())
        call: gradients(rotate, x)
        points: [0.5, 1]
        compare: within 1e-4
        title: The gradient of rotate is right.
        hint: *keep_the_graph
      types:
        inputs: in_both_types(rotate_inputs, pairs=(1, 1))
        points: [0.25, 0.25]
        compare: same type, within 1e-4
        title: *types
        hint: *types_hint
      arguments:
        inputs: few(rotate_inputs(pairs=(1, 1)))
        call: unchanged(rotate, x)
        points: [0.25, 0.25]
        compare: within 1e-4
        title: *arguments
        hint: *arguments_hint
  loss:
    defines: [next_token_loss]
    uses: [softmax]
    parts:
      one_prediction:
        inputs: few(loss_inputs(lengths=(2, 2)))
        points: [1, 1]
        compare: within 1e-6
        title: With two tokens, the loss is that of the first position's logits for the second token.
        hint: The last position has nothing to predict, and nothing predicts the first token. Use natural logarithms.
      one_sequence:
        inputs: several(loss_inputs(lengths=(3, 6)))
        points: [0.5, 1]
        compare: within 1e-6
        title: The loss of one sequence is the mean over its T - 1 predictions.
      batches:
        inputs: several(loss_inputs(batches=(2, 4)))
        points: [1, 1]
        compare: within 1e-6
        title: The loss of a batch is the mean over all of its predictions.
        hint: Shift each sequence before you flatten the batch. A slice may need `reshape` where `view` fails.
      gradients:
        inputs: few(loss_inputs(batches=(1, 2)))
        call: gradients(next_token_loss, logits, tokens)
        points: [0.5, 1]
        compare: within 1e-6
        title: The gradient of the loss is right.
        hint: *keep_the_graph
      types:
        inputs: in_both_types(loss_inputs, lengths=(2, 2))
        points: [0.25, 0.25]
        compare: same type, within 1e-4
        title: *types
        hint: *types_hint
      arguments:
        inputs: few(loss_inputs(lengths=(2, 2)))
        call: unchanged(next_token_loss, logits, tokens)
        points: [0.25, 0.25]
        compare: within 1e-6
        title: *arguments
        hint: *arguments_hint
  layer_norm:
    file: transformer/layers.py
    defines: [LayerNorm]
    forbidden:
      functions: [torch.nn.functional.layer_norm, torch.layer_norm, torch.native_layer_norm]
    parts:  # only the last two are exact enough to notice `eps`
      standardises:
        inputs: several(norm_inputs(plain=True))
        call: &norm load_weights(LayerNorm(width), weights)(x)
        points: [0.75, 1.25]
        compare: within 1e-3
        title: With weight 1 and bias 0, each row gets mean 0 and variance 1.
        hint: torch's `var` and `std` divide by width - 1 unless you pass correction=0.
      weight_and_bias:
        inputs: several(norm_inputs())
        call: *norm
        points: [0.5, 1]
        compare: within 1e-3
        title: The standardised row is multiplied by `weight`, and then `bias` is added.
      leading_axes:
        inputs: several(norm_inputs(axes=(0, 3), plain=True))
        call: *norm
        points: [0.5, 0.5]
        compare: within 1e-3
        title: LayerNorm is right with any leading axes.
        hint: The mean and the variance run over the last axis alone.
      gradients:
        inputs: few(norm_inputs())
        call: gradients(load_weights(LayerNorm(width), weights), x)
        points: [0.25, 0.75]
        compare: within 1e-3
        title: The gradients of x, `weight` and `bias` are right.
        hint: *keep_the_graph
      types:
        inputs: in_both_types(norm_inputs, plain=True)
        call: *norm
        points: [0.25, 0.25]
        compare: same type, within 1e-3
        title: *types
        hint: *types_hint
      arguments:
        inputs: few(norm_inputs(plain=True))
        call: unchanged(load_weights(LayerNorm(width), weights), x)
        points: [0.25, 0.25]
        compare: within 1e-3
        title: *arguments
        hint: *arguments_hint
      eps:
        inputs: few(norm_flat_rows())
        call: load_weights(LayerNorm(width, eps), weights)(x)
        points: [0.5, 0.5]
        compare: within 1e-6
        title: The constructor's `eps` is added to the variance, inside the root.
      default_eps:
        inputs: few(norm_flat_rows())
        call: *norm
        points: [0.25, 0.25]
        compare: within 1e-6
        title: Unless it is given, `eps` is 1e-5.
    corners:
      one_column:
        of: weight_and_bias
        cases: few(norm_inputs(widths=(1, 1)))
        points: [0.25, 0.25]
        title: With width 1, the result is `bias`.
        hint: The variance of one number is 0. Dividing by width - 1 on the way gives NaN.
      constant_row:
        of: gradients
        cases: few(norm_constant_row())
        points: [0.25, 0.25]
        title: A row of equal numbers leaves the gradient finite.
        hint: The square root has no slope at 0, so add `eps` before you take it.
  self_attention:
    defines: [CausalSelfAttention]
    uses: [softmax, attention, rotate]
    parts:
      one_position:
        inputs: few(mixer_inputs(lengths=(1, 1)))
        call: &mixer load_weights(CausalSelfAttention(width, heads), weights)(x)
        points: [0.75, 1.25]
        compare: within 1e-4
        title: A lone position gets `out` of its own value.
        hint: The values are the last third of the output of `qkv`.
      no_scores:
        inputs: several(mixer_without_scores())
        call: *mixer
        points: [1, 1.5]
        compare: within 1e-4
        title: When all scores are 0, each position averages its own value and those before it.
        hint: The mask is true on and below the diagonal. Only q and k are rotated.
      one_head:
        inputs: several(mixer_inputs())
        call: *mixer
        points: [1, 1.5]
        compare: within 1e-4
        title: One head is right.
        hint: The output of `qkv` is q, then k, then v. Rotate both q and k.
      many_heads:
        inputs: several(mixer_inputs(sizes=((8, 2), (4, 2), (6, 3), (12, 3), (12, 2)), batches=(1, 3)))
        call: *mixer
        points: [1, 2]
        compare: within 1e-4
        title: Several heads are right.
        hint: >
          Split into q, k and v first, then each into heads, and rotate after that. Reshape to (B, T, heads, -1) and
          then swap axes; a reshape alone mixes positions up.
      other_lengths:
        inputs: few(mixer_without_scores(lengths=(3, 5)))
        call: >
          layer = load_weights(CausalSelfAttention(width, heads), weights);
          layer(x[:1, :2]); [layer(x), layer(x[:, :2])]
        points: [0.25, 0.25]
        compare: within 1e-4
        title: One layer takes inputs of different sizes, one after another.
        hint: A mask that is kept from an earlier call may have the wrong size.
      gradients:
        inputs: few(mixer_inputs())
        call: gradients(load_weights(CausalSelfAttention(width, heads), weights), x)
        points: [0.5, 1]
        compare: within 1e-4
        title: The gradients of x and of every parameter are right.
        hint: *keep_the_graph
      types:
        inputs: in_both_types(mixer_inputs)
        call: *mixer
        points: [0.25, 0.25]
        compare: same type, within 1e-3
        title: *types
        hint: *types_hint
      arguments:
        inputs: few(mixer_inputs(lengths=(1, 1)))
        call: unchanged(load_weights(CausalSelfAttention(width, heads), weights), x)
        points: [0.25, 0.25]
        compare: within 1e-4
        title: *arguments
        hint: *arguments_hint
  block:
    defines: [Block]
    uses: [softmax, attention, rotate, layer_norm, self_attention]
    parts:
      first_half:
        inputs: few(block_inputs(silent="down"))
        call: &block load_weights(Block(width, heads), weights)(x)
        points: [1, 1]
        compare: within 1e-4
        title: When `down` gives zeros, the result is x + attention(norm1(x)).
      second_half:
        inputs: few(block_inputs(silent="attention.out"))
        call: *block
        points: [1, 1]
        compare: within 0.02
        title: When attention gives zeros, the result is x + down(gelu(up(norm2(x)))).
      whole:
        inputs: few(block_inputs())
        call: *block
        points: [0.5, 1]
        compare: within 0.02
        title: The second half works on the result of the first.
      precision:
        inputs: few(block_inputs())
        call: gradients(load_weights(Block(width, heads), weights), x)
        points: [0.5, 0.5]
        compare: within 1e-4
        title: The result and its gradients are right to the stated precision.
        hint: Use the exact GELU, which is torch's default.
      gradients:
        inputs: few(block_inputs())
        call: gradients(load_weights(Block(width, heads), weights), x)
        points: [0.5, 1]
        compare: within 0.02
        title: The gradients of x and of every parameter are right.
        hint: *keep_the_graph
      types:
        inputs: in_both_types(block_inputs, silent="down")
        call: *block
        points: [0.25, 0.25]
        compare: same type, within 1e-3
        title: *types
        hint: *types_hint
      arguments:
        inputs: few(block_inputs(silent="down"))
        call: unchanged(load_weights(Block(width, heads), weights), x)
        points: [0.25, 0.25]
        compare: within 1e-4
        title: *arguments
        hint: *arguments_hint
  sample:
    file: transformer/training.py
    uses: [softmax]
    public: {follows_the_softmax: 0.75, uses_the_temperature: 1, keeps_the_top_k: 1, does_both: 0.25, leaves_the_logits: 0.25}
    hidden: {follows_the_softmax: 1.25, uses_the_temperature: 1, keeps_the_top_k: 1.5, does_both: 0.25, leaves_the_logits: 0.25}
    corners:
      large_top_k:
        of: keeps_the_top_k
        cases: uncut_draws
        points: [0.5, 0.5]
        title: A `top_k` above the number of logits means all of them.
      low_temperature:
        of: does_both
        cases: cold_draws
        points: [0.25, 0.25]
        title: Logits over the temperature may be as large as 1000, of either sign.
        hint: Your `softmax` copes with those. Give a token that is left out the logit -inf.
  train:
    uses: [softmax, loss]
    parts:
      one_step:
        inputs: several(training())
        call: &weights_after >
          model = load_weights(tiny_model.TinyModel(vocabulary, width), weights);
          train(model, batches, rate); model.state_dict()
        points: [1.5, 2]
        compare: within 1e-6
        title: One step moves every parameter of the model by -rate times its gradient.
        hint: Change the parameters in place, inside `torch.no_grad()`, or use torch.optim.SGD.
      many_steps:
        inputs: several(training(steps=(2, 6)))
        call: *weights_after
        points: [1, 2]
        compare: within 1e-6
        title: Each batch takes its own step, in order.
        hint: torch adds each new gradient to the old one, until you clear it.
      losses:
        inputs: several(reported_losses)
        call: train(load_weights(tiny_model.TinyModel(vocabulary, width), weights), batches, rate)
        points: [1, 1.5]
        compare: within 1e-6
        title: train returns the loss before each step.
  written:
    file: answers.yaml
    asks:
      shifted_softmax:
        prompt: What is the second entry of the softmax of (1000, 1000 + ln 3)?
        kind: number
        points: 2
      block_parameters:
        prompt: How many numbers do the parameters of Block(8, 2) hold in all?
        kind: number
        points: 2
      uniform_loss:
        prompt: A model gives the same logit to each of 64 tokens. What is its next-token loss?
        kind: number
        tolerance: 0.01
        points: 2
      relative_position:
        prompt: A query is rotated for position s and a key for position t. Does their dot product stay the same if both move 5 positions later?
        kind: boolean
        points: 2
      cold_sampling:
        prompt: As the temperature falls towards 0, with top_k = 3, which token does sample give?
        kind: choice
        choices: [the largest logit, the smallest logit, any of the three evenly, any token evenly]
        points: 2
