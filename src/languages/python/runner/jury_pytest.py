"""
Stands in for the parts of pytest that short tests use, in a sandbox that neither has it nor can
install it. A test that needs any other part is blocked.
"""

import contextlib
import functools
import inspect
import re
import types

from jury_defined import PYTEST_HOOKS, block, run_plainly
from jury_values import wait_for


def lacks(part):
    block(f"The test needs {part}, and pytest could not be installed in the sandbox.")


def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    lacks(f"pytest.{name}")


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
        if not isinstance(actual, (int, float)) or not isinstance(expected, (int, float)):
            return actual == expected
        least = 1e-12 if self.abs is None else self.abs
        tolerance = max((self.rel or 0) * abs(expected), least)
        return actual == expected or abs(actual - expected) <= tolerance

    def __repr__(self):
        return f"approx({self.expected!r})"


class Marks:
    def __getattr__(self, name):
        lacks(f"pytest.mark.{name}")

    def asyncio(self, function):
        return function

    def parametrize(self, names, rows, ids=None, **options):
        if options:
            lacks("an option of parametrize")
        names = re.findall(r"\w+", names) if isinstance(names, str) else names
        rows = [dict(zip(names, row if len(names) > 1 else [row])) for row in rows]

        def decorate(function):
            cases = vars(function).get("cases", [{}])
            function.cases = [{**case, **row} for case in cases for row in rows]
            return function

        return decorate


mark = Marks()


def fixture(function=None, **options):
    if options:
        lacks("an option of pytest.fixture")
    return types.SimpleNamespace(fixture=function) if function else fixture


def call_with_fixtures(function, values, scope, endings):
    # Decorators such as mock.patch supply arguments of their own.
    parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    names = [
        each.name
        for each in parameters
        if each.kind is each.POSITIONAL_OR_KEYWORD and each.default is each.empty
    ]
    for name in names:
        if name in values:
            continue
        maker = getattr(scope.get(name), "fixture", None) or lacks(f"the fixture {name}")
        values[name] = call_with_fixtures(maker, values, scope, endings)
        if inspect.isgeneratorfunction(maker):
            endings.callback(next, values[name], None)
            values[name] = next(values[name])
    return function(**{name: values[name] for name in names})


def run_case(owner, name, case, scope):
    with contextlib.ExitStack() as endings:
        instance = owner and owner()
        function = getattr(instance, name) if owner else scope[name]

        def hook(method):
            method(*[function][: method.__code__.co_argcount - 1])

        if hasattr(instance, "setup_method"):
            hook(instance.setup_method)
        if hasattr(instance, "teardown_method"):
            endings.callback(hook, instance.teardown_method)
        result = call_with_fixtures(function, dict(case), scope, endings)
        if inspect.iscoroutine(result):
            wait_for(result)


def run(tests, scope, tally):
    for name in scope:
        if name != "pytest" and PYTEST_HOOKS.match(name):
            lacks(name)
    for name, value in tests.items():
        owner = value if isinstance(value, type) else None
        if any(hasattr(owner, each) for each in ("setup_class", "teardown_class", "cases")):
            lacks(f"the set-up of {name}")
        bases = reversed(owner.__mro__) if owner else []
        members = {key: each for base in bases for key, each in vars(base).items()}
        for key, function in (members if owner else {name: value}).items():
            for case in getattr(function, "cases", [{}]) if key.startswith("test") else []:
                run_plainly(functools.partial(run_case, owner, key, case, scope), tally)
