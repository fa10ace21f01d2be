"""Makes the workspace the tree that a command asks for: removes, writes, and sets modes."""

import os
from binascii import a2b_base64

WORKSPACE = os.getcwd()


class CannotLay(Exception):
    pass


def lay_overlay(command):
    try:
        for path in command.get("removed", []):
            remove(path)
        for path, text in command.get("bytes", {}).items():
            write(path, a2b_base64(text))
        for path, text in command["files"].items():
            write(path, text.encode("utf-8", "replace"))
        for path, executable in command.get("executable", {}).items():
            check_inside(path)
            os.chmod(path, 0o755 if executable else 0o644)
    except (OSError, ValueError) as error:
        raise CannotLay("Cannot write %r: %s" % (path, error)) from error


def in_workspace(path):
    return (os.path.realpath(path) + "/").startswith(WORKSPACE + "/")


def check_inside(path):
    if not in_workspace(path):
        raise ValueError("it is outside the workspace")


def remove(path):
    folder = os.path.dirname(path)
    check_inside(folder)
    if os.path.lexists(path):
        os.unlink(path)
    while folder and os.path.isdir(folder) and not os.path.islink(folder) and not os.listdir(folder):
        os.rmdir(folder)
        folder = os.path.dirname(folder)


def write(path, data):
    check_inside(os.path.dirname(path))
    if os.path.islink(path):
        os.unlink(path)
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)
