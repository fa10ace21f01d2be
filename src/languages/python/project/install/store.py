"""What the download step leaves for the build step, and what both need in order to read it."""

import email
import hashlib
import importlib.util
import json
import os
import re
import sys
import venv

WORKSPACE = "/workspace"
DOWNLOADS = WORKSPACE + "/.jury/downloads"
WHEELS = DOWNLOADS + "/wheels"
SOURCES = DOWNLOADS + "/sources"
STATE = DOWNLOADS + "/state.json"
# The key of the project's own list of requirements. The others are what source packages are built with.
PROJECT = "project"
# The key of what the project itself is built with.
BUILDER = "builder"
OLDEST_PIP = 22
LEGACY_BUILD = {
    "requires": ["setuptools>=40.8.0", "wheel"],
    "build-backend": "setuptools.build_meta:__legacy__",
}


def read(path):
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def write(path, text):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def read_toml(path):
    try:
        import tomllib
    except ImportError:
        from pip._vendor import tomli as tomllib
    return tomllib.loads(read(path))


def read_state():
    """
    `lists` has the chosen wheels and sources of each list of requirements, or null where pip stopped
    at a source that it knew nothing about. `sources` has each one's folder, and what pip was told of it.
    """
    return json.loads(read(STATE) or '{"lists": {}, "sources": {}, "builds": [], "learned": {}}')


def key_of(requirements):
    return hashlib.sha256(json.dumps(sorted(set(requirements))).encode()).hexdigest()[:16]


def build_system(folder):
    declared = read_toml(folder + "/pyproject.toml").get("build-system", {})
    return {**LEGACY_BUILD, **declared}


def summary_of(metadata):
    """The fields that decide what pip chooses."""
    message = email.message_from_string(metadata)
    fields = ("Name", "Version", "Requires-Python", "Requires-Dist", "Provides-Extra")
    return {field: sorted(" ".join(value.split()) for value in message.get_all(field, [])) for field in fields}


def find_pip():
    """Makes pip importable, and gives its folder. The machine's own saves the seconds that a new one takes."""
    if pip_release() < OLDEST_PIP and importlib.util.find_spec("ensurepip"):
        venv.create("/tmp/pip", symlinks=True, with_pip=True)
        sys.path.insert(0, site_of("/tmp/pip"))
    if pip_release() < OLDEST_PIP:
        sys.exit("This machine's Python has no pip %d or newer. `jury doctor` says how to get one." % OLDEST_PIP)
    return os.path.dirname(importlib.util.find_spec("pip").origin)


def pip_release():
    """Zero where there is none. It is not imported, since a newer one may have to take its place."""
    found = importlib.util.find_spec("pip")
    return int(re.search(r'__version__ = .(\d+)', read(found.origin))[1]) if found and found.origin else 0


def site_of(environment):
    return "%s/lib/python%d.%d/site-packages" % (environment, *sys.version_info[:2])
