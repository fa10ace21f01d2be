"""With no mounts each run has a folder of its own, and installers write that folder's path into files."""

import json
import os
import subprocess

NOTE = ".jury-made-in-"


def note_mentions(folder):
    """Before a workspace is packed, lists the text files and the links that name its folder."""
    found = subprocess.run(["grep", "-rlIF", "--null", folder, "."], stdout=subprocess.PIPE)
    paths = [os.fsdecode(path) for path in found.stdout.split(b"\0") if path]
    for parent, folders, files in os.walk("."):
        named = (os.path.join(parent, name) for name in folders + files)
        paths += [path for path in named if os.path.islink(path) and os.readlink(path).startswith(folder)]
    with open(NOTE + os.urandom(4).hex(), "w") as file:
        json.dump({"folder": folder, "paths": paths}, file)


def mend_mentions(folder):
    """Makes the files of the layers that were copied here name this run's folder."""
    for name in os.listdir("."):
        if not name.startswith(NOTE):
            continue
        with open(name) as file:
            note = json.load(file)
        os.unlink(name)
        for path in note["paths"]:
            try:
                mend(path, os.fsencode(note["folder"]), os.fsencode(folder))
            except OSError:
                # A later layer has replaced it.
                continue


def mend(path, old, new):
    if os.path.islink(path):
        target = os.readlink(os.fsencode(path))
        os.unlink(path)
        os.symlink(target.replace(old, new), path)
        return
    before = os.stat(path)
    with open(path, "r+b") as file:
        text = file.read().replace(old, new)
        file.seek(0)
        file.write(text)
        file.truncate()
    # Build tools take a newer file for a changed one.
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
