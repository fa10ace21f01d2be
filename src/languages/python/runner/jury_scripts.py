"""Runs a test's source from top to bottom, with the code's names in scope."""

import ast
import builtins
import os
import symtable
import sys
import types

import jury_defined as defined
from jury_doubts import raise_doubts
from jury_loading import CODE, ROOT
from jury_stage import world
from jury_values import wait_for
from jury_watching import HOOKS, assertions, with_hooks

FILE_NAME = "<test>"
COROUTINE_FLAG = 0x80


class LiveNames(dict):
    """Stands in for the builtins: a test sees the module's names, and cannot overwrite them."""

    def __init__(self, module):
        super().__init__(vars(builtins), world=world, **HOOKS)
        self.module = vars(module)

    def __getitem__(self, name):
        for names in (self.module, vars(builtins)):
            if name in names:
                return names[name]
        return super().__getitem__(name)


def scope_over(module, path=None):
    test_module = types.ModuleType("__main__")
    sys.modules["__main__"] = test_module
    scope = vars(test_module)
    # For a test that looks in globals().
    scope.update({name: value for name, value in vars(module).items() if callable(value)})
    scope.update(__builtins__=LiveNames(module), __file__=module.__file__)
    if path:
        scope["__file__"] = os.path.join(ROOT, path)
        folder = os.path.dirname(scope["__file__"])
        if os.path.exists(os.path.join(folder, "__init__.py")):
            scope["__package__"] = os.path.dirname(path).replace("/", ".")
        elif folder not in sys.path:
            sys.path.insert(0, folder)
    return scope


def rebinds_code(test, module):
    """A user's test that assigns a name of the code's, or patches one, was written to stand in its file."""
    if not test.get("isUsers") or test.get("path", CODE["mainFile"]) != CODE["mainFile"]:
        return False
    source = test["source"]
    try:
        tables = [symtable.symtable(source, FILE_NAME, "exec")]
    except SyntaxError:
        return False
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            is_global = table is tables[0] or symbol.is_declared_global()
            is_set = symbol.is_assigned() and not symbol.is_namespace()
            if is_global and is_set and symbol.get_name() in vars(module):
                return True
    return "__main__." in source


def enter_code(module):
    """Makes the code's own names the test's. Gives them, and a copy of the module as it was."""
    before = types.ModuleType(module.__name__)
    vars(before).update(vars(module))
    vars(module).setdefault("world", world)
    vars(module).update(HOOKS, __name__="__main__")
    sys.modules["__main__"] = module
    return vars(module), before


def evaluate(tree, scope):
    mode = "eval" if isinstance(tree, ast.Expression) else "exec"
    tree = ast.fix_missing_locations(tree)
    code = compile(tree, FILE_NAME, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    value = eval(code, scope)
    return wait_for(value) if code.co_flags & COROUTINE_FLAG else value


def execute(source, scope):
    evaluate(ast.parse(source, FILE_NAME), scope)


def run(test, scope, module):
    source, call = test["source"], test.get("call")
    tally = defined.Tally()
    assertions.reset()
    if rebinds_code(test, module):
        scope, module = enter_code(module)
    if defined.is_doctest(source):
        defined.run_doctest(source, call, scope, tally)
    else:
        defined.hold_back_runners(source)
        try:
            evaluate(with_hooks(ast.parse(source, FILE_NAME), call), scope)
        except SystemExit as exit:
            if defined.is_raised_by_code(exit):
                raise
            if exit.code not in (0, None):
                raise AssertionError(f"The test exited with {exit.code!r}") from None
        except BaseException as error:
            if not defined.is_skip(error):
                raise
            tally.skipped += 1
        if "call" not in test and not tally.skipped:
            defined.run_defined_tests(test, scope, module, tally)
    tally.conclude()
    if test.get("isUsers") and not tally.skipped:
        assertions.conclude()
    raise_doubts()
