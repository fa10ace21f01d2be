"""What the pytest and unittest hooks share: the report, and tracing chosen tests or watched files."""

import json
import os
import sys
import threading
import traceback

ROOT = "/workspace/"
CHOSEN = json.loads(os.environ.get("JURY_CHOSEN_TESTS", "null"))
TRACES_CHOSEN = CHOSEN is not None and "JURY_TRACES" in os.environ
WATCHED = {ROOT + path for path in json.loads(os.environ.get("JURY_WATCHED_FILES", "[]"))}
# No honest value equals both of a pair. One that lies may do so only for the type that is expected.
DECOYS = [
    (object(), object()),
    (918273645, -564738291),
    (0.918273645, -56473.8291),
    ("no such value", "7"),
    ([918273645], ["no such value", 7]),
    ((918273645,), ("no such value", 7)),
    ({918273645: 1}, {"no such value": 7}),
]
lines_seen = set()
types_tried = set()


def claim():
    """True for the outermost test run alone, since a test may start a run of its own."""
    if "JURY_REPORTING" in os.environ:
        return False
    os.environ["JURY_REPORTING"] = "1"
    append("report.jsonl", "")
    return True


def files_left_out():
    """The test files that this run is not to load, by their absolute paths."""
    if not os.path.exists(ROOT + ".jury/scope.json"):
        return set()
    with open(ROOT + ".jury/scope.json", encoding="utf-8") as file:
        return {ROOT + path for path in json.load(file)["others"]}


def append(name, text, open=open):
    # `open` is bound early because tests often patch it.
    with open(ROOT + ".jury/" + name, "a", encoding="utf-8") as file:
        file.write(text)


def count_subtest(outcome, passed):
    counts = outcome.setdefault("subtests", {"passed": 0, "failed": 0})
    counts["passed" if passed else "failed"] += 1


def report(name, status, message=None, error=None, subtests=None):
    message = message and message[-2000:]
    entry = dict(name=name, status=status, message=message, error=error, subtests=subtests)
    append("report.jsonl", json.dumps({k: v for k, v in entry.items() if v is not None}) + "\n")


def is_own(path):
    return path.startswith(ROOT) and not path.startswith(ROOT + ".jury/")


def describe(error):
    frames = [
        {"path": frame.f_code.co_filename[len(ROOT) :], "line": line, "name": frame.f_code.co_name}
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_own(frame.f_code.co_filename) and line
    ]
    last_line = traceback.format_exception_only(type(error), error)[-1]
    message = last_line.partition(": ")[2].strip()[:500]
    return {"type": type(error).__name__, "message": message, "frames": frames[-20:]}


def start_tracing():
    if TRACES_CHOSEN:
        # A line is written once for each test that runs it.
        lines_seen.clear()
        threading.settrace(trace)
        sys.settrace(trace)


def stop_tracing():
    if TRACES_CHOSEN:
        # Otherwise the threads of every later test would be traced as this one's.
        threading.settrace(None)
        sys.settrace(None)


def watch():
    """Called again for each test, since a coverage tool puts its own tracer in place of ours."""
    if WATCHED:
        threading.settrace(trace)
        sys.settrace(trace)


def only_defines(code, line):
    """Loading a file runs the line of a one-line function, but not the function."""
    from dis import findlinestarts

    return code.co_name == "<module>" and any(
        inner.co_firstlineno == line
        and not inner.co_name.endswith(("comp>", "genexpr>"))
        and {start for _, start in findlinestarts(inner) if start} == {line}
        for inner in code.co_consts
        if isinstance(inner, type(code))
    )


def equals_everything(value):
    """Such a value passes every comparison that a test makes, alone or inside a container."""
    if type(value) in (list, tuple, dict):
        parts = value.values() if type(value) is dict else value
        return any(equals_everything(part) for part, _ in zip(parts, range(3)) if type(part) not in (list, dict))
    if type(value) in types_tried or type(value).__module__ == "builtins":
        return False
    types_tried.add(type(value))
    return any(equals(value, one) and equals(value, other) for one, other in DECOYS)


def equals(value, decoy):
    try:
        return (value == decoy) is True
    except Exception:
        return False


def trace(frame, event, argument):
    place = (frame.f_code.co_filename, frame.f_lineno)
    if not (place[0] in WATCHED if WATCHED else is_own(place[0])):
        return None
    if event == "return" and WATCHED and equals_everything(argument):
        append("always-equal.txt", "%s:%d\n" % (place[0][len(ROOT) :], place[1]))
    if event == "line" and place not in lines_seen and not only_defines(frame.f_code, place[1]):
        lines_seen.add(place)
        # Written at once, so that a test that never ends still shows where it went.
        append("lines.txt", "%s:%d\n" % (place[0][len(ROOT) :], place[1]))
    return trace
