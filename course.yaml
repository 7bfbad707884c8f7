name: Introduction to Machine Learning

# Read by `grader gradebook` and printed in the handouts. docs/gradebook.md explains each key.
policy:
  timezone: America/New_York
  weights: {homework: 50, exam1: 15, exam2: 15, exam3: 15, participation: 5}
  # programming: all that the grader scores, answers.yaml included. written: a paper that people mark elsewhere.
  parts: [programming, written]
  grace_days: 6
  grace_days_per_homework: 3
  late_multipliers: [0.75, 0.5, 0.25]
  cutoff_days: 3

  # A sample term. Homework just before an exam takes at most 2 grace days: hw3, hw6 and hw9.
  homework:
    hw1: {due: 2027-01-20 23:59}
    hw2: {due: 2027-02-01 23:59}
    hw3: {due: 2027-02-12 23:59, grace_days: 2}
    hw4: {due: 2027-03-12 23:59}
    hw5: {due: 2027-03-29 23:59}
    hw6: {due: 2027-04-07 23:59, grace_days: 2}
    hw7: {due: 2027-04-16 23:59}
    hw8: {due: 2027-04-26 23:59}
    hw9: {due: 2027-05-03 23:59, grace_days: 2}

  collaboration: >
    You may discuss the ideas with other students. List them under `collaborators` in `answers.yaml`.
    Write all of your code yourself: take none from another person, from an earlier term or from generative AI.
