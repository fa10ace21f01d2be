"""Encodes values as the trees of batch/value.ts, without calling any `__eq__` of theirs."""

import collections
import collections.abc as abstract
import enum
import itertools
import json
import sys
import types

DRAINED_ITEMS = 10_000
SENT_NODES = 2000
SENT_DEPTH = 100
SENT_CHARACTERS = 20_000
MOST_NODES = 1_500_000
# Their repr says all there is to say of them.
ATOM_MODULES = {"datetime", "decimal", "fractions", "ipaddress", "pathlib", "re", "uuid"}
TABLE_MODULES = {"array", "numpy", "pandas"}
PANDAS_SCALARS = {"Interval", "NAType", "NaTType", "Period", "Timedelta", "Timestamp"}
ATOMS = (type(None), type(...), type(NotImplemented), bytes, bytearray, complex, range, type)
VIEWS = (abstract.KeysView, abstract.ValuesView, abstract.ItemsView)
CODE_LIKE = (types.FunctionType, types.MethodType, types.ModuleType)

event_loop = None


def wait_for(awaitable):
    """One loop serves a whole test, so that what its setup makes still works in its call."""
    global event_loop
    import asyncio

    if event_loop is None:
        event_loop = asyncio.new_event_loop()
        asyncio.set_event_loop(event_loop)
    return event_loop.run_until_complete(awaitable)


async def drain(iterator):
    items = []
    async for item in iterator:
        items.append(item)
        if len(items) == DRAINED_ITEMS:
            break
    return items


def settle(value):
    """Awaits a coroutine, and drains an iterator into a list."""
    while isinstance(value, abstract.Awaitable):
        value = wait_for(value)
    if isinstance(value, abstract.AsyncIterator):
        return wait_for(drain(value))
    if isinstance(value, abstract.Iterator):
        return list(itertools.islice(value, DRAINED_ITEMS))
    return value


def fields_of(value):
    fields = dict(getattr(value, "__dict__", {}))
    for kind in type(value).__mro__:
        slots = kind.__dict__.get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if not name.startswith("__") and hasattr(value, name):
                fields[name] = getattr(value, name)
    return fields


def is_table(value):
    """True of an array, a data frame, a series or an index, whose `==` gives no single answer."""
    library = type(value).__module__.partition(".")[0]
    return (
        library in ("numpy", "pandas")
        and not isinstance(value, type)
        and getattr(value, "ndim", 0) > 0
    )


def contents_of(table):
    """A frame or a series as its constructor's arguments, and any other as a list."""
    if not hasattr(table, "iloc"):
        # Nanosecond times would come out as integers.
        is_times = type(table).__name__ == "ndarray" and table.dtype.kind in "mM"
        return (table.astype(str) if is_times else table).tolist()
    data = (
        table.tolist() if table.ndim == 1 else {name: each.tolist() for name, each in table.items()}
    )
    index = table.index.tolist()
    return {"data": data} if index == list(range(len(index))) else {"data": data, "index": index}


def opaque(value):
    return {"kind": "opaque", "text": f"<{type(value).__name__}>"}


class Encoder:
    def __init__(self, most_nodes):
        self.most_nodes = most_nodes
        self.nodes = 0
        self.characters = 0
        self.depth = 0
        self.has_opaque = False
        self.ancestors = {}

    def tree(self, value):
        self.nodes += 1
        if self.nodes > self.most_nodes:
            raise OverflowError
        if type(value).__module__.partition(".")[0] in TABLE_MODULES:
            if is_table(value) and hasattr(value, "iloc"):
                return {
                    **self.mapping("object", contents_of(value)),
                    "name": f"pd.{type(value).__name__}",
                }
            if not hasattr(value, "tolist"):
                return self.pandas_scalar(value)
            value = contents_of(value)
        leaf = self.leaf(value)
        if leaf:
            self.characters += len(leaf["text"])
            return leaf
        if id(value) in self.ancestors:
            return {"kind": "cycle", "text": str(len(self.ancestors) - self.ancestors[id(value)])}
        self.ancestors[id(value)] = len(self.ancestors)
        self.depth = max(self.depth, len(self.ancestors))
        branch = self.branch(value)
        del self.ancestors[id(value)]
        return branch

    def pandas_scalar(self, value):
        if type(value).__name__ in PANDAS_SCALARS:
            return {"kind": "atom", "text": "pd." + repr(value).strip("<>")}
        self.has_opaque = True
        return opaque(value)

    def leaf(self, value):
        kind = type(value)
        if kind is bool:
            return {"kind": "boolean", "text": str(value).lower()}
        if issubclass(kind, int):
            return {"kind": "integer", "text": int.__repr__(value)}
        if issubclass(kind, float):
            return {"kind": "float", "text": json.dumps(float.__float__(value))}
        if issubclass(kind, str):
            return {"kind": "string", "text": str.__str__(value)}
        if value is None:
            return {"kind": "nothing", "text": "None"}
        if issubclass(kind, enum.Enum):
            return {"kind": "atom", "text": f"{kind.__name__}.{value.name}"}
        if kind.__name__ in ("Decimal", "Fraction") and kind.__module__ in ATOM_MODULES:
            return {"kind": "exact", "text": str(value), "written": repr(value)}
        if kind in ATOMS or kind.__module__.partition(".")[0] in ATOM_MODULES:
            return {"kind": "atom", "text": repr(value)}
        if issubclass(kind, BaseException):
            return {"kind": "atom", "text": BaseException.__repr__(value)}
        return None

    def branch(self, value):
        for kind in (list, tuple, collections.deque):
            if isinstance(value, kind):
                return self.sequence(kind.__name__, kind.__iter__(value))
        if isinstance(value, (set, frozenset)):
            return self.sequence("set", value)
        if isinstance(value, (dict, types.MappingProxyType)):
            return self.mapping("dict", value)
        if isinstance(value, VIEWS):
            return self.sequence("list", value)
        library = type(value).__module__.partition(".")[0] in getattr(
            sys, "stdlib_module_names", ()
        )
        is_plain = isinstance(value, types.SimpleNamespace) or not library
        if is_plain and not isinstance(value, CODE_LIKE) and fields_of(value):
            return {**self.mapping("object", fields_of(value)), "name": type(value).__name__}
        self.has_opaque = True
        return opaque(value)

    def sequence(self, name, items):
        return {"kind": "sequence", "type": name, "items": [self.tree(item) for item in items]}

    def mapping(self, name, pairs):
        entries = [[self.tree(key), self.tree(item)] for key, item in pairs.items()]
        return {"kind": "mapping", "type": name, "entries": entries}


def canonical(tree):
    if tree["kind"] == "mapping":
        parts = sorted([f"{canonical(key)}:{canonical(item)}" for key, item in tree["entries"]])
    elif tree["kind"] == "sequence":
        parts = [canonical(item) for item in tree["items"]]
        parts = sorted(parts) if tree["type"] == "set" else parts
    elif tree["kind"] == "float":
        number = float(tree["text"])
        return str(int(number)) if number.is_integer() else f"{number:.9g}"
    else:
        return tree["text"] if tree["kind"] == "integer" else tree["kind"] + repr(tree["text"])
    return f"{tree['type']}({','.join(parts)})"


def opening(tree, depth=3):
    """Enough of a large value to show how it starts."""
    if "text" in tree:
        return {**tree, "text": tree["text"][:1000]}
    if depth == 0:
        return {"kind": "opaque", "text": "…"}
    if tree["kind"] == "sequence":
        return {**tree, "items": [opening(item, depth - 1) for item in tree["items"][: 4 * depth]]}
    entries = tree["entries"][: 4 * depth]
    return {**tree, "entries": [[opening(part, depth - 1) for part in each] for each in entries]}


def encode(value, most_nodes=MOST_NODES):
    recursion_limit = sys.getrecursionlimit()
    digit_limit = getattr(sys, "get_int_max_str_digits", lambda: None)()
    sys.setrecursionlimit(max(recursion_limit, 12_000))
    if digit_limit:
        sys.set_int_max_str_digits(0)
    try:
        encoder = Encoder(most_nodes)
        tree = encoder.tree(value)
        is_small = encoder.nodes <= SENT_NODES and encoder.characters <= SENT_CHARACTERS
        if is_small and encoder.depth <= SENT_DEPTH:
            return tree
        if encoder.has_opaque:
            return opaque(value)
        import hashlib

        digest = hashlib.sha256(canonical(tree).encode(errors="replace")).hexdigest()
        return {"kind": "large", "digest": digest, "opening": opening(tree)}
    except Exception:
        return opaque(value)
    finally:
        sys.setrecursionlimit(recursion_limit)
        if digit_limit:
            sys.set_int_max_str_digits(digit_limit)
