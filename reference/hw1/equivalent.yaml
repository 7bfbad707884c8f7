- file: approximation.py
  old: TERMS = 12
  new: TERMS = 13
  reason: One more term only brings the series closer.
- file: approximation.py
  old: TERMS = 12
  new: TERMS = 11
  reason: The first term left out is at most pi**23 / 23!, about 1e-11.
- file: approximation.py
  old: gaps = budget - 1
  new: gaps = budget - 2
  reason: With 98 gaps the error is at most 0.0052, and f is still called 100 times.
- file: approximation.py
  old: left = min(int(x / step), gaps - 1)
  new: left = min(int(x // step), gaps - 1)
  reason: x is not negative, so both round down. Where they differ x is at a sample, and both gaps give its value.
