first_centre: 5/3
second_seed: 0.9
explained: 0.9
weight_on_mistakes: 0.5
needs_labels: adaboost
