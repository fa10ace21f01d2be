"""Runs one test on the clock, and reports what happened."""

import ast
import opcode
import os
import resource
import sys
import traceback
from time import perf_counter

import jury_doubts as doubts
import jury_loading as loading
import jury_scripts as scripts
import jury_watching as watching
from jury_defined import import_pytest
from jury_stage import begin_test, end_test, send
from jury_values import encode, settle

RAISE_OPCODE = opcode.opmap["RAISE_VARARGS"]
KEPT_FRAMES = 12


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
    while last and last.tb_next:
        last = last.tb_next
    code = last and last.tb_frame.f_code
    in_own_code = bool(code and loading.own_path(code.co_filename))
    is_failure = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    mismatch = watching.mismatch_in(error)
    try:
        message = str(error)
    except Exception:
        message = ""
    return {
        "types": [kind.__name__ for kind in type(error).__mro__[:-1]],
        "message": message[:2000],
        "frames": frames[-KEPT_FRAMES:],
        "deliberate": in_own_code and code.co_code[last.tb_lasti] == RAISE_OPCODE,
        "assertion": not frames and is_failure,
        "doubt": "jury_doubt" in vars(error),
        **({"mismatch": mismatch} if mismatch else {}),
    }


def run_call(test, scope):
    """A bare input, or a stored test whose values the host compares."""
    stage = "setup"
    began = start_clock()
    try:
        scripts.execute(test.get("setup", ""), scope)
        call = ast.parse(test["call"].strip(), scripts.FILE_NAME, "eval")
        watching.watch_arguments(call.body)
        stage = "call"
        try:
            value = settle(scripts.evaluate(call, scope))
        finally:
            stop_clock(began)
        send(value=encode(value), **watching.changed_arguments())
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
    scope = scripts.scope_over(module, test.get("path"))
    watching.forget()
    doubts.forget()
    begin_test(test, loading.CODE["fresh"], loading.CODE["seedsItself"])
    if "source" in test:
        run_whole(lambda: scripts.run(test, scope, module))
        if "raised" in watching.seen:
            watching.seen["raised"] = describe(watching.seen["raised"])
        send(**watching.seen)
    else:
        if "pytest" in test.get("setup", ""):
            import_pytest()
        run_call(test, scope)
    end_test()
