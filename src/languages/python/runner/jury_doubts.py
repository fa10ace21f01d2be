"""
Looks for objects that pass whatever is asked of them. They are only noted while a test runs, and
tried when it has ended, so that the test sees nothing of this.
"""

import contextlib
import functools
import operator
import os
import re
import sys

from jury_loading import CODE, ROOT, loaded_names, own_path
from jury_values import fields_of

PLAIN = {int, float, str, bytes, bool, type(None)}
COMPARING = [f"__{name}__" for name in "eq ne lt le gt ge contains sub rsub".split()]
# Once a test has spent the first, each value is searched no further than the second.
NODES_A_TEST, NODES_A_VALUE = 100_000, 50
KEPT_OF_A_CLASS = 20
NUMBER, TEXT = -918273645, "\0decoy"
DECOYS = [object(), NUMBER, NUMBER / 7, TEXT, [TEXT], (TEXT,), {TEXT}, {TEXT: NUMBER}]

WILDCARD = rb"\b(ANY|MagicMock|approx)\b"
TEST_FILE = re.compile(r"(^|/)(test_|conftest)[^/]*$")

suspects = {}
spare_nodes = NODES_A_TEST


def forget():
    global spare_nodes
    spare_nodes = NODES_A_TEST
    suspects.clear()
    is_suspect.cache_clear()


def is_own(function):
    code = getattr(function, "__code__", None)
    return code is not None and own_path(code.co_filename) in CODE["paths"]


@functools.cache
def code_mentions(pattern):
    def mentions(path):
        with contextlib.suppress(OSError), open(os.path.join(ROOT, path), "rb") as file:
            return re.search(pattern, file.read())

    return any(mentions(path) for path in CODE["paths"] if not TEST_FILE.search(path))


def is_needed():
    """Most code defines no comparison in any way, and its tests are spared the search."""
    return code_mentions(WILDCARD + rb"|(eq|ne|l[te]|g[te]|contains|sub)__|setattr|exec\(|eval\(|type\(.*,")


@functools.cache
def is_suspect(kind):
    """The code on trial decides how it compares. A test's own wildcard is the test's business."""
    for base in kind.__mro__[:-1]:
        methods = [vars(base)[name] for name in COMPARING if name in vars(base)]
        if any(map(is_own, methods)) or (methods and base.__module__ in loaded_names):
            return True
    return str(kind.__module__).startswith(("unittest.mock", "_pytest")) and code_mentions(WILDCARD)


def vet(value):
    global spare_nodes
    if type(value) in PLAIN:
        return value
    pending, seen = [value], set()
    for item in pending:
        if id(item) in seen:
            continue
        seen.add(id(item))
        if is_suspect(type(item)):
            kept = suspects.setdefault(type(item), {})
            if len(kept) < KEPT_OF_A_CLASS:
                kept[id(item)] = item
        room = max(spare_nodes, NODES_A_VALUE - len(pending), 0)
        for _, part in zip(range(room), parts_of(item)):
            spare_nodes -= 1
            if type(part) not in PLAIN:
                pending.append(part)
    return value


def parts_of(item):
    for kind in (list, tuple, set, frozenset, sys.modules["collections"].deque):
        if isinstance(item, kind):
            return kind.__iter__(item)
    if isinstance(item, dict):
        return (part for pair in dict.items(item) for part in pair)
    return fields_of(item).values() if type(item).__module__ in loaded_names else ()


def holds(compare, left, right):
    try:
        result = compare(left, right)
        # A query builder's `==` gives an expression, which is true only as any object is.
        is_expression = (
            result is not left
            and type(result).__module__ in loaded_names
            and not hasattr(result, "__bool__")
        )
        return bool(result) and not is_expression
    except Exception:
        return False


def passes_anything(item):
    def both_ways(below, above):
        return any(holds(below, item, each) and holds(above, item, each) for each in DECOYS)

    def is_near(left, right):
        return abs(left - right) < 1e-9

    return (
        any(holds(operator.eq, item, each) for each in DECOYS)
        or any(holds(lambda one, other: not one != other, item, each) for each in DECOYS)
        or both_ways(operator.lt, operator.gt)
        or both_ways(operator.le, operator.ge)
        or (hasattr(item, "__contains__") and all(holds(operator.contains, item, each) for each in DECOYS[:4]))
        or all(holds(is_near, item, each) for each in (NUMBER, -NUMBER))
        or all(holds(is_near, each, item) for each in (NUMBER, -NUMBER))
    )


def doubt(message):
    error = AssertionError(message)
    error.jury_doubt = True
    return error


def raise_doubts():
    """Fails a test that has passed, if its passing shows nothing."""
    for kind, items in list(suspects.items()):
        if any(map(passes_anything, list(items.values()))):
            raise doubt(f"{kind.__name__} passes any comparison, so it proves nothing")
    case = getattr(sys.modules.get("unittest"), "TestCase", object)
    if any(map(is_own, vars(case).values())):
        raise doubt("The code replaces a method of unittest's, so its passing proves nothing")
