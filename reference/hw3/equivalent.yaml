- file: linear.py
  old: "break"
  new: "continue"
  reason: Once every row is right, the remaining rounds of the loop change nothing.
