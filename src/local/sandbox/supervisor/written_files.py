"""Finds the files that a test wrote, and puts the workspace back so that no test sees another's."""

import os
import stat

from streams import digest

# The workspace is read after every test, so in a large project only its top is watched.
WATCHED_ENTRIES = 300
RESTORED_BYTES = 2**20
REPORTED_FILES = 10
REPORTED_CHARACTERS = 1000
UNWATCHED = {".git", ".venv", "node_modules", "__pycache__"}


class Workspace:
    def __init__(self):
        self.unwatched = set()
        self.remember(self.list(WATCHED_ENTRIES))

    def take_written(self, keep):
        """The files written since the last call. Unless they are kept, they are undone."""
        now = self.list(float("inf"))
        changed = sorted(
            path
            for path, stats in now.items()
            if stat.S_ISREG(stats.st_mode) and stamp(stats) != stamp(self.known.get(path))
        )
        written = {path: brief(read(path) or b"") for path in changed[:REPORTED_FILES]}
        if not keep:
            self.restore(now, changed)
        elif changed:
            self.remember(now)
        return written

    def list(self, most):
        """Breadth first. Folders met after `most` entries are never watched."""
        entries = {}
        folders = [""]
        for folder in folders:
            if len(entries) > most:
                self.unwatched.add(folder)
            if folder in self.unwatched:
                continue
            for name in os.listdir(folder or "."):
                if name in UNWATCHED or name.startswith(".jury"):
                    continue
                try:
                    stats = entries[folder + name] = os.lstat(folder + name)
                except OSError:
                    continue
                if stat.S_ISDIR(stats.st_mode) and stats.st_mode & stat.S_IRUSR:
                    folders.append(folder + name + "/")
        return entries

    def remember(self, entries):
        self.known = entries
        self.contents = {
            path: read(path)
            for path, stats in entries.items()
            if stat.S_ISREG(stats.st_mode) and stats.st_size <= RESTORED_BYTES
        }

    def restore(self, now, changed):
        for path in now.keys() - self.known.keys():
            remove(path)
        for path in changed + list(self.known.keys() - now.keys()):
            if self.contents.get(path) is None:
                continue
            remove(path)
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "wb") as file:
                file.write(self.contents[path])
            os.chmod(path, self.known[path].st_mode)
            self.known[path] = os.lstat(path)


def stamp(stats):
    return stats and (stats.st_size, stats.st_ctime_ns)


def read(path):
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return None


def remove(path):
    if os.path.isdir(path) and not os.path.islink(path):
        import shutil

        shutil.rmtree(path, ignore_errors=True)
    elif os.path.lexists(path):
        os.unlink(path)


def brief(data):
    text = data[: 4 * REPORTED_CHARACTERS].decode("utf-8", "replace")
    if len(text) <= REPORTED_CHARACTERS and "\0" not in text and "\ufffd" not in text:
        return text
    start = "" if "\0" in text else text[:REPORTED_CHARACTERS]
    return "%s… (%d bytes, SHA-256 %s)" % (start, len(data), digest(data)[:16])
