"""From the judge's record of the calls to feedback. Nothing here runs student code or changes a verdict."""
