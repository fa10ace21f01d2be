"""Starts a coding agent in the workspace, and says what it has changed whenever the host asks.

The agent talks to the host over descriptors 3 and 4. Every file that it may have touched is read
here, within its own walls, so no link of its making leads the host anywhere.
"""

import json
import os
import select
import shutil
import stat
import subprocess
import sys
from binascii import a2b_base64, b2a_base64

import landlock
from meter import MB
from overlay import lay_overlay

AGENT_INPUT, AGENT_OUTPUT = 3, 4
# What tools leave behind, which is no part of a change whether or not the project ignores it.
LITTER = """.jury* node_modules __pycache__/ *.py[co] *.egg-info/ .*_cache/ .hypothesis/ .venv/ .tox/ .coverage
/target/ /.gradle/ /coverage/ /.claude/ /.codex/ /.gemini/ /.opencode/""".split()


class Tree:
    """The workspace as it began, in a repository apart from the one that the agent may commit to."""

    def __init__(self, paths, env):
        self.folder = os.path.join(env["TMPDIR"], ".jury-git")
        self.env = {"PATH": env["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_DIR": self.folder}
        self.git("init", "--quiet", "--template=")
        self.git("config", "core.bare", "false")
        self.git("config", "user.name", "Juror")
        self.git("config", "user.email", "juror@localhost")
        write(self.folder + "/info/exclude", "\n".join(LITTER).encode())
        write(self.folder + "/info/attributes", b"* -text -ident -working-tree-encoding")
        self.git("add", "--all")
        # A project may hold files that its own rules ignore.
        listed = b"\0".join(os.fsencode(path) for path in paths if os.path.isfile(path))
        self.git("update-index", "--add", "-z", "--stdin", given=listed)
        self.git("commit", "--quiet", "--allow-empty", "--message", "The code as it was brought")
        shutil.copytree(self.folder, ".git")

    def git(self, *words, given=b""):
        try:
            return subprocess.run(["git", *words], env=self.env, input=given, stdout=subprocess.PIPE, check=True).stdout
        except FileNotFoundError:
            sys.exit("git is not installed.")

    def change(self, most):
        self.git("add", "--all")
        names = self.git("diff", "--cached", "--name-only", "--no-renames", "-z").split(b"\0")[:-1]
        if len(names) > most["files"]:
            return {"refused": "It changes %d files, and a proposal can change %d." % (len(names), most["files"])}
        change = {"bytes": {}, "executable": {}, "removed": []}
        room = most["bytes"]
        for path in map(os.fsdecode, names):
            if os.path.islink(path) or os.path.isdir(path + "/.git"):
                return {"refused": "%s is a link or a repository, which a proposal cannot hold." % path}
            if not os.path.isfile(path):
                change["removed"].append(path)
                continue
            room -= os.path.getsize(path)
            if room < 0:
                return {"refused": "With %s, the changed files pass %d MB." % (path, most["bytes"] // MB)}
            change["bytes"][path] = read(path)
            change["executable"][path] = bool(os.stat(path).st_mode & stat.S_IXUSR)
        return change


def write(path, data):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(data)


def read(path):
    with open(path, "rb") as file:
        return b2a_base64(file.read(), newline=False).decode()


def lift_folders(paths):
    """A folder in an overlay's lower layer cannot be renamed, so each of the project's is made anew."""
    for folder in {path.split("/")[0] for path in paths if "/" in path}:
        if os.path.isdir(folder) and not os.path.islink(folder):
            shutil.move(folder, ".jury-lifted")
            os.rename(".jury-lifted", folder)


def attend(command, machine):
    orders, env, limits = command["attends"], command["env"], command["limits"]
    if "closedPorts" in command:
        # The jail's mounts decide what can be written. The layers that were copied hold the real secrets.
        places = ["/" + name for name in os.listdir("/") if name != "layers"]
        landlock.confine([], places, True, command["closedPorts"], listed=["/"])
    lay_overlay(command)
    lift_folders(orders["paths"])
    tree = Tree(orders["paths"], env)
    lay_overlay(orders["edits"])
    os.makedirs(env["HOME"], exist_ok=True)
    sign_in = {os.path.join(env["HOME"], path): text for path, text in orders["home"].items()}
    for path, text in sign_in.items():
        write(path, a2b_base64(text))

    streams = {"stdin": AGENT_INPUT, "stdout": AGENT_OUTPUT}
    try:
        agent = subprocess.Popen(command["argv"], env=env, preexec_fn=landlock.shield_parent, **streams)
    except OSError as error:
        sys.exit("%s cannot be started: %s." % (command["argv"][0], error.strerror))
    os.closerange(AGENT_INPUT, AGENT_OUTPUT + 1)

    while agent.poll() is None:
        if select.select([sys.stdin], [], [], 0.25)[0]:
            if not sys.stdin.buffer.readline():
                return
            # The agent may have renewed its sign-in, and the new one must be kept out of the record too.
            renewed = [read(path) for path in sign_in if os.path.isfile(path)]
            print(json.dumps({"change": tree.change(orders["most"]), "signIn": renewed}), flush=True)
        elif machine.memory_in_use() > limits["memoryMb"] * MB:
            sys.exit("It used more than %d MB of memory." % limits["memoryMb"])
        elif machine.disk_in_use(exactly=False) > limits["diskMb"] * MB:
            sys.exit("It wrote more than %d MB of files." % limits["diskMb"])
    sys.exit("It ended with status %d." % agent.returncode)
