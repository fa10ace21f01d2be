"""Runs one test on the clock, and reports what happened."""

import ast
import opcode
import os
import resource
import sys
import traceback
from time import perf_counter

import jury_loading as loading
import jury_scripts as scripts
from jury_stage import begin_test, end_test, send
from jury_values import encode, settle

RAISE_OPCODE = opcode.opmap["RAISE_VARARGS"]
KEPT_FRAMES = 12
# Arguments are encoded on the clock, so huge ones are not watched.
WATCHED_NODES = 20_000


def start_clock():
    send(pid=os.getpid())
    return perf_counter()


def stop_clock(began):
    elapsed = perf_counter() - began
    for stream in (sys.stdout, sys.__stdout__):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass
    send(ms=elapsed * 1000, peakMb=peak_mb(), **loading.coverage())


def peak_mb():
    units_in_mb = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_in_mb


def describe(error):
    frames = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        path = loading.own_path(frame.f_code.co_filename)
        if path:
            frames.append({"path": path, "line": line or 0, "name": frame.f_code.co_name})
    if isinstance(error, SyntaxError) and loading.own_path(error.filename or ""):
        path = loading.own_path(error.filename)
        frames.append({"path": path, "line": error.lineno or 0, "name": None})

    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    in_own_code = loading.own_path(code.co_filename) is not None
    try:
        message = str(error)
    except Exception:
        message = ""
    return {
        "types": [kind.__name__ for kind in type(error).__mro__[:-1]],
        "message": message[:2000],
        "frames": frames[-KEPT_FRAMES:],
        "deliberate": in_own_code and code.co_code[last.tb_lasti] == RAISE_OPCODE,
        "assertion": not frames and scripts.is_failure(error),
    }


def watch_arguments(call):
    if isinstance(call, ast.Await):
        call = call.value
    if not isinstance(call, ast.Call):
        return
    for index, argument in enumerate(call.args):
        if not isinstance(argument, ast.Starred):
            call.args[index] = scripts.hook_call("__watch__", argument)
    for keyword in call.keywords:
        keyword.value = scripts.hook_call("__watch__", keyword.value)


def run_call(test, scope):
    watched = []

    def watch(argument):
        watched.append((argument, encode(argument, WATCHED_NODES)))
        return argument

    scope["__watch__"] = watch
    stage = "setup"
    began = start_clock()
    try:
        scripts.execute(test.get("setup", ""), scope)
        call = ast.parse(test["call"].strip(), scripts.FILE_NAME, "eval")
        watch_arguments(call.body)
        stage = "call"
        try:
            value = settle(scripts.evaluate(call, scope))
        finally:
            stop_clock(began)
        send(
            value=encode(value),
            before=[before for _, before in watched],
            after=[encode(argument, WATCHED_NODES) for argument, _ in watched],
        )
        if "expected" in test:
            stage = "expected"
            expected = ast.parse(test["expected"].strip(), scripts.FILE_NAME, "eval")
            send(expected=encode(settle(scripts.evaluate(expected, scope))))
    except BaseException as error:
        send(exception=describe(error), stage=stage)


def run_whole(action):
    """Runs a script or a program."""
    began = start_clock()
    try:
        action()
    except BaseException as error:
        send(exception=describe(error), stage="call")
    stop_clock(began)


def run_test(test, module):
    scope = scripts.scope_over(module)
    begin_test(test, loading.CODE["fresh"])
    if test["form"] == "call":
        run_call(test, scope)
    else:
        run_whole(lambda: scripts.run(test["source"], scope, module))
    end_test()
