"""The Python runner: `serve LINE` loads the code once and forks for each test, `program` runs it."""

import ast
import gc
import json
import opcode
import os
import resource
import sys
import traceback
from time import perf_counter

import jury_loading as loading
import jury_scripts as scripts
from jury_stage import begin_test, end_test, open_world, send
from jury_values import encode, settle

RAISE_OPCODE = opcode.opmap["RAISE_VARARGS"]
KEPT_FRAMES = 12
# Arguments are encoded on the clock, so huge ones are not watched.
WATCHED_NODES = 20_000

os.set_inheritable(3, False)
requests = open(3, "rb", closefd=False)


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
    units_in_mb = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_in_mb
    send(ms=elapsed * 1000, peakMb=peak, **loading.coverage())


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


def run_forked(test, module):
    # A byte through this pipe tells a test that ended from one that called os._exit(0).
    reading, writing = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.setpgid(0, 0)
            scope = scripts.scope_over(module)
            begin_test(test, loading.CODE["fresh"])
            if test["form"] == "call":
                run_call(test, scope)
            else:
                run_whole(lambda: scripts.run(test["source"], scope, module))
            end_test()
            os.write(writing, b".")
        finally:
            os._exit(0)
    os.close(writing)
    _, status = os.waitpid(pid, 0)
    try:
        os.killpg(pid, 9)
    except OSError:
        pass
    ended = os.read(reading, 1)
    os.close(reading)
    # The fork may have been killed in the middle of a line.
    os.write(3, b"\n")
    if ended:
        send(done=True)
    else:
        send(done=True, exit=os.waitstatus_to_exitcode(status))


def serve(skip_from):
    began = start_clock()
    try:
        module, demo_failure = loading.load_module(skip_from, send)
    except BaseException as error:
        stop_clock(began)
        send(exception=describe(error), done=True)
        return
    stop_clock(began)
    if demo_failure:
        send(demoFailure=describe(demo_failure))
    send(done=True)
    # Otherwise a collection in a fork copies every page of the heap.
    gc.freeze()
    for line in requests:
        run_forked(json.loads(line), module)


open_world(loading.CODE.get("locale"))
if sys.argv[1] == "serve":
    serve(int(sys.argv[2]))
else:
    begin_test({}, is_fresh=True)
    run_whole(loading.run_program)
    end_test()
