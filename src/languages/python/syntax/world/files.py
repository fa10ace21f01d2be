import os


def add_files(world):
    given = {}

    def write(path, content):
        from pathlib import Path

        file = Path(os.path.abspath(path))
        before = given[file][0] if file in given else file.read_bytes() if file.exists() else None
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        given[file] = before, file.read_bytes()
        return path

    def take_back(keep_changed=False):
        for file, (before, content) in given.items():
            if keep_changed and not (file.exists() and file.read_bytes() == content):
                continue
            if before is None:
                file.unlink(missing_ok=True)
            else:
                file.write_bytes(before)

    world.file, world.take_back_files = write, take_back
    world.callback(take_back)
