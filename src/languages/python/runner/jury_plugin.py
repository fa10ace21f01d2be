"""Has the real pytest run the tests of a module that is loaded already, and counts their results."""

import inspect
import os
import sys

import pytest
from _pytest.config import main

from jury_defined import block, is_skip
from jury_loading import ROOT
from jury_values import wait_for

OPTIONS = [
    *("-p", "no:terminal", "-p", "no:cacheprovider", "-p", "no:faulthandler"),
    *("-o", "addopts=", "--assert=plain", "--rootdir", ROOT),
]


class LoadedModule(pytest.Module):
    def _getobj(self):
        return sys.modules["__main__"]


class Plugin:
    def __init__(self, test, wanted, tally):
        self.test, self.wanted, self.tally = test, wanted, tally
        self.errors = []
        self.is_skipped = False

    def pytest_configure(self, config):
        config.option.tbstyle = "native"
        config.addinivalue_line("markers", "asyncio: the test is awaited")

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path, parent):
        return LoadedModule.from_parent(parent, path=module_path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector, name):
        """The code's own names are in the module too, and one may start with `test`."""
        return [] if isinstance(collector, LoadedModule) and name not in self.wanted else None

    def pytest_exception_interact(self, node, call):
        if call.when == "collect":
            self.tally.errors.append(call.excinfo.value)

    def pytest_runtest_logstart(self):
        self.tally.begin()
        self.errors, self.is_skipped = [], False

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem):
        """Does what pytest-asyncio does. A user's unmarked coroutine fails, as it does under pytest."""
        is_awaited = pyfuncitem.get_closest_marker("asyncio") or not self.test.get("isUsers")
        if not is_awaited or not inspect.iscoroutinefunction(pyfuncitem.obj):
            return None
        names = pyfuncitem._fixtureinfo.argnames
        wait_for(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
        return True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call):
        report = (yield).get_result()
        error = call.excinfo and call.excinfo.value
        if isinstance(error, pytest.FixtureLookupError):
            error = LookupError(f"No fixture is named {error.argname}")
        if report.failed:
            self.errors.append(error or AssertionError(str(report.longrepr)))
        elif report.skipped and isinstance(error, pytest.skip.Exception) and not is_skip(error):
            self.errors.append(error)
        self.is_skipped |= report.skipped

    def pytest_runtest_logfinish(self):
        if self.errors:
            self.tally.errors.append(self.errors[0])
        elif self.is_skipped:
            self.tally.skipped += 1
        else:
            self.tally.add()


def run(test, wanted, tally):
    # The machine's other plugins are not the user's. Those of a project's environment are.
    if not pytest.__file__.startswith(ROOT) and sys.prefix == sys.base_prefix:
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    path = os.path.join(ROOT, test.get("path", ""))
    status = main([*OPTIONS, path if os.path.isfile(path) else __file__], [Plugin(test, wanted, tally)])
    if status == pytest.ExitCode.NO_TESTS_COLLECTED:
        block("pytest found no test to run.")
    if status != pytest.ExitCode.OK and not tally.errors:
        tally.add(AssertionError(f"pytest ended with status {int(status)}"))
