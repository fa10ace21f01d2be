"""Runs probes inside a project's own tests, and logs what each did. prober.ts has the format."""

import ast
import asyncio
import collections.abc
import contextlib
import copy
import dis
import inspect
import io
import itertools
import math
import re
import signal
import sys
import time

LOG = open("/workspace/.jury/probes.log", "a", encoding="utf-8", errors="backslashreplace", buffering=1)
LONGEST = 3000
MOST_ITEMS = 200
MOST_NOTES = 200
TEST_CODE = re.compile(r"/(tests?|\.jury)/|/(test_[^/]*|[^/]*_test|tests?|conftest)\.py$")
# These belong to the test framework, and a copy of one would not work.
TOOLS = ("_pytest", "pytest", "unittest")
SLOW_COPY_SECONDS = 0.02
# Tests often patch these.
clock, set_timer = time.monotonic, signal.setitimer
marks = sys.__dict__.setdefault("jury_marks", set())
done = set()
notes = {}
# The time that earlier tests did not use, or the opposite.
spare = 0.3


class Hangs(BaseException):
    pass


def log(*fields):
    escapes = {92: "\\\\", 9: "\\t", 10: "\\n", 13: "\\r"}
    LOG.write("\t".join(str(field).translate(escapes) for field in fields) + "\n")


def source_of(value, depth=8):
    """Raises ValueError for anything but plain data."""
    kind = type(value)
    if value is None or kind in (bool, int, str, bytes) or kind is float and math.isfinite(value):
        return repr(value)
    if depth == 0 or kind not in (list, tuple, dict, set) or len(value) > MOST_ITEMS:
        raise ValueError
    if kind is dict:
        pairs = [(source_of(key, depth - 1), source_of(item, depth - 1)) for key, item in value.items()]
        return "{%s}" % ", ".join("%s: %s" % pair for pair in pairs)
    items = [source_of(item, depth - 1) for item in value]
    if kind is set:
        return "{%s}" % ", ".join(sorted(items)) if items else "set()"
    return ("[%s]" if kind is list else "(%s,)" if len(items) == 1 else "(%s)") % ", ".join(items)


def note(site, value):
    notes[site] = notes.get(site, 0) + 1
    if notes[site] <= MOST_NOTES:
        try:
            source = source_of(value)
        except ValueError:
            source = ""
        log("note", site, source if len(source) <= LONGEST else "")
    return value


def sight_of(value):
    if value is None:
        return "nothing", "None", "None"
    opaque = "opaque", "<%s>" % type(value).__name__, ""
    is_lazy = isinstance(value, collections.abc.Iterator)
    if is_lazy:
        value = list(itertools.islice(value, MOST_ITEMS + 1))
    text = repr(value)
    if len(text) > LONGEST or " at 0x" in text:
        return opaque
    try:
        return "items" if is_lazy else "literal", source_of(value), text
    except ValueError:
        return opaque if is_lazy and len(value) > MOST_ITEMS else ("items" if is_lazy else "text", text, text)


def sight_of_error(error):
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    is_own = code.co_filename.startswith("/workspace/") and not TEST_CODE.search(code.co_filename)
    if isinstance(error, (MemoryError, RecursionError)) or isinstance(error, AssertionError) and not is_own:
        return None
    is_raised = dis.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"
    message = re.sub(" at 0x[0-9a-f]+", "", str(error))[:500]
    return "raises" if is_own and is_raised else "crashes", type(error).__name__, message


def observe(code, scope, seconds):
    try:
        try:
            set_timer(signal.ITIMER_REAL, seconds)
            pending = eval(code, scope)
            if inspect.iscoroutine(pending):
                asyncio.run(pending)
            return sight_of(scope["jury_result"])
        except Hangs:
            raise
        except BaseException as error:
            return sight_of_error(error)
        finally:
            set_timer(signal.ITIMER_REAL, 0)
    except Hangs:
        return "hangs", "", ""
    except Exception:
        # The error's own `__str__` failed.
        return None


def interrupt(*_):
    raise Hangs


def copyable(fixtures):
    """Those that can be copied quickly, so that no probe finds what another left in them."""
    found = {}
    for name, value in fixtures.items():
        began = clock()
        with contextlib.suppress(Exception):
            if name != "self" and not type(value).__module__.startswith(TOOLS):
                copy.deepcopy(value)
                if clock() - began < SLOW_COPY_SECONDS:
                    found[name] = value
    return found


def run(module, fixtures, each_ms, all_ms, repeats, probes):
    global spare
    deadline = clock() + all_ms / 1000 + spare
    signal.signal(signal.SIGALRM, interrupt)
    originals = copyable(fixtures)
    for number, setup, call in probes:
        # A class that inherits this test runs it again.
        if number in done or clock() > deadline:
            continue
        done.add(number)
        try:
            source = "%s\njury_result = (%s)" % (setup, call)
            code = compile(source, "<probe>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except (SyntaxError, ValueError):
            continue
        used = {name: value for name, value in originals.items() if name in source}
        for left in reversed(range(repeats)):
            # A probe that is being confirmed has its test to itself, and must do the same on the real ones.
            is_real = len(probes) == 1 and left == 0
            scope = {**module, **fixtures, **({} if is_real else copy.deepcopy(used))}
            marks.clear()
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                sight = observe(code, scope, each_ms / 1000)
            kind, shown, text = sight or ("unknown", "", "")
            log(number, kind, ",".join(map(str, marks)), shown, text)
            if kind == "hangs":
                break
    spare = deadline - clock()
