"""Makes Pyodide behave as `python3` does, then runs the script that the arguments name."""

import asyncio
import contextlib
import errno
import json
import os
import re
import runpy
import selectors
import socket
import subprocess
import sys
import threading
import time
import traceback
import types

TOO_WIDE = re.compile(r"convert to C (ssize_t|long)|index-sized integer|x <= sys\.maxsize")
MONITOR = 4


class NoSockets(selectors.SelectSelector):
    def select(self, timeout=None):
        real_sleep(1 if timeout is None else timeout)
        return []


class Loop(asyncio.SelectorEventLoop):
    """Pyodide's own loop is JavaScript's, which cannot be waited for."""

    def __init__(self):
        super().__init__(NoSockets())

    _make_self_pipe = _close_self_pipe = _write_to_self = lambda self: None


def block(what):
    """In a batch this marks the test as neither passed nor failed."""
    reason = f"The portable sandbox has no {what}."
    with contextlib.suppress(OSError):
        os.write(3, json.dumps({"blocked": reason}).encode() + b"\n")
    return reason


def lacks(what):
    def refuse(*_, **__):
        raise OSError(block(what))

    return refuse


def on_raise(_code, _offset, error):
    """Pyodide's lengths and indexes have 32 bits, where the user's Python has 64."""
    if isinstance(error, (OverflowError, ValueError)) and TOO_WIDE.search(str(error)):
        block("64-bit lengths or indexes")


def sys_attribute(name):
    """Code takes `sys.maxsize` for infinity, and the standard library for the largest length."""
    if name != "maxsize":
        raise AttributeError(f"module 'sys' has no attribute {name!r}")
    is_library = sys._getframe(1).f_globals.get("__name__", "").partition(".")[0] in sys.stdlib_module_names
    return 2**31 - 1 if is_library else 2**63 - 1


def no_network(*_, **__):
    raise OSError(errno.ENETUNREACH, "Network is unreachable")


threading.Thread.start = lacks("threads")
subprocess.Popen._execute_child = os.system = lacks("child processes")
time.tzset = lacks("way to change the time zone")
subprocess._can_fork_exec = True
socket.socket.bind = lacks("way to start a server")
socket.socket.connect = socket.getaddrinfo = no_network
del sys.maxsize
sys.__getattr__ = sys_attribute
sys.monitoring.use_tool_id(MONITOR, "portable sandbox")
sys.monitoring.register_callback(MONITOR, sys.monitoring.events.RAISE, on_raise)
sys.monitoring.set_events(MONITOR, sys.monitoring.events.RAISE)
# Nothing of JavaScript's can be imported.
sys.meta_path[:] = [each for each in sys.meta_path if type(each).__name__ != "JsFinder"]
for name in [name for name in sys.modules if name.partition(".")[0] in ("js", "pyodide_js")]:
    del sys.modules[name]

real_sleep = time.sleep
asyncio._set_running_loop(None)
asyncio.events._set_event_loop_policy(None)
asyncio.run = asyncio.runners.run
asyncio.events._get_event_loop_policy()._loop_factory = Loop
# It only ever fails, and a runner looks for it.
del os.fork
resource = sys.modules["resource"] = types.ModuleType("resource")
resource.RUSAGE_SELF, resource.getrusage = 0, lambda _: types.SimpleNamespace(ru_maxrss=0)


def main(given):
    given = json.loads(given)
    os.environ.update(given["env"])
    os.environ["PYTHONTZPATH"] = "/usr/share/zoneinfo"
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


main  # noqa: B018 Pyodide returns the last value to its caller.
