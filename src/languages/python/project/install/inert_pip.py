"""Runs pip so that it chooses and downloads packages, and runs nothing of theirs.

pip learns about a source package by starting its build backend. Here that process never starts. The
source is put aside for the build step, and pip is told what that step found, or else what PKG-INFO says.
"""

import hashlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile

from store import SOURCES, STATE, read, read_state, summary_of, write

UNKNOWN_SOURCE = 75
CHOSEN_SOURCE = ".source.whl"
HOOK_RUNNER = "_in_process.py"
# musl's loader is asked for its version, to choose among wheels.
PROGRAMS = re.compile(r"git|hg|svn|bzr|true|/lib/ld-musl[\w.-]+")


class Popen(subprocess.Popen):
    def __init__(self, args, **options):
        if len(args) == 4 and args[1].endswith(HOOK_RUNNER):
            answer(args[2], args[3], options["cwd"])
            args = ["true"]
        given = options.get("env") or os.environ
        options["env"] = {name: value for name, value in given.items() if not name.startswith("PIP_")}
        super().__init__(args, **options)


def refuse(event, args):
    """Holds even if a new pip starts its backends in another way: the download then fails."""
    if event == "subprocess.Popen" and not PROGRAMS.fullmatch(os.fsdecode(args[0])):
        raise FileNotFoundError("%s is not started while packages are downloaded." % args[0])
    if event in ("os.system", "os.exec"):
        raise PermissionError("No program is started while packages are downloaded.")
    # Through a link, an archive could read or write outside its folder. tarfile makes a copy instead.
    if event in ("os.symlink", "os.link") and not args[1].startswith(SOURCES):
        raise PermissionError("No link is made while packages are downloaded.")


def answer(hook, control, folder):
    """The protocol is that of pyproject-hooks: arguments and result are files in the control folder."""
    given = json.loads(read(control + "/input.json"))["kwargs"]
    if hook == "prepare_metadata_for_build_wheel":
        key = key_of_source(folder)
        told = put_aside(folder, key)
        result = "%s-%s.dist-info" % (re.sub(r"\W+", "_", told["Name"][0]), re.sub(r"[^\w.+!]", "_", told["Version"][0]))
        fields = ["%s: %s\n" % (field, value) for field, values in told.items() for value in values]
        write("%s/%s/METADATA" % (given["metadata_directory"], result), "Metadata-Version: 2.1\n" + "".join(fields))
        write(given["metadata_directory"] + "/source", key)
    elif hook == "build_wheel":
        # pip builds only what it has chosen, so an empty wheel marks the choice.
        result = read(os.path.dirname(given["metadata_directory"]) + "/source") + CHOSEN_SOURCE
        write("%s/%s" % (given["wheel_directory"], result), "")
    else:
        result = []
    write(control + "/output.json", json.dumps({"unsupported": False, "return_val": result}))


def put_aside(folder, key):
    """Gives what is known of the source. With not even a name, pip cannot go on until it is built."""
    state, root = read_state(), root_of(folder)
    kept = "%s/%s" % (SOURCES, key)
    if key not in state["sources"]:
        shutil.copytree(root, kept, symlinks=True)
        forget_passwords(kept + "/.git")
    told = state["learned"].get(key) or summary_of(read(folder + "/PKG-INFO"))
    state["sources"][key] = {"folder": kept + folder[len(root) :], "told": told}
    write(STATE, json.dumps(state))
    if not (told["Name"] and told["Version"]):
        os._exit(UNKNOWN_SOURCE)
    return told


def root_of(folder):
    """Where pip unpacked or cloned the source, of which the package may be a subdirectory."""
    found = re.match(re.escape(tempfile.gettempdir()) + "/pip-[^/]+/[^/]+", os.path.realpath(folder))
    if not found:
        sys.exit("A package requires the folder %s, and only what can be downloaded is installed." % folder)
    return found.group()


def key_of_source(folder):
    """The same in every round. Links are removed that lead out of the source, since files are read here."""
    root = root_of(folder)
    digest = hashlib.sha256(folder[len(root) :].encode())
    for parent, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if name != ".git")
        for path in sorted(os.path.join(parent, name) for name in folders + files if name != ".git"):
            if not os.path.realpath(path).startswith(root + "/"):
                os.unlink(path)
            elif os.path.isfile(path):
                with open(path, "rb") as file:
                    digest.update(os.fsencode(path[len(root) :]) + hashlib.sha256(file.read()).digest())
    return digest.hexdigest()[:16]


def forget_passwords(repository):
    """The history stays, since a build may take its version from a tag."""
    for parent, _, files in os.walk(repository):
        if "config" in files:
            write(parent + "/config", re.sub(r"(?<=://)[^/\s]+@", "", read(parent + "/config")))


if __name__ == "__main__":
    subprocess.Popen = Popen
    sys.addaudithook(refuse)
    sys.path.append(os.path.dirname(sys.argv.pop(1)))
    runpy.run_module("pip", run_name="__main__")
