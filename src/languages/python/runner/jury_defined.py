"""Hands the tests that a script only defines to their runner: doctest, unittest or pytest."""

import ast
import importlib.util
import os
import re
import sys
import traceback
import types

from jury_loading import CODE, ROOT, own_path
from jury_stage import send, world
from jury_values import wait_for
from jury_watching import with_hooks

PYTEST_HOOKS = re.compile(r"(setup|teardown)_(module|function)|(setUp|tearDown)Module|pytest")
# An install of our own, for a machine that has no pytest.
OWN_PYTEST = os.path.join(ROOT, ".jury", "pytest")


class Tally:
    def __init__(self):
        self.passed = self.skipped = 0
        self.errors = []

    def begin(self):
        """Each test of a file gets the whole time-out."""
        send(pid=os.getpid())

    def add(self, error=None):
        if error is None:
            self.passed += 1
        elif is_skip(error):
            self.skipped += 1
        else:
            self.errors.append(error)

    def conclude(self):
        if self.passed or self.skipped or self.errors:
            send(tally={"passed": self.passed, "failed": len(self.errors), "skipped": self.skipped})
        if self.errors:
            raise self.errors[0]


def is_raised_by_code(error):
    frames = traceback.walk_tb(error.__traceback__)
    return any(own_path(frame.f_code.co_filename) for frame, _ in frames)


def is_skip(error):
    """Only a test may skip itself."""
    is_skipping = type(error).__name__ in ("SkipTest", "Skipped", "XFailed")
    return is_skipping and not is_raised_by_code(error)


def is_doctest(source):
    return source.lstrip().startswith(">>>")


def run_doctest(source, call, scope, tally):
    import doctest

    class Runner(doctest.DocTestRunner):
        def report_success(self, out, test, example, got):
            tally.add()

        def report_failure(self, out, test, example, got):
            shown = [text.strip() or "nothing" for text in (got, example.want)]
            tally.add(AssertionError(f"{example.source.strip()} shows {shown[0]}, and not {shown[1]}"))

        def report_unexpected_exception(self, out, test, example, error):
            tally.errors.append(error[1])

    def compile_with_hooks(text, name, mode, *options):
        return compile(with_hooks(ast.parse(text, name, mode), call), name, mode, *options)

    doctest.compile = compile_with_hooks
    test = doctest.DocTestParser().get_doctest(source, scope, "test", None, 0)
    Runner(verbose=False).run(test, clear_globs=False)
    tally.skipped += len(test.examples) - tally.passed - len(tally.errors)


def import_pytest():
    """The real one where there is one, and otherwise the stand-in."""
    if "pytest" not in sys.modules and importlib.util.find_spec("pytest") is None:
        if os.path.isdir(OWN_PYTEST):
            sys.path.append(OWN_PYTEST)
        else:
            sys.modules["pytest"] = importlib.import_module("jury_pytest")
    return importlib.import_module("pytest")


def use_pytest():
    pytest = import_pytest()
    if pytest.__name__ != "pytest":
        send(lacksRunner=True)
    return pytest


def hold_back_runners(source):
    """The tests are run once the script has ended, whether or not it asks."""
    if re.search(r"\bpytest\b", source):
        use_pytest().main = lambda *_, **__: 0
    if "unittest" in source:
        result = importlib.import_module("unittest").TestResult()
        sys.modules["unittest"].main = lambda *_, **__: types.SimpleNamespace(result=result)


def run_defined_tests(test, scope, module, tally):
    tree = ast.parse(test["source"])
    case = getattr(sys.modules.get("unittest"), "TestCase", ())
    # A script that calls its tests has run them. A base class is named, and not called.
    bases = {id(base) for node in ast.walk(tree) for base in getattr(node, "bases", [])}
    used = {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and id(node) not in bases
    }
    own = {
        name: value
        for name, value in scope.items()
        if callable(value) and value is not vars(module).get(name)
    }
    cases = {name: each for name, each in own.items() if isinstance(each, type) and issubclass(each, case)}
    cases = {name: each for name, each in cases.items() if each.__module__ == "__main__"}
    others = {
        name: each
        for name, each in own.items()
        if name.startswith("Test" if isinstance(each, type) else "test")
        and name not in used
        and not (isinstance(each, type) and issubclass(each, case))
    }
    if "check" in own and "check" not in used:
        own["check"](*[subject_called(name, module) for name in parameters_of(own["check"])])

    has_conftest = any(path.endswith("conftest.py") for path in CODE["paths"])
    is_plain = not has_conftest and not PYTEST_HOOKS.search(test["source"])
    if cases and not others and "pytest" not in test["source"]:
        run_unittest([cases[name] for name in sorted(cases)], tally)
    elif is_plain and not cases and all(map(is_plain_function, others.values())):
        for function in others.values():
            run_plainly(function, tally)
    elif cases or others:
        if use_pytest().__name__ == "pytest":
            importlib.import_module("jury_plugin").run(test, {**cases, **others}, tally)
        else:
            sys.modules["pytest"].run(others, scope, tally)
            run_unittest(list(cases.values()), tally)


def parameters_of(function):
    code = function.__code__
    return code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]


def subject_called(name, module):
    """The function on trial, for `def check(candidate)`."""
    functions = [
        value
        for value in vars(module).values()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    if name not in vars(module) and len(functions) != 1:
        raise TypeError(f"The test takes an argument, {name}, that nothing supplies")
    return vars(module)[name] if name in vars(module) else functions[0]


def is_plain_function(value):
    """Pytest would only call it, and takes a third of a second to start."""
    is_function = isinstance(value, types.FunctionType) and not vars(value)
    generator_or_coroutine = 0x20 | 0x80 | 0x200
    return (
        is_function
        and not value.__code__.co_flags & generator_or_coroutine
        and not value.__code__.co_argcount + value.__code__.co_kwonlyargcount
    )


def run_plainly(function, tally):
    tally.begin()
    try:
        result = function()
        if isinstance(result, types.CoroutineType):
            wait_for(result)
    except BaseException as error:
        tally.add(error)
    else:
        tally.add()


def run_unittest(cases, tally):
    import unittest

    class Result(unittest.TestResult):
        failing = None

        def startTest(self, test):
            tally.begin()

        def addSuccess(self, test):
            tally.add()

        def addError(self, test, error):
            if self.failing is not test:
                tally.errors.append(error[1])
            self.failing = test

        addFailure = addError

        def addSubTest(self, test, subtest, error):
            if error:
                self.addError(test, error)

        def addSkip(self, test, reason):
            tally.add(sys.exc_info()[1] or unittest.SkipTest())

        def addExpectedFailure(self, test, error):
            tally.skipped += 1

        def addUnexpectedSuccess(self, test):
            tally.add(AssertionError(f"{test.id()} was expected to fail, and passed"))

    loader = unittest.defaultTestLoader
    unittest.TestSuite(map(loader.loadTestsFromTestCase, cases)).run(Result())


def block(reason):
    world.report(blocked=reason, blockedBy="test")
    raise RuntimeError(reason)
