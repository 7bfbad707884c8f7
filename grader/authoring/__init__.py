"""What an assignment's author runs: `new`, `build`, `audit`, and `grade --fresh`."""
