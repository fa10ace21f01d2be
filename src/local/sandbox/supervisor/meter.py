"""Reads a command's output and compares what it uses with its limits."""

import os
import select
import sys
import time

from runner import wake_on_exits

MB = 1024 * 1024
POLL_SECONDS = 0.025


class Meter:
    def __init__(self, limits, machine, *pipes):
        self.limits = limits
        self.machine = machine
        self.output = {pipe: bytearray() for pipe in pipes}
        self.open_pipes = list(pipes)
        self.peak_memory = 0
        self.disk_before = machine.disk_in_use(exactly=True)
        self.child_ended = wake_on_exits()
        self.started = time.monotonic()

    def elapsed_ms(self):
        return (time.monotonic() - self.started) * 1000

    def watch(self, child):
        next_poll = self.started + POLL_SECONDS
        while True:
            self.wait(max(0, next_poll - time.monotonic()))
            exit_code = reap(child)
            if exit_code is not None:
                return "exited", exit_code
            if time.monotonic() >= next_poll:
                self.peak_memory = max(self.peak_memory, self.machine.memory_in_use())
                next_poll = time.monotonic() + POLL_SECONDS
            if self.breach():
                return self.breach(), None
            if self.elapsed_ms() > self.limits["timeoutMs"]:
                return "timeout", None

    def wait(self, seconds):
        watched = [sys.stdin, self.child_ended] + self.open_pipes
        for ready in select.select(watched, [], [], seconds)[0]:
            if ready is sys.stdin:
                sys.exit("The host closed the pipe.")
            data = os.read(ready, MB)
            if not data:
                self.open_pipes.remove(ready)
            elif ready in self.output:
                self.output[ready] += data

    def finish(self, largest_process):
        self.peak_memory = max(self.peak_memory, largest_process)
        # With no jail, a process that got away may hold a pipe open.
        until = time.monotonic() + 1
        while self.open_pipes and time.monotonic() < until:
            self.wait(POLL_SECONDS)

    def breach(self, exactly=False):
        if max(map(len, self.output.values())) > self.limits["outputBytes"]:
            return "output"
        if self.peak_memory > self.limits["memoryMb"] * MB:
            return "memory"
        if self.machine.disk_in_use(exactly) - self.disk_before > self.limits["diskMb"] * MB:
            return "disk"
        return None


def reap(child):
    """Clears away ended orphans, and gives the child's exit code once it has ended."""
    while True:
        pid, status = os.waitpid(-1, os.WNOHANG)
        if pid == 0:
            return None
        if pid == child:
            return os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status)
