"""From a submission's files to workers in which its top-level code has run."""
