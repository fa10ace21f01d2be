"""The batch program: runs a job's tests through a language's runner, and prints a report for each.

It never loads the code on trial, so it outlives it, and its standard output holds nothing but
frames: one line of JSON for each test.
"""

import json
import os
import time

from runner import Runner, wake_on_exits
from written_files import Workspace

SKIPPED = {"ending": "skipped", "ms": 0}
# Shares of a test's time-out: for one glance at a test, and for all glances together.
GLANCE = 1 / 25
GLANCING = 1 / 5


class Batch:
    def __init__(self, job, machine):
        self.job = job
        self.machine = machine
        self.workspace = Workspace()
        self.exits = wake_on_exits()
        # The runner that holds the loaded code, and what loading it gave.
        self.runner = None
        self.loading = None
        self.served = []
        self.is_used = False
        # From this line on, demonstration code is left out, because it did not end.
        self.skip_from = 0

    def reports(self):
        tests, budget, timeout_ms = self.job["tests"], self.job.get("budget"), self.job["timeoutMs"]
        spent_ms = lost_ms = 0
        hopeless = False
        for index, test in enumerate(tests):
            if hopeless or budget and (lost_ms >= budget["lostMs"] or spent_ms >= budget["ms"]):
                yield SKIPPED
                continue
            report = self.run(test, timeout_ms)
            yield report
            spent_ms += report["ms"]
            if report["ending"] != "finished":
                lost_ms += max(report["ms"], timeout_ms)
            hung = report["ending"] == "timeout" and report.get("stage") != "load"
            if index == 0 and hung and self.job.get("givesUp"):
                hopeless = not self.any_ends_quickly(tests[1:])
        self.unload()

    def any_ends_quickly(self, tests):
        """Glances at the shortest tests, which are the likeliest to end. No glance is reported."""
        timeout_ms = self.job["timeoutMs"]
        until = time.monotonic() + GLANCING * timeout_ms / 1000
        for test in sorted(tests, key=lambda test: len(str(test))):
            if self.run(test, GLANCE * timeout_ms)["ending"] != "timeout":
                return True
            if time.monotonic() > until:
                break
        return False

    def run(self, test, timeout_ms):
        if test["form"] == "program":
            return self.run_program(test, timeout_ms)
        # A rerun of the same test must be free to come out differently, as a new hash seed lets it.
        if self.job["fresh"] and {**test, "run": 0} in self.served:
            self.unload()
        # A user's test never meets state that another test left in the code.
        is_shared = self.runner and self.loading.get("reloads") is False and test.get("isUsers")
        if self.is_used and (test.get("alone") or is_shared):
            self.unload()
        if self.runner is None:
            self.load()
        if self.loading["ending"] != "finished" or "exception" in self.loading:
            return {**self.loading, "stage": "load"}

        kept = ("lines", "covered", "demoFailure", "endlessLine")
        report = {name: self.loading[name] for name in kept if name in self.loading}
        self.runner.send(test)
        self.is_used = True
        report.update(self.finish(self.runner, test, timeout_ms))
        was_forked = report.get("pid") not in (None, self.runner.pid)
        is_clean = was_forked or self.loading.get("isolates") or not self.job["fresh"]
        # A process's peak never falls, so one that passed the limit would fail every later test.
        is_swollen = report["ending"] == "memory" and not was_forked
        if is_swollen or test.get("alone") or not is_clean or not self.runner.alive:
            self.unload()
        elif self.job["fresh"]:
            self.served.append({**test, "run": 0})
        return report

    def run_program(self, test, timeout_ms):
        runner = self.start(self.job["program"], test["stdin"])
        report = self.finish(runner, test, timeout_ms)
        runner.stop()
        ended_well = report["ending"] == "exit" and (report.get("exit") == 0 or "exception" in report)
        return {**report, "ending": "finished"} if ended_well else report

    def start(self, argv, stdin):
        return Runner(argv, stdin, self.job["memoryMb"], self.exits, self.machine)

    def load(self):
        self.runner = self.start(self.job["serve"] + [str(self.skip_from)], "")
        self.loading = self.runner.watch(self.job["loadMs"])
        if self.loading["ending"] == "exit" and not {"pid", "line", "done"} & self.loading.keys():
            # The runner died before it came to the code, which is then not to blame.
            self.loading["ending"] = "skipped"
        stopped = self.loading["ending"] not in ("finished", "exit")
        if stopped and self.loading.get("demo") and self.skip_from == 0:
            self.runner.stop()
            self.skip_from = self.loading["line"]
            self.load()
            return
        self.runner.streams.take_output(0)
        self.workspace.take_written(keep=True)

    def unload(self):
        if self.runner:
            self.runner.stop()
        self.runner = None
        self.served = []
        self.is_used = False

    def finish(self, runner, test, timeout_ms):
        report = runner.watch(timeout_ms)
        report.update(runner.streams.take_output(2 * len(test.get("prints", ""))))
        report["files"] = self.workspace.take_written(keep=False)
        return report


def build(argv):
    """Runs before the workspace is first read and off any test's clock. It prints no frame."""
    to_errors = [(os.POSIX_SPAWN_DUP2, 2, 1)]
    os.waitpid(os.posix_spawnp(argv[0], argv, os.environ, file_actions=to_errors), 0)


def main(job_path, machine):
    with open(job_path, "rb") as file:
        job = json.load(file)
    if "build" in job:
        build(machine.argv_for(job["build"]))
    for report in Batch(job, machine).reports():
        frame = (json.dumps(report, separators=(",", ":")) + "\n").encode()
        while frame:
            frame = frame[os.write(1, frame) :]
