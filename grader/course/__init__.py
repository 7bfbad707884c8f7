"""A course on disk: its policy, its assignments and their stored cases."""
