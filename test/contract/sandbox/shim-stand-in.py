"""The four commands of sandbox-shim that the container backend uses, as `Files` reads them."""

import os
import shutil
import struct
import sys

SUCCESS, FILE_ERROR, DATA = range(3)
command, path, *flags = sys.argv[1:]
control = sys.stderr.buffer if command == "read" else sys.stdout.buffer


def frame(kind, payload=b""):
    control.write(b"SBXF" + struct.pack("<BBI", 1, kind, len(payload)) + payload)
    control.flush()


try:
    if command == "stat":
        found = os.stat(path)
        fields = (found.st_size, found.st_mode, found.st_uid, found.st_gid)
        frame(DATA, struct.pack("<BQIIIqqq", 0, *fields, 0, 0, 0))
    elif command == "remove":
        if os.path.exists(path) or "--force" not in flags:
            os.remove(path)
        frame(SUCCESS)
    else:
        with open(path, {"read": "rb", "write": "wb"}[command]) as file:
            frame(SUCCESS)
            ends = (file, sys.stdout.buffer) if command == "read" else (sys.stdin.buffer, file)
            shutil.copyfileobj(*ends)
        frame(SUCCESS)
except OSError as error:
    frame(FILE_ERROR, struct.pack("<i", error.errno) + error.strerror.encode())
