# Written by `grader build`. Changing this copy changes no grade.
title: One question of each kind
questions:
  double:
    file: tiny.py
    defines: [double]
    program: false
    uses: []
    public: {doubles: 1.0}
    hidden: {doubles: 1.0}
    asks: {}
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: []
      complex_numbers: false
  quadruple:
    file: tiny.py
    defines: [quadruple]
    program: false
    uses: [double]
    public: {quadruples: 1.0}
    hidden: {quadruples: 1.0}
    asks: {}
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: []
      complex_numbers: false
  centre:
    file: tiny.py
    defines: [centre]
    program: false
    uses: []
    public: {centres: 1.0}
    hidden: {centres: 1.0}
    asks: {}
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: []
      complex_numbers: false
  tally:
    file: tiny.py
    defines: [Tally]
    program: false
    uses: []
    public: {tallies: 1.0}
    hidden: {tallies: 1.0}
    asks: {}
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: []
      complex_numbers: false
  freeze:
    file: tiny.py
    defines: [freeze]
    program: false
    uses: []
    public: {freezes: 1.0}
    hidden: {freezes: 1.0}
    asks: {}
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: [math.sin, numpy.sin]
      complex_numbers: true
  count_program:
    file: count.py
    defines: []
    program: true
    uses: []
    public: {counts_lines: 1.0}
    hidden: {counts_lines: 1.0}
    asks: {}
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: []
      complex_numbers: false
  written:
    file: answers.yaml
    defines: []
    program: false
    uses: []
    public: {}
    hidden: {}
    asks:
      quarter:
        prompt: What is half of a half?
        kind: number
        points: 1.0
        choices: []
        tolerance: 0.001
      odd:
        prompt: Is two odd?
        kind: boolean
        points: 1.0
        choices: []
        tolerance: 0.001
      colour:
        prompt: Which is a colour?
        kind: choice
        points: 1.0
        choices: [red, loud]
        tolerance: 0.001
    limits: {call_seconds: null, question_seconds: null, memory_mb: null}
    forbidden:
      functions: []
      complex_numbers: false
limits: {call_seconds: 0.5, question_seconds: 5.0, memory_mb: 200}
hidden_feedback: after_published
provided: {}
libraries: []
