"""Makes Pyodide behave as `python3` does, then runs the script that the arguments name."""

import asyncio
import json
import os
import runpy
import sys
import traceback


def main(given):
    given = json.loads(given)
    os.environ.update(given["env"])
    arguments = given["arguments"]
    while arguments[0].startswith("-") and not arguments[0].endswith("c"):
        arguments.pop(0)
    paths = filter(None, os.environ.get("PYTHONPATH", "").split(":"))
    try:
        if arguments[0].startswith("-"):
            sys.argv = ["-c", *arguments[2:]]
            exec(arguments[1], {"__name__": "__main__"})
        else:
            sys.argv = arguments
            sys.path[:1] = [os.path.dirname(os.path.abspath(arguments[0])), *paths]
            runpy.run_path(os.path.abspath(arguments[0]), run_name="__main__")
        return 0
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else int(exit.code is not None)
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()


main
