majority_error: 0.6
stump_error: 0.3
lowest_error: 0.1
samples_needed: 224
stump_can_lose: false
