# Written by `grader build`. Changing this copy changes no grade.
title: One question of each kind
questions:
  double:
    file: tiny.py
    defines: [double]
    public: {doubles: 1.0}
    hidden: {doubles: 1.0}
    forbidden: {}
  quadruple:
    file: tiny.py
    defines: [quadruple]
    uses: [double]
    public: {quadruples: 1.0}
    hidden: {quadruples: 1.0}
    forbidden: {}
  centre:
    file: tiny.py
    defines: [centre]
    public: {centres: 1.0}
    hidden: {centres: 1.0}
    forbidden: {}
  tally:
    file: tiny.py
    defines: [Tally]
    public: {tallies: 1.0}
    hidden: {tallies: 1.0}
    forbidden: {}
  freeze:
    file: tiny.py
    defines: [freeze]
    public: {freezes: 1.0}
    hidden: {freezes: 1.0}
    forbidden:
      functions: [math.sin, numpy.sin]
      complex_numbers: true
  count_program:
    file: count.py
    program: true
    public: {counts_lines: 1.0}
    hidden: {counts_lines: 1.0}
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      quarter: {prompt: 'What is half of a half?', kind: number, points: 1.0}
      odd: {prompt: 'Is two odd?', kind: boolean, points: 1.0}
      colour:
        prompt: Which is a colour?
        kind: choice
        points: 1.0
        choices: [red, loud]
    forbidden: {}
limits: {call_seconds: 0.5, question_seconds: 5.0, memory_mb: 200}
