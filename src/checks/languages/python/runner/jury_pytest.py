"""
Runs the tests that a script only defines. Where pytest is not installed, this module also stands
in for the parts of it that short tests use.
"""

import ast
import contextlib
import math
import re
import sys
import types

from jury_values import settle

# Held so that a fixture is not closed while its test runs.
open_fixtures = []


@contextlib.contextmanager
def raises(expected, match=None):
    caught = types.SimpleNamespace()
    try:
        yield caught
    except expected as error:
        caught.value, caught.type = error, type(error)
        if match is not None and not re.search(match, str(error)):
            raise AssertionError(f"{str(error)!r} does not match {match!r}") from None
    else:
        raise AssertionError(f"Did not raise {getattr(expected, '__name__', expected)}")


def fail(reason=""):
    raise AssertionError(reason)


class approx:
    def __init__(self, expected, rel=None, abs=None):
        self.expected = expected
        self.rel = rel if rel is not None or abs is not None else 1e-6
        self.abs = abs

    def __eq__(self, actual):
        expected = self.expected
        if isinstance(expected, dict):
            keys = expected.keys()
            return keys == actual.keys() and all(self.near(actual[k], expected[k]) for k in keys)
        if isinstance(expected, (list, tuple)):
            return len(actual) == len(expected) and all(map(self.near, actual, expected))
        return self.near(actual, expected)

    def near(self, actual, expected):
        if not isinstance(actual, (int, float)):
            return False
        return math.isclose(actual, expected, rel_tol=self.rel or 0, abs_tol=self.abs or 1e-12)

    def __repr__(self):
        return f"approx({self.expected!r})"


def parametrize(*arguments, **_):
    def decorate(function):
        case = types.SimpleNamespace(name="parametrize", args=arguments)
        function.pytestmark = [*getattr(function, "pytestmark", []), case]
        return function

    return decorate


def fixture(function=None, **_):
    return function or fixture


mark = types.SimpleNamespace(parametrize=parametrize, asyncio=lambda function: function)


def cases_of(function):
    cases = [{}]
    for each in getattr(function, "pytestmark", []):
        if each.name != "parametrize":
            continue
        names, rows = each.args[:2]
        names = re.findall(r"\w+", names) if isinstance(names, str) else names
        rows = [row.values if type(row).__name__ == "ParameterSet" else row for row in rows]
        rows = rows if len(names) > 1 else [[row] for row in rows]
        cases = [{**case, **dict(zip(names, row))} for case in cases for row in rows]
    return cases


def call_with_fixtures(function, given, scope, module):
    import inspect

    arguments = dict(given)
    # Decorators such as mock.patch supply arguments of their own.
    for name, parameter in inspect.signature(function, follow_wrapped=False).parameters.items():
        is_required = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        if is_required and parameter.default is parameter.empty and name not in given:
            arguments[name] = argument_for(name, scope, module)
    return function(**arguments)


def argument_for(name, scope, module):
    """A fixture of the script's, or the function on trial, as in `def check(candidate)`."""
    if name in scope and scope[name] is not vars(module).get(name):
        function = getattr(scope[name], "__wrapped__", scope[name])
        value = call_with_fixtures(function, {}, scope, module)
        if isinstance(value, types.GeneratorType):
            open_fixtures.append(value)
            return next(value)
        return value
    if name in vars(module):
        return vars(module)[name]
    functions = [
        value
        for value in vars(module).values()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    if name == "candidate" and len(functions) == 1:
        return functions[0]
    raise TypeError(f"The test takes an argument, {name}, that nothing supplies")


def run_function(function, scope, module):
    for case in cases_of(function):
        settle(call_with_fixtures(function, case, scope, module))


def run_plain_class(kind, scope, module):
    for name in [name for name in dir(kind) if name.startswith("test")]:
        instance = kind()
        if hasattr(instance, "setup_method"):
            takes_method = instance.setup_method.__code__.co_argcount > 1
            instance.setup_method(*([getattr(instance, name)] if takes_method else []))
        run_function(getattr(instance, name), scope, module)


def run_unittest_class(kind, unittest):
    errors = []

    class Result(unittest.TestResult):
        def addError(self, test, error):
            errors.append(error[1])

        addFailure = addError

        def addSubTest(self, test, subtest, error):
            if error:
                errors.append(error[1])

    unittest.defaultTestLoader.loadTestsFromTestCase(kind).run(Result())
    if errors:
        raise errors[0]


def run_defined_tests(tree, scope, module):
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    unittest = sys.modules.get("unittest")
    for statement in tree.body:
        name = getattr(statement, "name", "")
        value = scope.get(name)
        if isinstance(value, type):
            if unittest and issubclass(value, unittest.TestCase):
                run_unittest_class(value, unittest)
            elif name.startswith("Test") and name not in used:
                run_plain_class(value, scope, module)
        elif re.match(r"test|check$", name) and name not in used:
            run_function(value, scope, module)
