"""Reports each pytest test by its node id."""

import pytest

import jury_report


def pytest_configure(config):
    if jury_report.claim():
        # A test that is never started could be broken unseen.
        config.option.continue_on_collection_errors = True
        config.option.maxfail = 0
        config.pluginmanager.register(Reporter())


class Reporter:
    def __init__(self):
        self.outcome = {}
        self.unloadable = set()
        self.left_out = jury_report.files_left_out()

    if hasattr(pytest, "version_tuple"):

        def pytest_ignore_collect(self, collection_path):
            return str(collection_path) in self.left_out or None

    def pytest_collectstart(self):
        jury_report.watch()

    def pytest_collection_modifyitems(self, items):
        if jury_report.CHOSEN is not None:
            items[:] = [item for item in items if item.nodeid in jury_report.CHOSEN]

    def pytest_runtest_logstart(self, nodeid):
        self.outcome[nodeid] = {"status": "pass"}
        jury_report.report(nodeid, "started")
        jury_report.start_tracing()
        jury_report.watch()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and item.nodeid in self.outcome:
            self.outcome[item.nodeid].setdefault("error", jury_report.describe(call.excinfo.value))

    def pytest_runtest_logreport(self, report):
        outcome = self.outcome.setdefault(report.nodeid, {"status": "pass"})
        if hasattr(report, "context") and not report.skipped:
            jury_report.count_subtest(outcome, report.passed)
        if outcome["status"] == "fail":
            return
        if report.failed:
            outcome.update(status="fail", message=report.longreprtext)
        elif report.skipped:
            outcome.update(status="skipped")

    def pytest_runtest_logfinish(self, nodeid):
        jury_report.stop_tracing()
        jury_report.report(nodeid, **self.outcome.pop(nodeid, {"status": "fail"}))

    def pytest_exception_interact(self, node, call, report):
        # With --doctest-modules, each file is collected twice.
        if report.when == "collect" and node.nodeid not in self.unloadable:
            self.unloadable.add(node.nodeid)
            error = call.excinfo.value
            cause = jury_report.describe(error.__cause__ or error)
            jury_report.report(node.nodeid, "fail", report.longreprtext, cause)
