"""`grader batch`: grading a class, and the folder that holds its results and adjustments."""
