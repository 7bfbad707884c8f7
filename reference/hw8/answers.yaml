first_return: 2
endless_value: 15
best_action_chance: 0.84
updated_entry: 5.5
random_actions: yes
