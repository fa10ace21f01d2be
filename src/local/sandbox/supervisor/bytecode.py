"""Spares a Python runner the compiling of its own modules, which would be a third of its start."""

import marshal
import os
from binascii import a2b_base64, b2a_base64

# `importlib` would only slow every fork.
from _frozen_importlib_external import MAGIC_NUMBER, cache_from_source

UNCHECKED_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)


def lay_bytecode(known, files):
    """Gives what it had to compile, for the host to keep. No code of the command's has run yet."""
    compiled = {}
    for path, kept in known.items():
        try:
            if kept is None:
                code = compile(files[path], path, "exec", dont_inherit=True)
                kept = compiled[path] = b2a_base64(marshal.dumps(code)).decode()
            os.makedirs(os.path.dirname(cache_from_source(path)), exist_ok=True)
            with open(cache_from_source(path), "xb") as file:
                file.write(UNCHECKED_HEADER + a2b_base64(kept))
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return compiled
