"""Calls one hook of a source package's build backend (PEP 517), and writes its result to a file."""

import functools
import importlib
import json
import os
import sys

system, hook, arguments, result_path = json.loads(sys.argv[1])
sys.path[:0] = [os.path.abspath(path) for path in system.get("backend-path", [])]
module, _, inner = system["build-backend"].partition(":")
backend = functools.reduce(getattr, filter(None, inner.split(".")), importlib.import_module(module))
result = getattr(backend, hook)(*arguments) if hasattr(backend, hook) else None
with open(result_path, "w", encoding="utf-8") as file:
    json.dump(result, file)
