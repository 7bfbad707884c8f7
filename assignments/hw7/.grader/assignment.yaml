# Written by `grader build`. Changing this copy changes no grade.
title: Transformers in PyTorch
questions:
  softmax:
    file: transformer/functional.py
    defines: [softmax]
    public: {softmax_last_axis: 1.5, softmax_any_axis: 0.5, softmax_gradients: 0.25,
      softmax_any_axis_gradients: 0.25, softmax_types: 0.25, softmax_arguments: 0.25,
      softmax_large: 0.5, softmax_infinite: 0.25, softmax_infinite_gradients: 0.25}
    hidden: {softmax_last_axis: 2.0, softmax_any_axis: 1.0, softmax_gradients: 0.75,
      softmax_any_axis_gradients: 0.25, softmax_types: 0.25, softmax_arguments: 0.25,
      softmax_large: 1.0, softmax_infinite: 0.25, softmax_infinite_gradients: 0.25}
    parts:
      last_axis:
        points: [1.5, 2.0]
        inputs: '...'
        compare: within 1e-6
        title: softmax is right along the last axis.
        hint: Pass keepdim=True to a sum or a maximum, so that its result lines up
          with x.
      any_axis:
        points: [0.5, 1.0]
        inputs: '...'
        compare: within 1e-6
        title: softmax is right along any axis.
        hint: Every sum and maximum must run along `dim`, which may be negative.
      gradients:
        points: [0.25, 0.75]
        inputs: '...'
        call: gradients(softmax, x, dim)
        compare: within 1e-6
        title: The gradient of softmax is right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      any_axis_gradients:
        points: [0.25, 0.25]
        inputs: '...'
        call: gradients(softmax, x, dim)
        compare: within 1e-6
        title: The gradient of softmax is right along any axis.
      types:
        points: [0.25, 0.25]
        inputs: '...'
        compare: same type, within 1e-4
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(softmax, x, dim)
        compare: within 1e-6
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
    corners:
      large:
        points: [0.5, 1.0]
        cases: '...'
        of: softmax_last_axis
        title: softmax is right for entries as large as 1000, of either sign.
        hint: exp(1000) overflows and exp(-1000) is 0. Subtract each row's own largest
          entry first.
      infinite:
        points: [0.25, 0.25]
        cases: '...'
        of: softmax_last_axis
        title: An entry of -inf gets the weight 0.
      infinite_gradients:
        points: [0.25, 0.25]
        cases: '...'
        of: softmax_gradients
        title: An entry of -inf leaves the gradient finite.
    forbidden:
      functions: [torch.softmax, torch.log_softmax, torch._softmax, torch._log_softmax,
        torch.Tensor.softmax, torch.Tensor.log_softmax, torch.special.softmax, torch.special.log_softmax,
        torch.nn.functional.softmax, torch.nn.functional.log_softmax, torch.nn.functional.softmin]
  attention:
    file: transformer/functional.py
    defines: [attention]
    uses: [softmax]
    public: {attention_one_sequence: 1.0, attention_scale: 1.0, attention_any_shape: 0.5,
      attention_mask: 1.0, attention_broadcast_mask: 0.5, attention_gradients: 0.5,
      attention_masked_gradients: 0.25, attention_types: 0.25, attention_arguments: 0.25,
      attention_large_scores: 0.25}
    hidden: {attention_one_sequence: 1.5, attention_scale: 1.0, attention_any_shape: 1.0,
      attention_mask: 1.5, attention_broadcast_mask: 0.5, attention_gradients: 1.0,
      attention_masked_gradients: 0.25, attention_types: 0.25, attention_arguments: 0.25,
      attention_large_scores: 0.25}
    parts:
      one_sequence:
        points: [1.0, 1.5]
        inputs: '...'
        compare: within 1e-6
        title: With d = 1, each query gets the right average of the values.
        hint: Each query's weights over the keys add up to 1.
      scale:
        points: [1.0, 1.0]
        inputs: '...'
        compare: within 1e-6
        title: With more columns, the scores are divided by the square root of d.
      any_shape:
        points: [0.5, 1.0]
        inputs: '...'
        compare: within 1e-6
        title: attention is right for any sizes and any leading axes.
        hint: S may differ from T, and e from d. Count axes from the end, as in k.transpose(-2,
          -1).
      mask:
        points: [1.0, 1.5]
        inputs: '...'
        compare: within 1e-6
        title: A query looks only where the mask is true.
        hint: Set the other scores to -inf, before the softmax.
      broadcast_mask:
        points: [0.5, 0.5]
        inputs: '...'
        compare: within 1e-6
        title: The mask broadcasts to the shape of the scores.
        hint: masked_fill and torch.where broadcast. Indexing with a mask does not.
      gradients:
        points: [0.5, 1.0]
        inputs: '...'
        call: gradients(attention, q, k, v)
        compare: within 1e-6
        title: The gradients of attention are right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      masked_gradients:
        points: [0.25, 0.25]
        inputs: '...'
        call: gradients(attention, q, k, v, mask)
        compare: within 1e-6
        title: The gradients of attention are right with a mask.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      types:
        points: [0.25, 0.25]
        inputs: '...'
        compare: same type, within 1e-4
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(attention, q, k, v, mask)
        compare: within 1e-6
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
    corners:
      large_scores:
        points: [0.25, 0.25]
        cases: '...'
        of: attention_mask
        title: attention is right for scores as large as 100, of either sign.
        hint: A hidden key's score must be far below every other. Add nothing to the
          softmax's denominator.
    forbidden:
      functions: [torch.nn.functional.scaled_dot_product_attention, torch.nn.functional.multi_head_attention_forward,
        torch._native_multi_head_attention]
  rotate:
    file: transformer/functional.py
    defines: [rotate]
    public: {rotate_one_pair: 1.0, rotate_many_pairs: 1.5, rotate_leading_axes: 0.5,
      rotate_gradients: 0.5, rotate_types: 0.25, rotate_arguments: 0.25}
    hidden: {rotate_one_pair: 1.0, rotate_many_pairs: 2.5, rotate_leading_axes: 1.0,
      rotate_gradients: 1.0, rotate_types: 0.25, rotate_arguments: 0.25}
    parts:
      one_pair:
        points: [1.0, 1.0]
        inputs: '...'
        compare: within 1e-4
        title: With d = 2, position t is turned anticlockwise by t radians.
        hint: Positions count from 0. A quarter turn anticlockwise takes (1, 0) to
          (0, 1).
      many_pairs:
        points: [1.5, 2.5]
        inputs: '...'
        compare: within 1e-4
        title: Each pair of neighbouring columns turns at its own speed.
        hint: Pair i is the columns 2i and 2i + 1, in the result too.
      leading_axes:
        points: [0.5, 1.0]
        inputs: '...'
        compare: within 1e-4
        title: rotate is right with any leading axes.
        hint: The position is the last axis but one.
      gradients:
        points: [0.5, 1.0]
        inputs: '...'
        call: gradients(rotate, x)
        compare: within 1e-4
        title: The gradient of rotate is right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      types:
        points: [0.25, 0.25]
        inputs: '...'
        compare: same type, within 1e-4
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(rotate, x)
        compare: within 1e-4
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
    forbidden: {}
  loss:
    file: transformer/functional.py
    defines: [next_token_loss]
    uses: [softmax]
    public: {loss_one_prediction: 1.0, loss_one_sequence: 0.5, loss_batches: 1.0,
      loss_gradients: 0.5, loss_types: 0.25, loss_arguments: 0.25}
    hidden: {loss_one_prediction: 1.0, loss_one_sequence: 1.0, loss_batches: 1.0,
      loss_gradients: 1.0, loss_types: 0.25, loss_arguments: 0.25}
    parts:
      one_prediction:
        points: [1.0, 1.0]
        inputs: '...'
        compare: within 1e-6
        title: With two tokens, the loss is that of the first position's logits for
          the second token.
        hint: The last position has nothing to predict, and nothing predicts the first
          token. Use natural logarithms.
      one_sequence:
        points: [0.5, 1.0]
        inputs: '...'
        compare: within 1e-6
        title: The loss of one sequence is the mean over its T - 1 predictions.
      batches:
        points: [1.0, 1.0]
        inputs: '...'
        compare: within 1e-6
        title: The loss of a batch is the mean over all of its predictions.
        hint: Shift each sequence before you flatten the batch. A slice may need `reshape`
          where `view` fails.
      gradients:
        points: [0.5, 1.0]
        inputs: '...'
        call: gradients(next_token_loss, logits, tokens)
        compare: within 1e-6
        title: The gradient of the loss is right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      types:
        points: [0.25, 0.25]
        inputs: '...'
        compare: same type, within 1e-4
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(next_token_loss, logits, tokens)
        compare: within 1e-6
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
    forbidden: {}
  layer_norm:
    file: transformer/layers.py
    defines: [LayerNorm]
    public: {layer_norm_standardises: 0.75, layer_norm_weight_and_bias: 0.5, layer_norm_leading_axes: 0.5,
      layer_norm_gradients: 0.25, layer_norm_types: 0.25, layer_norm_arguments: 0.25,
      layer_norm_eps: 0.5, layer_norm_default_eps: 0.25, layer_norm_one_column: 0.25,
      layer_norm_constant_row: 0.25}
    hidden: {layer_norm_standardises: 1.25, layer_norm_weight_and_bias: 1.0, layer_norm_leading_axes: 0.5,
      layer_norm_gradients: 0.75, layer_norm_types: 0.25, layer_norm_arguments: 0.25,
      layer_norm_eps: 0.5, layer_norm_default_eps: 0.25, layer_norm_one_column: 0.25,
      layer_norm_constant_row: 0.25}
    parts:
      standardises:
        points: [0.75, 1.25]
        inputs: '...'
        call: load_weights(LayerNorm(width), weights)(x)
        compare: within 1e-3
        title: With weight 1 and bias 0, each row gets mean 0 and variance 1.
        hint: torch's `var` and `std` divide by width - 1 unless you pass correction=0.
      weight_and_bias:
        points: [0.5, 1.0]
        inputs: '...'
        call: load_weights(LayerNorm(width), weights)(x)
        compare: within 1e-3
        title: The standardised row is multiplied by `weight`, and then `bias` is
          added.
      leading_axes:
        points: [0.5, 0.5]
        inputs: '...'
        call: load_weights(LayerNorm(width), weights)(x)
        compare: within 1e-3
        title: LayerNorm is right with any leading axes.
        hint: The mean and the variance run over the last axis alone.
      gradients:
        points: [0.25, 0.75]
        inputs: '...'
        call: gradients(load_weights(LayerNorm(width), weights), x)
        compare: within 1e-3
        title: The gradients of x, `weight` and `bias` are right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      types:
        points: [0.25, 0.25]
        inputs: '...'
        call: load_weights(LayerNorm(width), weights)(x)
        compare: same type, within 1e-3
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(load_weights(LayerNorm(width), weights), x)
        compare: within 1e-3
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
      eps:
        points: [0.5, 0.5]
        inputs: '...'
        call: load_weights(LayerNorm(width, eps), weights)(x)
        compare: within 1e-6
        title: The constructor's `eps` is added to the variance, inside the root.
      default_eps:
        points: [0.25, 0.25]
        inputs: '...'
        call: load_weights(LayerNorm(width), weights)(x)
        compare: within 1e-6
        title: Unless it is given, `eps` is 1e-5.
    corners:
      one_column:
        points: [0.25, 0.25]
        cases: '...'
        of: layer_norm_weight_and_bias
        title: With width 1, the result is `bias`.
        hint: The variance of one number is 0. Dividing by width - 1 on the way gives
          NaN.
      constant_row:
        points: [0.25, 0.25]
        cases: '...'
        of: layer_norm_gradients
        title: A row of equal numbers leaves the gradient finite.
        hint: The square root has no slope at 0, so add `eps` before you take it.
    forbidden:
      functions: [torch.nn.functional.layer_norm, torch.layer_norm, torch.native_layer_norm]
  self_attention:
    file: transformer/layers.py
    defines: [CausalSelfAttention]
    uses: [softmax, attention, rotate]
    public: {self_attention_one_position: 0.75, self_attention_no_scores: 1.0, self_attention_one_head: 1.0,
      self_attention_many_heads: 1.0, self_attention_other_lengths: 0.25, self_attention_gradients: 0.5,
      self_attention_types: 0.25, self_attention_arguments: 0.25}
    hidden: {self_attention_one_position: 1.25, self_attention_no_scores: 1.5, self_attention_one_head: 1.5,
      self_attention_many_heads: 2.0, self_attention_other_lengths: 0.25, self_attention_gradients: 1.0,
      self_attention_types: 0.25, self_attention_arguments: 0.25}
    parts:
      one_position:
        points: [0.75, 1.25]
        inputs: '...'
        call: load_weights(CausalSelfAttention(width, heads), weights)(x)
        compare: within 1e-4
        title: A lone position gets `out` of its own value.
        hint: The values are the last third of the output of `qkv`.
      no_scores:
        points: [1.0, 1.5]
        inputs: '...'
        call: load_weights(CausalSelfAttention(width, heads), weights)(x)
        compare: within 1e-4
        title: When all scores are 0, each position averages its own value and those
          before it.
        hint: The mask is true on and below the diagonal. Only q and k are rotated.
      one_head:
        points: [1.0, 1.5]
        inputs: '...'
        call: load_weights(CausalSelfAttention(width, heads), weights)(x)
        compare: within 1e-4
        title: One head is right.
        hint: The output of `qkv` is q, then k, then v. Rotate both q and k.
      many_heads:
        points: [1.0, 2.0]
        inputs: '...'
        call: load_weights(CausalSelfAttention(width, heads), weights)(x)
        compare: within 1e-4
        title: Several heads are right.
        hint: 'Split into q, k and v first, then each into heads, and rotate after
          that. Reshape to (B, T, heads, -1) and then swap axes; a reshape alone mixes
          positions up.

          '
      other_lengths:
        points: [0.25, 0.25]
        inputs: '...'
        call: 'layer = load_weights(CausalSelfAttention(width, heads), weights); layer(x[:1,
          :2]); [layer(x), layer(x[:, :2])]

          '
        compare: within 1e-4
        title: One layer takes inputs of different sizes, one after another.
        hint: A mask that is kept from an earlier call may have the wrong size.
      gradients:
        points: [0.5, 1.0]
        inputs: '...'
        call: gradients(load_weights(CausalSelfAttention(width, heads), weights),
          x)
        compare: within 1e-4
        title: The gradients of x and of every parameter are right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      types:
        points: [0.25, 0.25]
        inputs: '...'
        call: load_weights(CausalSelfAttention(width, heads), weights)(x)
        compare: same type, within 1e-3
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(load_weights(CausalSelfAttention(width, heads), weights),
          x)
        compare: within 1e-4
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
    forbidden: {}
  block:
    file: transformer/layers.py
    defines: [Block]
    uses: [softmax, attention, rotate, layer_norm, self_attention]
    public: {block_first_half: 1.0, block_second_half: 1.0, block_whole: 0.5, block_precision: 0.5,
      block_gradients: 0.5, block_types: 0.25, block_arguments: 0.25}
    hidden: {block_first_half: 1.0, block_second_half: 1.0, block_whole: 1.0, block_precision: 0.5,
      block_gradients: 1.0, block_types: 0.25, block_arguments: 0.25}
    parts:
      first_half:
        points: [1.0, 1.0]
        inputs: '...'
        call: load_weights(Block(width, heads), weights)(x)
        compare: within 1e-4
        title: When `down` gives zeros, the result is x + attention(norm1(x)).
      second_half:
        points: [1.0, 1.0]
        inputs: '...'
        call: load_weights(Block(width, heads), weights)(x)
        compare: within 0.02
        title: When attention gives zeros, the result is x + down(gelu(up(norm2(x)))).
      whole:
        points: [0.5, 1.0]
        inputs: '...'
        call: load_weights(Block(width, heads), weights)(x)
        compare: within 0.02
        title: The second half works on the result of the first.
      precision:
        points: [0.5, 0.5]
        inputs: '...'
        call: gradients(load_weights(Block(width, heads), weights), x)
        compare: within 1e-4
        title: The result and its gradients are right to the stated precision.
        hint: Use the exact GELU, which is torch's default.
      gradients:
        points: [0.5, 1.0]
        inputs: '...'
        call: gradients(load_weights(Block(width, heads), weights), x)
        compare: within 0.02
        title: The gradients of x and of every parameter are right.
        hint: '`.detach()`, `.data`, `.item()`, `torch.tensor(...)` and NumPy all
          cut a value off from its gradient.

          '
      types:
        points: [0.25, 0.25]
        inputs: '...'
        call: load_weights(Block(width, heads), weights)(x)
        compare: same type, within 1e-3
        title: The right result comes in the type of the input, float32 or float64.
        hint: New tensors are float32 unless you pass dtype=x.dtype.
      arguments:
        points: [0.25, 0.25]
        inputs: '...'
        call: unchanged(load_weights(Block(width, heads), weights), x)
        compare: within 1e-4
        title: The right result comes with the arguments unchanged.
        hint: Operators such as `-=`, and methods that end in an underscore, change
          the caller's tensor.
    forbidden: {}
  sample:
    file: transformer/training.py
    defines: [sample]
    uses: [softmax]
    public: {follows_the_softmax: 0.75, uses_the_temperature: 1.0, keeps_the_top_k: 1.0,
      does_both: 0.25, leaves_the_logits: 0.25, sample_large_top_k: 0.5, sample_low_temperature: 0.25}
    hidden: {follows_the_softmax: 1.25, uses_the_temperature: 1.0, keeps_the_top_k: 1.5,
      does_both: 0.25, leaves_the_logits: 0.25, sample_large_top_k: 0.5, sample_low_temperature: 0.25}
    corners:
      large_top_k:
        points: [0.5, 0.5]
        cases: '...'
        of: keeps_the_top_k
        title: A `top_k` above the number of logits means all of them.
      low_temperature:
        points: [0.25, 0.25]
        cases: '...'
        of: does_both
        title: Logits over the temperature may be as large as 1000, of either sign.
        hint: Your `softmax` copes with those. Give a token that is left out the logit
          -inf.
    forbidden: {}
  train:
    file: transformer/training.py
    defines: [train]
    uses: [softmax, loss]
    public: {train_one_step: 1.5, train_many_steps: 1.0, train_losses: 1.0}
    hidden: {train_one_step: 2.0, train_many_steps: 2.0, train_losses: 1.5}
    parts:
      one_step:
        points: [1.5, 2.0]
        inputs: '...'
        call: 'model = load_weights(tiny_model.TinyModel(vocabulary, width), weights);
          train(model, batches, rate); model.state_dict()

          '
        compare: within 1e-6
        title: One step moves every parameter of the model by -rate times its gradient.
        hint: Change the parameters in place, inside `torch.no_grad()`, or use torch.optim.SGD.
      many_steps:
        points: [1.0, 2.0]
        inputs: '...'
        call: 'model = load_weights(tiny_model.TinyModel(vocabulary, width), weights);
          train(model, batches, rate); model.state_dict()

          '
        compare: within 1e-6
        title: Each batch takes its own step, in order.
        hint: torch adds each new gradient to the old one, until you clear it.
      losses:
        points: [1.0, 1.5]
        inputs: '...'
        call: train(load_weights(tiny_model.TinyModel(vocabulary, width), weights),
          batches, rate)
        compare: within 1e-6
        title: train returns the loss before each step.
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      shifted_softmax: {prompt: 'What is the second entry of the softmax of (1000,
          1000 + ln 3)?', kind: number, points: 2.0}
      block_parameters: {prompt: 'How many numbers do the parameters of Block(8, 2)
          hold in all?', kind: number, points: 2.0}
      uniform_loss: {prompt: 'A model gives the same logit to each of 64 tokens. What
          is its next-token loss?', kind: number, points: 2.0, tolerance: 0.01}
      relative_position: {prompt: 'A query is rotated for position s and a key for
          position t. Does their dot product stay the same if both move 5 positions
          later?', kind: boolean, points: 2.0}
      cold_sampling:
        prompt: As the temperature falls towards 0, with top_k = 3, which token does
          sample give?
        kind: choice
        points: 2.0
        choices: [the largest logit, the smallest logit, any of the three evenly,
          any token evenly]
    forbidden: {}
limits: {call_seconds: 5.0, question_seconds: 20.0}
provided:
  transformer/layers.py: [attention, rotate, LayerNorm.__init__, CausalSelfAttention.__init__,
    Block.__init__]
  transformer/training.py: [next_token_loss, softmax]
libraries: [torch]
support: [tiny_model.py, char_model.py]
