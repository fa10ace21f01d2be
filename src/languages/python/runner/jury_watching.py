"""Adds hooks to a test that see its values and change none, so that a failure can be put in words."""

import ast
import contextlib
import sys
import traceback

from jury_doubts import PLAIN, is_needed, vet
from jury_loading import own_path
from jury_stage import send
from jury_values import encode

# Values are encoded on the clock, so huge ones are not watched.
WATCHED_NODES = 20_000
EQUALITIES = {f"assert{kind}Equal" for kind in ("", "List", "Dict", "Tuple", "Set", "MultiLine")}
# What an example in words does to its call before it compares.
SETTLING = {"list", "asyncio.run"}

ASSERTING = ("assert", "raises", "warns")
PRINTING = {"print", "print_exc"}

# What the watched call did, when a test is about one call.
seen = {}
watched_arguments = []
last_sides = []


class Assertions:
    """What became of a test's assertions, which its exit status need not show."""

    def reset(self):
        self.are_written = self.have_run = False
        self.printed = []

    def conclude(self):
        if self.printed:
            raise self.printed[0]
        if self.are_written and not self.have_run:
            send(blocked="None of the test's assertions was reached.", blockedBy="test")


assertions = Assertions()


def asserted(value):
    assertions.have_run = True
    # A value that is held here could not be freed when the test expects it to be.
    if value is True:
        last_sides.clear()
    return value


def caught():
    error = sys.exc_info()[1]
    frames = traceback.walk_tb(error.__traceback__)
    is_from_code = any(own_path(frame.f_code.co_filename) for frame, _ in frames)
    if isinstance(error, AssertionError) and not is_from_code:
        assertions.printed.append(error)


def forget():
    seen.clear()
    watched_arguments.clear()


def watch_argument(argument):
    watched_arguments.append((argument, encode(argument, WATCHED_NODES)))
    return argument


def changed_arguments():
    return {
        "before": [before for _, before in watched_arguments],
        "after": [encode(argument, WATCHED_NODES) for argument, _ in watched_arguments],
    }


def watch_value(value):
    seen.update(value=encode(value, WATCHED_NODES), **changed_arguments())
    return value


def watch_call(compute):
    forget()
    try:
        return watch_value(compute())
    except BaseException as error:
        seen["raised"] = error
        raise


def side(index, value):
    last_sides[index:] = [value]
    return value


def mismatch_of(call, actual, expected, frame):
    """The call, with the numbers and texts that its variables held, and both values."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node):
            value = frame.f_locals.get(node.id, node)
            return ast.Constant(value) if type(value) in PLAIN else node

    return {
        "call": ast.unparse(Filler().visit(ast.parse(call))),
        "value": encode(actual, WATCHED_NODES),
        "expected": encode(expected, WATCHED_NODES),
    }


class Explanation(str):
    """A failed assertion's message."""

    mismatch = None


def explain(source, has_sides, call, index, message=None):
    text = source if message is None else f"{message}: {source}"
    if not has_sides or len(last_sides) != 2:
        return text
    left, right = map(shown, last_sides)
    explanation = Explanation(f"{text}, where the left is {left} and the right is {right}")
    if call:
        values = last_sides[index], last_sides[1 - index]
        explanation.mismatch = mismatch_of(call, *values, sys._getframe(1))
    return explanation


def shown(value):
    with contextlib.suppress(Exception):
        return repr(value)[:400]
    return f"<{type(value).__name__}>"


def compared(call, index, method, /, *values, **options):
    try:
        return method(*values, **options)
    except AssertionError as error:
        error.mismatch = mismatch_of(call, values[index], values[1 - index], sys._getframe(1))
        raise


def mismatch_in(error):
    message = error.args[0] if isinstance(error, AssertionError) and error.args else None
    return message.mismatch if isinstance(message, Explanation) else vars(error).get("mismatch")


HOOKS = {
    f"__{hook.__name__}__": hook
    for hook in (vet, side, explain, compared, asserted, caught, watch_argument, watch_value, watch_call)
}


def hook_call(name, *arguments):
    nodes = [each if isinstance(each, ast.AST) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(f"__{name}__", ast.Load()), nodes, [])


def has(node, kinds):
    return any(isinstance(part, kinds) for part in ast.walk(node))


def name_called(node):
    callee = node.func if isinstance(node, ast.Call) else None
    return getattr(callee, "id", None) or getattr(callee, "attr", "")


def marked(node):
    assertions.are_written = True
    return ast.copy_location(hook_call("asserted", node), node)


def calling_side(sides):
    """The source and the place of the one side that calls something, if the other is plain data."""
    calls = [has(each, ast.Call) for each in sides]
    if calls.count(True) != 1 or has(sides[0], ast.Starred):
        return None, 0
    return ast.unparse(sides[calls.index(True)])[:2000], calls.index(True)


def vetted(node):
    is_plain = isinstance(node, (ast.Constant, ast.Starred, ast.GeneratorExp))
    return node if is_plain or not is_needed() else hook_call("vet", node)


def watch_arguments(call):
    call = call.value if isinstance(call, ast.Await) else call
    if not isinstance(call, ast.Call):
        return
    for index, argument in enumerate(call.args):
        if not isinstance(argument, ast.Starred):
            call.args[index] = hook_call("watch_argument", argument)
    for keyword in call.keywords:
        keyword.value = hook_call("watch_argument", keyword.value)


def find_call(tree, call):
    """The last place where the test makes the call, and that place with what settles its value."""
    wanted = ast.parse(call.strip(), mode="eval").body
    is_truth = isinstance(wanted, ast.Call) and ast.unparse(wanted.func) == "bool"
    texts = {ast.dump(each) for each in [wanted, *(wanted.args if is_truth else [])]}
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, (type(wanted), ast.Call, ast.Await)) and ast.dump(node) in texts
    ]
    inner = outer = max(found, key=lambda node: (node.lineno, node.col_offset), default=None)
    for node in reversed(list(ast.walk(tree))):
        settles = isinstance(node, ast.Call) and node.args == [outer]
        if (settles and ast.unparse(node.func) in SETTLING) or (
            isinstance(node, ast.Await) and node.value is outer
        ):
            outer = node
    return inner, outer


class Watcher(ast.NodeTransformer):
    def __init__(self, tree, call):
        self.inner, self.outer = find_call(tree, call) if call else (None, None)

    def visit(self, node):
        visited = super().visit(node)
        if node is self.inner:
            watch_arguments(visited)
        if name_called(node).startswith(ASSERTING):
            visited = marked(visited)
        if node is not self.outer:
            return visited
        if has(visited, (ast.Await, ast.NamedExpr)):
            return hook_call("watch_value", visited)
        later = ast.parse("lambda: 0", mode="eval").body
        return hook_call("watch_call", ast.Lambda(later.args, visited))

    def visit_match_case(self, node):
        """A pattern may hold no call."""
        node.body = [self.visit(statement) for statement in node.body]
        return node

    def visit_Try(self, node):
        """A loop that tries again expects some failures."""
        self.generic_visit(node)
        for handler in [] if has(node, ast.Break) else node.handlers:
            if any(name_called(each) in PRINTING for each in ast.walk(handler)):
                handler.body.insert(0, ast.Expr(hook_call("caught")))
        return node

    def visit_Compare(self, node):
        self.generic_visit(node)
        if not all(isinstance(each, (ast.Is, ast.IsNot)) for each in node.ops):
            node.left, *node.comparators = map(vetted, [node.left, *node.comparators])
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Sub):
            node.left, node.right = vetted(node.left), vetted(node.right)
        return node

    def visit_Call(self, node):
        is_equality = getattr(node.func, "attr", "") in EQUALITIES and len(node.args) >= 2
        call, index = calling_side(node.args[:2]) if is_equality else (None, 0)
        self.generic_visit(node)
        node.args = list(map(vetted, node.args))
        if isinstance(node.func, ast.Attribute):
            node.func.value = vetted(node.func.value)
        if not call:
            return node
        watched = hook_call("compared", call, index, node.func, *node.args)
        watched.keywords = node.keywords
        return ast.copy_location(watched, node)

    def visit_Assert(self, node):
        test = node.test
        source = "assert " + ast.unparse(test)[:400]
        has_sides = isinstance(test, ast.Compare) and len(test.ops) == 1 and test is not self.outer
        is_equality = has_sides and isinstance(test.ops[0], (ast.Eq, ast.Is))
        call, index = calling_side([test.left, *test.comparators]) if is_equality else (None, 0)
        self.generic_visit(node)
        if has_sides:
            test.left = hook_call("side", 0, test.left)
            test.comparators = [hook_call("side", 1, test.comparators[0])]
        else:
            node.test = vetted(node.test)
        # `assert False` marks a place that should not be reached.
        if not isinstance(test, ast.Constant):
            node.test = marked(node.test)
        node.msg = hook_call("explain", source, has_sides, call, index, node.msg)
        return node


def with_hooks(tree, call=None):
    return ast.fix_missing_locations(Watcher(tree, call).visit(tree))
