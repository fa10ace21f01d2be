"""Loads the code, then keeps its tests apart: by a fork for each, or else by loading it again."""

import ast
import contextlib
import gc
import io
import json
import os
import re
import sys

import jury_doubts
import jury_loading as loading
import jury_values
from jury_defined import import_pytest
from jury_stage import open_world, send, world
from jury_tests import describe, peak_mb, run_test, start_clock, stop_clock

# A fork costs about this much.
QUICK_LOAD_SECONDS = 0.002
SHARED_GROWTH_MB = 20
STATELESS = {
    *"__future__ abc bisect collections collections.abc copy dataclasses enum fractions".split(),
    *"functools hashlib heapq itertools json math operator re statistics string typing".split(),
    "unicodedata",
}
REACHING_OUT = (b"import", b"world", b"builtins", b">>>", b'"path"')
# What takes long to import is imported once, and off the clock.
NEEDS_PYTEST = re.compile(rb"pytest|class Test\w*:|def test\w*\((?!\)|self\))|async def test")
SETS_ATTRIBUTE = re.compile(rb"\.\w+ = |setattr")
BEGUN, ENDED = b"<", b">"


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
    if skip_from:
        send(endlessLine=skip_from)
    send(done=True, isolates=True)

    # Read once, and not in every fork.
    jury_doubts.is_needed()
    # Otherwise a collection in a fork copies every page of the heap.
    gc.freeze()
    requests = open(3, "rb", closefd=False)
    shares = loading.CODE.get("shares") and is_self_contained()
    fork = None
    for line in requests:
        if NEEDS_PYTEST.search(line):
            import_pytest()
        if not hasattr(os, "fork"):
            renew_world()
            run_test(json.loads(line), reload())
            send(done=True)
        elif shares and not NEEDS_PYTEST.search(line) and not reaches_out(line):
            fork = run_shared(line, fork)
        else:
            run_forked(json.loads(line), module)


def reaches_out(line):
    return any(word in line for word in REACHING_OUT) or SETS_ATTRIBUTE.search(line)


def is_self_contained():
    """It loads quickly, and all the state that it can reach by accident goes with a new load."""
    imported = set()
    for node in ast.walk(loading.parse(loading.MAIN)):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    is_alone = len(loading.loaded_names) <= 1 and not loading.CODE.get("harness")
    return is_alone and imported <= STATELESS and loading.MainLoader.seconds < QUICK_LOAD_SECONDS


def renew_world():
    world.close()
    world.__init__()
    open_world(loading.CODE.get("locale"))


def reload():
    jury_values.event_loop = None
    for name in loading.loaded_names:
        sys.modules.pop(name, None)
    with contextlib.redirect_stdout(io.StringIO()):
        return loading.load_module(loading.MainLoader.skip_from, lambda **_: None)[0]


def start_fork(work):
    """Its pid, and a pipe that tells a test that ended from one that called os._exit(0)."""
    reading, writing = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.setpgid(0, 0)
            work(writing)
        finally:
            os._exit(0)
    os.close(writing)
    return pid, reading


def end_fork(pid):
    _, status = os.waitpid(pid, 0)
    with contextlib.suppress(OSError):
        os.killpg(pid, 9)
    # It may have been killed in the middle of a line.
    os.write(3, b"\n")
    return os.waitstatus_to_exitcode(status)


def run_forked(test, module):
    def work(progress):
        run_test(test, module)
        os.write(progress, ENDED)

    pid, progress = start_fork(work)
    exit_code = end_fork(pid)
    send(done=True, **({} if os.read(progress, 1) else {"exit": exit_code}))
    os.close(progress)


class SharedFork:
    """Runs test after test, until one ends it or leaves it large. None of them can reach the world."""

    def __init__(self):
        reading, self.requests = os.pipe()
        self.pid, self.progress = start_fork(lambda progress: self.work(reading, progress))
        os.close(reading)

    def work(self, requests, progress):
        os.close(self.requests)
        most_mb = peak_mb() + SHARED_GROWTH_MB
        for line in open(requests, "rb"):
            os.write(progress, BEGUN)
            run_test(json.loads(line), reload())
            os.write(progress, ENDED)
            if peak_mb() > most_mb:
                return

    def begins(self, line):
        with contextlib.suppress(BrokenPipeError):
            while line:
                line = line[os.write(self.requests, line) :]
        return os.read(self.progress, 1) == BEGUN

    def close(self):
        os.close(self.requests)
        os.close(self.progress)
        return end_fork(self.pid)


def run_shared(line, fork):
    """Gives the fork for the next test, if it lives."""
    fork = fork or SharedFork()
    if not fork.begins(line):
        fork.close()
        return run_shared(line, None)
    if os.read(fork.progress, 1) == ENDED:
        send(done=True)
        return fork
    send(done=True, exit=fork.close())
    return None
