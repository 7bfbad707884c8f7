title: One question of each kind
limits: {call_seconds: 0.5, question_seconds: 5, memory_mb: 200}
questions:
  double:
    file: tiny.py
    public: {doubles: 1}
    hidden: {doubles: 1}
  quadruple:
    uses: [double]
    public: {quadruples: 1}
    hidden: {quadruples: 1}
  centre:
    public: {centres: 1}
    hidden: {centres: 1}
  tally:
    defines: [Tally]
    public: {tallies: 1}
    hidden: {tallies: 1}
  freeze:
    forbidden: {functions: [math.sin, numpy.sin], complex_numbers: true}
    public: {freezes: 1}
    hidden: {freezes: 1}
  count_program:
    file: count.py
    program: true
    public: {counts_lines: 1}
    hidden: {counts_lines: 1}
  written:
    file: answers.yaml
    asks:
      quarter: {prompt: "What is half of a half?", kind: number, points: 1}
      odd: {prompt: "Is two odd?", kind: boolean, points: 1}
      colour: {prompt: "Which is a colour?", kind: choice, choices: [red, loud], points: 1}
