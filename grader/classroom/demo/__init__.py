"""`grader demo-class`: a synthetic class to try the tools on."""
