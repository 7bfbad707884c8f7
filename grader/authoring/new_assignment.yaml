# What `grader new` writes: each path with its content. $id is the assignment's id.

reference/$id/assignment.yaml: |
  title: Rescaling a feature
  questions:
    rescale:                      # the function that students write
      file: homework.py           # the solution, here; students get its signatures and docstrings
      public: {rescales: 2}       # a check in checks.py, and its points
      hidden: {rescales: 2}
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

      At least two of them differ.
      """
      least, greatest = min(values), max(values)
      return [(value - least) / (greatest - least) for value in values]

reference/$id/answers.yaml: |
  middle: 0.25

reference/$id/strategies.py: |
  """The inputs, each with its answer. Students receive the public cases, never this file."""

  import homework
  from hypothesis import strategies as st

  quarters = st.integers(-400, 400).map(lambda count: count / 4)
  varied = st.lists(quarters, min_size=2, max_size=12).filter(lambda values: len(set(values)) > 1)
  columns = varied.map(lambda values: {"values": values, "answer": homework.rescale(values)})

reference/$id/checks.py: |
  """A check's docstring is its title, then its hint. Students receive the public checks."""

  from grader import check, expect


  @check("rescale", cases="columns")
  def rescales(student, case):
      """The values run from 0 to 1, in their old order.

      What must be taken away to make the least value 0? How large is the greatest value then?
      """
      expect(student.rescale(case.values)).equals(case.answer)

reference/$id/mistakes.yaml: |
  # Mistakes that students make. Each must lose points, and code that behaves like one is told what it `says`.
  divides-by-the-greatest:
    question: rescale
    says: Your least value is 0, but your greatest is not 1. How wide is the range after the shift?
    edits: [{old: "(greatest - least)", new: "greatest"}]
    also:
      - |
        def rescale(values):
            shifted = [value - min(values) for value in values]
            return [value / max(values) for value in shifted]

reference/$id/equivalent.yaml: |
  # Mutants that change no behaviour, each with a reason. `grader audit` prints the lines to paste here.

reference/$id/variants/arrays/homework.py: |
  import numpy as np


  def rescale(values):
      values = np.array(values)
      return (values - values.min()) / np.ptp(values)

reference/$id/variants/library/homework.py: |
  import numpy as np


  def rescale(values):
      return np.interp(values, [min(values), max(values)], [0, 1])

reference/$id/variants/loop/homework.py: |
  def rescale(values):
      ordered = sorted(values)
      factor = 1 / (ordered[-1] - ordered[0])
      result = []
      for value in values:
          result.append((value - ordered[0]) * factor)
      return result

handouts/$id.md: |
  # Rescaling a feature

  A feature with large values drowns out the others when distances are measured. Rescaling gives every feature
  the same range.

  <!-- begin points --><!-- end -->

  ## rescale

  <!-- begin signature rescale --><!-- end -->

  Shift and stretch the values so that the least is 0 and the greatest is 1: `[4, 2, 6]` becomes `[0.5, 0, 1]`.
  At least two of the values differ.

  ## Written questions

  <!-- begin written --><!-- end -->

  ## Checking and handing in

  <!-- begin workflow --><!-- end -->

  <!-- begin limits --><!-- end -->

  <!-- begin policy --><!-- end -->
