"""Running checks on a loaded submission, and recording what happened. It knows nothing of feedback."""
