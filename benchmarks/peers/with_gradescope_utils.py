"""The peer gradescope-utils + Hypothesis."""

import io
import json
import sys
import unittest

from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from plain import planned

methods = {
    f"test_{name}": weight(1)(lambda _, test=test: test()) for name, test in planned(live=True).items()
}
suite = unittest.defaultTestLoader.loadTestsFromTestCase(type("Homework", (unittest.TestCase,), methods))
results = io.StringIO()
JSONTestRunner(stream=results).run(suite)
sys.exit(json.loads(results.getvalue())["score"] < len(methods))
