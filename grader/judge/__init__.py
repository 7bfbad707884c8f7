"""Running the checks and reaching verdicts. No student code ever runs in this process."""
