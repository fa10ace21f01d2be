"""Python loads this at start-up. It reports each unittest test, however the tests are started."""

import os
import site
import sys

import jury_report


def refuse_exit_on_import():
    """Otherwise a module that exits with 0 while a test imports it would end the run as a success."""
    from importlib.machinery import SourceFileLoader

    execute = SourceFileLoader.exec_module

    def exec_module(loader, module):
        __tracebackhide__ = True
        try:
            execute(loader, module)
        except SystemExit as exit:
            path = loader.path
            if exit.code or not jury_report.is_own(path) or "test" in path:
                raise
            raise ImportError("%s exited while it was being imported" % path) from None

    SourceFileLoader.exec_module = exec_module


def name_of(test):
    return test.id().replace("unittest.loader._FailedTest.", "")


def report_to(result):
    outcome = {}

    def observe(method, listener):
        original = getattr(result, method)

        def observed(test, *details):
            listener(test, *details)
            return original(test, *details)

        setattr(result, method, observed)

    def start(test):
        outcome.update(status="pass", message=None, error=None)
        jury_report.report(name_of(test), "started")
        if name_of(test) in (jury_report.CHOSEN or []):
            jury_report.start_tracing()

    def stop(test):
        jury_report.stop_tracing()
        if outcome:
            jury_report.report(name_of(test), **outcome)
        outcome.clear()

    def settle(test, **how):
        # Outside any test, it is a class's or a module's set-up that failed or was skipped.
        if not outcome:
            jury_report.report(name_of(test).split("(")[-1].rstrip(")"), **how)
        elif outcome["status"] != "fail":
            outcome.update(how)

    def fail(test, info):
        if info:
            message = result._exc_info_to_string(info, test)
            settle(test, status="fail", message=message, error=jury_report.describe(info[1]))

    def end_subtest(test, _, info):
        if outcome:
            jury_report.count_subtest(outcome, info is None)
        fail(test, info)

    observe("startTest", start)
    observe("stopTest", stop)
    observe("addError", fail)
    observe("addFailure", fail)
    observe("addSubTest", end_subtest)
    observe("addSkip", lambda test, _: settle(test, status="skipped"))
    observe(
        "addUnexpectedSuccess",
        lambda test: settle(test, status="fail", message="It was expected to fail, and passed."),
    )
    observe("addExpectedFailure", lambda test, _: settle(test, status="skipped"))


def keep_chosen(suite, left_out):
    def is_wanted(test):
        if hasattr(test, "_tests"):
            keep_chosen(test, left_out)
            return True
        module = sys.modules.get(type(test).__module__)
        is_named = jury_report.CHOSEN is None or name_of(test) in jury_report.CHOSEN
        is_unloadable = type(test).__name__ == "_FailedTest"
        return is_unloadable or (is_named and getattr(module, "__file__", None) not in left_out)

    suite._tests = list(filter(is_wanted, suite._tests))


def report_unittest():
    from unittest import TextTestRunner

    make_result, run = TextTestRunner._makeResult, TextTestRunner.run

    def run_chosen(runner, suite):
        left_out = jury_report.files_left_out()
        is_partial = left_out or jury_report.CHOSEN is not None
        if is_partial and hasattr(suite, "_tests") and "JURY_REPORTING" not in os.environ:
            keep_chosen(suite, left_out)
        return run(runner, suite)

    def make_reporting_result(runner):
        result = make_result(runner)
        if jury_report.claim():
            # A test that is never started could be broken unseen.
            runner.failfast = False
            report_to(result)
        return result

    TextTestRunner._makeResult = make_reporting_result
    TextTestRunner.run = run_chosen


# Where jury_install.py puts the project.
site.addsitedir("/tmp/project/site")
jury_report.watch()
if "JURY_REPORTING" not in os.environ:
    refuse_exit_on_import()
    report_unittest()
