"""Installs the project as `pip install -e` would, for this run alone, so that no stale build is tested.

It runs in the environment that holds the build backend. The argument is the Python that runs the tests.
"""

import configparser
import functools
import glob
import importlib
import json
import os
import sys
import zipfile

PLACE = "/tmp/project"
# A project comes without its history. A high version meets every test of "at least".
VERSION_VARIABLES = [
    "SETUPTOOLS_SCM_PRETEND_VERSION",
    "PDM_BUILD_SCM_VERSION",
    "POETRY_DYNAMIC_VERSIONING_BYPASS",
    "UV_DYNAMIC_VERSIONING_BYPASS",
    "PBR_VERSION",
]


def build_wheel():
    with open(sys.prefix + "/build-system.json", encoding="utf-8") as file:
        system = json.load(file)
    os.environ.update(dict.fromkeys(VERSION_VARIABLES, "9999.0.0"))
    os.environ["PATH"] = sys.prefix + "/bin:" + os.environ["PATH"]
    del os.environ["PYTHONPATH"]
    sys.path[:0] = [os.path.abspath(path) for path in system.get("backend-path", [])]
    module, _, inner = system["build-backend"].partition(":")
    backend = functools.reduce(getattr, filter(None, inner.split(".")), importlib.import_module(module))
    os.makedirs(PLACE + "/bin")
    return os.path.join(PLACE, backend.build_editable(PLACE))


def write_scripts(python):
    entry_points = configparser.ConfigParser(delimiters="=", interpolation=None)
    entry_points.optionxform = str
    entry_points.read(glob.glob(PLACE + "/site/*.dist-info/entry_points.txt"))
    for name, target in entry_points["console_scripts"].items() if "console_scripts" in entry_points else []:
        module, _, function = (part.strip() for part in target.split("[")[0].partition(":"))
        path = "%s/bin/%s" % (PLACE, name)
        with open(path, "w", encoding="utf-8") as file:
            file.write("#!%s\nimport sys\nfrom importlib import import_module\n" % python)
            file.write("sys.exit(import_module(%r).%s())\n" % (module, function))
        os.chmod(path, 0o755)


tests_python = sys.argv[1]
with zipfile.ZipFile(build_wheel()) as wheel:
    wheel.extractall(PLACE + "/site")
write_scripts(tests_python)
