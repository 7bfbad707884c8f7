squares:
  question: double
  says: You square the number. What is twice three?
  edits: [{old: "2 * x", new: "x * x"}]
  also: ["def double(x):\n    return pow(float(x), 2)"]
