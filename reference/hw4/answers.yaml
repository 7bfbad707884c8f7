distance: -5.2308
two_points: 3.5
hinge_at_zero: 0.75
deleting_a_row: no
best_weight: 0.15
