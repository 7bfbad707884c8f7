"""A Grade in each form that people read. Nothing here reaches a verdict."""
