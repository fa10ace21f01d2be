"""Builds the downloaded sources and installs everything, with no network and none of the user's settings.

What a source needs is known only once it has run. If some of that was not downloaded, this step
prints what it learned and exits, and is run again after another download.
"""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile

from store import (
    BUILDER,
    DOWNLOADS,
    PROJECT,
    WORKSPACE,
    build_system,
    find_pip,
    key_of,
    read,
    read_state,
    site_of,
    summary_of,
    write,
)

NEEDS_DOWNLOAD = 75
VENV = WORKSPACE + "/.jury/venv"
HERE = os.path.dirname(os.path.abspath(__file__))
PIP = find_pip()
PIP_OPTIONS = "install --quiet --no-index --no-deps --ignore-installed --no-cache-dir --disable-pip-version-check".split()

state = read_state()
asked = {"builds": [], "learned": {}}
under_way = []


class Lacking(Exception):
    """`asked` says what."""


def main():
    try:
        install(settled(PROJECT), VENV)
    except Lacking:
        print(json.dumps(asked))
        sys.exit(NEEDS_DOWNLOAD)
    os.symlink(site_of(VENV), WORKSPACE + "/.jury/site-packages")
    register_project(**state["project"])
    # For a Python that a test command starts by its path, with variables of its own.
    write(site_of(VENV) + "/jury-hooks.pth", "/tmp/hooks\n")
    if state["lists"].get(BUILDER):
        install(state["lists"][BUILDER], WORKSPACE + "/.jury/builder")
        write(WORKSPACE + "/.jury/builder/build-system.json", json.dumps(state["system"]))
    shutil.rmtree(DOWNLOADS)
    shutil.rmtree(HERE)


def settled(key):
    """The packages of a list, if pip chose them knowing what each source truly requires."""
    chosen = state["lists"][key]
    unknown = [each for each, source in state["sources"].items() if not all(map(source["told"].get, ["Name", "Version"]))]
    doubtful = chosen["sources"] if chosen else [each for each in unknown if each not in under_way]
    # All are tried, so that one more download serves them all.
    if not all([was_told_truly(each) for each in doubtful]) or not chosen:
        raise Lacking
    return chosen


def was_told_truly(key):
    try:
        summary = state["learned"].get(key) or summary_of(metadata_of(key))
    except Lacking:
        return False
    if summary != state["sources"][key]["told"]:
        asked["learned"][key] = summary
    return key not in asked["learned"]


def install(chosen, environment):
    wheels = chosen["wheels"] + [wheel_of(key) for key in chosen["sources"]]
    venv.create(environment, symlinks=True, clear=True)
    if wheels:
        run([environment + "/bin/python", "-I", PIP, *PIP_OPTIONS, *wheels], "The packages could not be unpacked.")


@functools.lru_cache(maxsize=None)
def metadata_of(key):
    folder = tempfile.mkdtemp()
    name = call(key, builder_of(key), "prepare_metadata_for_build_wheel", folder)
    if name:
        return read("%s/%s/METADATA" % (folder, name))
    with zipfile.ZipFile(wheel_of(key)) as wheel:
        path = next(name for name in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return wheel.read(path).decode()


@functools.lru_cache(maxsize=None)
def wheel_of(key):
    folder = tempfile.mkdtemp()
    return os.path.join(folder, call(key, builder_of(key), "build_wheel", folder))


@functools.lru_cache(maxsize=None)
def builder_of(key):
    """An environment with what the source declares that it is built with, and what its backend then adds."""
    if key in under_way:
        sys.exit("%s cannot be built, since it is among its own build requirements." % name_of(key))
    under_way.append(key)
    try:
        declared = build_system(state["sources"][key]["folder"])["requires"]
        added = call(key, environment_of(key_of(declared)), "get_requires_for_build_wheel") or []
        if key_of(declared + added) not in state["lists"]:
            asked["builds"].append(declared + added)
            raise Lacking
        return environment_of(key_of(declared + added))
    finally:
        under_way.pop()


@functools.lru_cache(maxsize=None)
def environment_of(key):
    environment = tempfile.mkdtemp()
    install(settled(key), environment)
    return environment


def call(key, environment, hook, *arguments):
    folder = state["sources"][key]["folder"]
    result = tempfile.mkdtemp() + "/result.json"
    order = json.dumps([build_system(folder), hook, arguments, result])
    run(
        [environment + "/bin/python", "-I", HERE + "/call_backend.py", order],
        "%s has no wheel, and its build, which has no network, failed." % name_of(key),
        cwd=folder,
        env={**os.environ, "PATH": environment + "/bin:" + os.environ["PATH"]},
    )
    return json.loads(read(result))


def name_of(key):
    told = state["sources"][key]["told"]
    return " ".join(told["Name"] + told["Version"]) or "A package from a repository or an address"


def run(argv, failure, **options):
    ended = subprocess.run(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
    if ended.returncode != 0:
        sys.exit("%s\n%s" % (ended.stdout[-4000:].decode(errors="replace").rstrip(), failure))


def register_project(name, version, folders):
    """Many packages ask importlib.metadata for their own version."""
    site = site_of(VENV)
    if name:
        folder = "%s/%s-%s.dist-info" % (site, re.sub(r"\W+", "_", name), version)
        write(folder + "/METADATA", "Metadata-Version: 2.1\nName: %s\nVersion: %s\n" % (name, version))
    inner = [os.path.join(WORKSPACE, folder) for folder in folders if not folder.startswith((".", "/"))]
    write(site + "/local-requirements.pth", "".join("%s/src\n%s\n" % (each, each) for each in inner))


main()
