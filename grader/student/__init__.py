"""What a student runs: starting an assignment, checking it and debugging it."""
