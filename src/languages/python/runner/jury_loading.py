"""Loads the code on trial, marking each statement that runs and stepping over its demonstrations."""

import __future__

import ast
import builtins
import functools
import importlib
import importlib.machinery
import importlib.util
import json
import os
import sys
import types
from time import perf_counter

from jury_stage import world

ROOT = os.getcwd()
with open(os.path.join(os.path.dirname(__file__), "code.json"), encoding="utf-8") as file:
    CODE = json.load(file)
MAIN = os.path.join(ROOT, CODE["mainFile"])

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
INPUT_NAMES = {"input", "stdin", "argv", "parse_args", "fileinput"}
SHOWING_CALLS = {"print", "pprint"}
RUNNERS = {"unittest.main", "doctest.testmod", "pytest.main"}

# A statement sets its own key here when it runs, which costs far less than tracing.
marks = builtins.__jury_marks__ = {}
marked_lines = []
# The proposal's own modules, which another load must forget.
loaded_names = set()


def own_path(file_name):
    """The path in the workspace, or None for a library, the runner or a test."""
    if not file_name.startswith(ROOT + os.sep):
        return None
    path = file_name[len(ROOT) + 1 :]
    return None if path.startswith(".") or "site-packages" in path else path


def coverage():
    lines, covered = {}, {}
    if CODE["coverage"]:
        for index, (path, line) in enumerate(marked_lines):
            lines.setdefault(path, []).append(line)
            if index in marks:
                covered.setdefault(path, []).append(line)
    return {"lines": lines, "covered": covered}


def mark_statements(tree, path):
    if not CODE["coverage"] or path not in CODE["paths"]:
        return tree
    for node in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list):
                block[:] = [part for each in block for part in with_mark(each, path)]
    return tree


def with_mark(statement, path):
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    if is_text or is_future_import(statement):
        return [statement]
    mark = ast.parse(f"__jury_marks__[{len(marked_lines)}] = 1").body[0]
    for node in ast.walk(mark):
        ast.copy_location(node, statement)
    marked_lines.append((path, statement.lineno))
    return [mark, statement]


def is_future_import(statement):
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def parse(file_name):
    with open(file_name, "rb") as source:
        return ast.parse(source.read(), file_name)


def is_left_out(statement):
    """A main guard and a test never run on loading. What only shows a result runs for a test's sake."""
    if statement.lineno in CODE["testLines"]:
        return True
    if isinstance(statement, ast.If) and not statement.orelse:
        return ast.unparse(statement.test) == "__name__ == '__main__'"
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        callee = ast.unparse(statement.value.func)
        return callee in RUNNERS or (callee in SHOWING_CALLS and not CODE["runsDemos"])
    return isinstance(statement, ast.Assert) and not CODE["runsDemos"]


def names_in(statement, context):
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, context):
            names.add(node.id)
        elif isinstance(node, ast.Attribute) and node.attr in INPUT_NAMES:
            names.add(node.attr)
    return names


def run_harness(module):
    if CODE.get("harness"):
        module.world = world
        try:
            exec(compile(CODE["harness"], "<harness>", "exec", dont_inherit=True), vars(module))
        except Exception as error:
            world.report(blocked=f"The harness failed with {type(error).__name__}: {error}")
            raise


@functools.cache
def marked_code(path):
    tree = mark_statements(parse(path), own_path(path))
    return compile(tree, path, "exec", dont_inherit=True)


class MarkingLoader(importlib.machinery.SourceFileLoader):
    def get_code(self, name):
        return marked_code(self.path)


@functools.cache
def main_steps():
    """The main file's docstring, and each statement with its code and whether it demonstrates."""
    tree = parse(MAIN)
    compile(tree, MAIN, "exec", dont_inherit=True)
    documentation = ast.get_docstring(tree, clean=False)
    flags = 0
    for statement in filter(is_future_import, tree.body):
        for alias in statement.names:
            flags |= getattr(__future__, alias.name).compiler_flag

    steps = []
    demo_names = INPUT_NAMES | {each.name for each in tree.body if isinstance(each, DEFINITIONS)}
    for statement in tree.body:
        if is_left_out(statement):
            continue
        defines = isinstance(statement, DEFINITIONS + IMPORTS + (ast.Raise,))
        demo = not defines and bool(names_in(statement, ast.Load) & demo_names)
        if demo:
            demo_names |= names_in(statement, ast.Store)
        if demo and 0 < MainLoader.skip_from <= statement.lineno:
            continue
        part = mark_statements(ast.Module([statement], []), own_path(MAIN))
        steps.append((statement, compile(part, MAIN, "exec", flags, dont_inherit=True), demo))
    return documentation, steps


class MainLoader(importlib.machinery.SourceFileLoader):
    """
    Runs the main file a statement at a time. A demonstration is a statement that reads input or
    uses the file's own definitions, and its failure does not stop the load.
    """

    skip_from = 0
    announce = None
    demo_failure = None
    # What another load would cost: imports are kept, and all else runs again.
    seconds = 0

    def exec_module(self, module):
        documentation, steps = main_steps()
        run_harness(module)
        module.__doc__ = documentation
        for statement, code, demo in steps:
            MainLoader.announce(line=statement.lineno, demo=demo)
            began = perf_counter()
            try:
                documentation = module.__doc__
                exec(code, module.__dict__)
                module.__doc__ = documentation
            except BaseException as error:
                if not demo:
                    raise
                MainLoader.demo_failure = MainLoader.demo_failure or error
            if not isinstance(statement, IMPORTS):
                MainLoader.seconds += perf_counter() - began


class Finder:
    """Gives the proposal's files our loaders, wherever they are imported from."""

    def __init__(self, main_loader):
        self.main_loader = main_loader

    def find_spec(self, name, path=None, target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is None or own_path(spec.origin or "") not in CODE["paths"]:
            return None
        loaded_names.add(name)
        loader = self.main_loader if spec.origin == MAIN else MarkingLoader
        spec.loader = loader(name, spec.origin)
        return spec


@functools.cache
def enter_workspace(main_loader):
    """Sets the import path, and returns the main file's name as a module."""
    folder, file_name = os.path.split(MAIN)
    parts = [os.path.splitext(file_name)[0]]
    imports_relatively = any(getattr(node, "level", 0) for node in parse(MAIN).body)
    while folder != ROOT:
        is_package = os.path.exists(os.path.join(folder, "__init__.py"))
        if not is_package and not (imports_relatively and len(parts) == 1):
            break
        folder, package = os.path.split(folder)
        parts.insert(0, package)
    sys.path.append(sys.path.pop(0))
    sys.path[0:0] = dict.fromkeys([folder, ROOT])
    sys.meta_path.insert(0, Finder(main_loader))
    sys.argv = [CODE["mainFile"]]
    return ".".join(parts).removesuffix(".__init__") if len(parts) > 1 else parts[0]


def load_module(skip_from, announce):
    MainLoader.skip_from = skip_from
    MainLoader.announce = announce
    name = enter_workspace(MainLoader)
    if "." in name:
        return importlib.import_module(name), MainLoader.demo_failure
    # By its path, since its name may be that of a standard module or of no valid module at all.
    name = "main" if name == "__main__" else name
    spec = importlib.util.spec_from_file_location(name, MAIN, loader=MainLoader(name, MAIN))
    module = importlib.util.module_from_spec(spec)
    if sys.modules.setdefault(name, module) is module:
        loaded_names.add(name)
    spec.loader.exec_module(module)
    return module, MainLoader.demo_failure


def run_program():
    name = enter_workspace(MarkingLoader)
    if "." in name:
        sys.path.append(os.path.dirname(MAIN))
    module = types.ModuleType("__main__")
    module.__file__ = MAIN
    module.__package__ = name.rpartition(".")[0]
    sys.modules["__main__"] = module
    run_harness(module)
    try:
        exec(MarkingLoader("__main__", MAIN).get_code("__main__"), module.__dict__)
    except SystemExit as exit:
        if exit.code not in (0, None):
            raise
