"""Runs the named case modules on MicroPython, and prints one line of JSON for each case."""

import io
import json
import sys

for module_name in sys.argv[1:]:
    module = __import__(module_name, None, None, ("*",))
    for name in sorted(dir(module)):
        if name.startswith("test_"):
            failure = io.StringIO()
            try:
                getattr(module, name)()
            except Exception as error:
                sys.print_exception(error, failure)
            print(json.dumps([module_name, name, failure.getvalue()]))
