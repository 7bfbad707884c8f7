# What `grader new` writes: each path with its content. $id is the assignment's id.

reference/$id/assignment.yaml: |
  title: Rescaling a feature
  questions:
    rescale:                      # the function that students write
      file: homework.py           # the solution, here; students get its signatures and docstrings
      inputs: {values: "st.lists(st.integers(-99, 99), min_size=1, max_size=8)"}  # a Hypothesis strategy
      points: [2, 4]              # public and hidden. The right answer is the solution's
      corners:                    # inputs with a rule of their own, which cost only their own points
        all_equal: {when: min(values) == max(values), points: [1, 1], title: Equal values all become 0.}
    written:
      file: answers.yaml
      asks:
        middle:
          prompt: A feature has the values 10, 15 and 30. What does 15 become when it is rescaled?
          kind: number
          points: 1

reference/$id/homework.py: |
  """Rescaling a feature."""


  def rescale(values: list[float]) -> list[float]:
      """The values, shifted and stretched so that the least is 0 and the greatest is 1.

      There is at least one. If all are equal, all become 0.
      """
      least, greatest = min(values), max(values)
      if least == greatest:
          return [0.0 for _ in values]
      return [(value - least) / (greatest - least) for value in values]

reference/$id/answers.yaml: |
  middle: 0.25

handouts/$id.md: |
  # Rescaling a feature

  A feature with large values drowns out the others when distances are measured. Rescaling gives every feature
  the same range.

  <!-- begin points --><!-- end -->

  ## rescale

  <!-- begin signature rescale --><!-- end -->

  Shift and stretch the values so that the least is 0 and the greatest is 1: `[4, 2, 6]` becomes `[0.5, 0, 1]`.
  If all the values are equal, they all become 0.

  ## Written questions

  <!-- begin written --><!-- end -->

  ## Checking and handing in

  <!-- begin workflow --><!-- end -->

  <!-- begin limits --><!-- end -->

  <!-- begin policy --><!-- end -->
