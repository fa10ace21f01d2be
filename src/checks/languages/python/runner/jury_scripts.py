"""Runs a test's source, with comparisons that report both sides and cannot be talked round."""

import ast
import builtins
import importlib.util
import itertools
import sys
import traceback
import types

import jury_pytest
from jury_loading import own_path
from jury_stage import world
from jury_tables import same
from jury_values import fields_of, wait_for

FILE_NAME = "<test>"
COROUTINE_FLAG = 0x80
VETTED_NODES = 200
PLAIN = {int, float, str, bytes, bool, type(None)}

last_sides = []


class LiveNames(dict):
    """Stands in for the builtins: a test sees the module's names, and cannot overwrite them."""

    def __init__(self, module):
        super().__init__(vars(builtins), world=world)
        self.names = vars(module)

    def __getitem__(self, name):
        return self.names[name] if name in self.names else super().__getitem__(name)


def scope_over(module):
    test_module = types.ModuleType("__main__")
    sys.modules["__main__"] = test_module
    scope = vars(test_module)
    # For a test that looks in globals().
    scope.update({name: value for name, value in vars(module).items() if callable(value)})
    scope.update(__builtins__=LiveNames(module), __file__=module.__file__)
    scope.update(__vet__=vet, __side__=side, __explain__=explain, __same__=same)
    return scope


def is_failure(error):
    return isinstance(error, AssertionError) or type(error).__name__ == "Failed"


def equals_anything(value):
    try:
        return any((value == decoy) is True for decoy in (object(), -918273645, "\0decoy"))
    except Exception:
        return False


def vet(value):
    """Refuses a value that holds an object equal to everything, unless the test defined it."""
    if type(value) in PLAIN:
        return value
    pending = [value]
    for item in itertools.islice(pending, VETTED_NODES):
        kind = type(item)
        if kind in PLAIN or kind.__module__ == "__main__":
            continue
        if equals_anything(item):
            raise AssertionError(f"{kind.__name__} claims to equal anything, so it proves nothing")
        if isinstance(item, (list, tuple, set, frozenset)):
            pending.extend(itertools.islice(item, VETTED_NODES))
        else:
            fields = item if isinstance(item, dict) else fields_of(item)
            pending.extend(itertools.islice(fields.values(), VETTED_NODES))
    return value


def side(index, value):
    last_sides[index:] = [value]
    return value


def explain(source, has_sides, message=None):
    text = source if message is None else f"{message}: {source}"
    if not has_sides:
        return text
    shown = [repr(value)[:400] for value in last_sides]
    return f"{text}, where the left is {shown[0]} and the right is {shown[-1]}"


def hook_call(name, *arguments):
    nodes = [each if isinstance(each, ast.AST) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(name, ast.Load()), nodes, [])


class Rewriter(ast.NodeTransformer):
    def vetted(self, node):
        wildcard = any(
            getattr(part, "id", getattr(part, "attr", None)) == "ANY" for part in ast.walk(node)
        )
        is_exempt = wildcard or isinstance(node, (ast.Constant, ast.Starred))
        return node if is_exempt else hook_call("__vet__", node)

    def visit_Compare(self, node):
        self.generic_visit(node)
        if not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            node.left = self.vetted(node.left)
            node.comparators = [self.vetted(each) for each in node.comparators]
        return node

    def visit_Call(self, node):
        self.generic_visit(node)
        if getattr(node.func, "attr", "").startswith("assert"):
            node.args = [self.vetted(each) for each in node.args]
        return node

    def visit_Assert(self, node):
        source = "assert " + ast.unparse(node.test)[:400]
        self.generic_visit(node)
        test = node.test
        has_sides = isinstance(test, ast.Compare) and len(test.ops) == 1
        if has_sides:
            test.left = hook_call("__side__", 0, test.left)
            test.comparators = [hook_call("__side__", 1, test.comparators[0])]
            if isinstance(test.ops[0], ast.Eq):
                node.test = hook_call("__same__", test.left, test.comparators[0])
        node.msg = hook_call("__explain__", source, has_sides, node.msg)
        return node


def evaluate(tree, scope):
    mode = "eval" if isinstance(tree, ast.Expression) else "exec"
    tree = ast.fix_missing_locations(Rewriter().visit(tree))
    code = compile(tree, FILE_NAME, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    value = eval(code, scope)
    return wait_for(value) if code.co_flags & COROUTINE_FLAG else value


def execute(source, scope):
    if "pytest" in source:
        if "pytest" not in sys.modules and importlib.util.find_spec("pytest") is None:
            sys.modules["pytest"] = jury_pytest
        importlib.import_module("pytest").main = lambda *_, **__: 0
    if "unittest" in source:
        # Its classes are run afterwards, whether or not the script asks.
        importlib.import_module("unittest").main = lambda *_, **__: None
    tree = ast.parse(source, FILE_NAME)
    if tree.body:
        evaluate(tree, scope)


def run(source, scope, module):
    try:
        execute(source, scope)
    except SystemExit as exit:
        frames = traceback.walk_tb(exit.__traceback__)
        if any(own_path(frame.f_code.co_filename) for frame, _ in frames):
            raise
        if exit.code not in (0, None):
            raise AssertionError(f"The test exited with {exit.code!r}") from None
    jury_pytest.run_defined_tests(ast.parse(source), scope, module)
