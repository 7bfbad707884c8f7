quarter: 0.25
odd: no
colour: red
