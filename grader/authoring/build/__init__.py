"""`grader build`: drawing and storing the cases, and writing what students receive."""
