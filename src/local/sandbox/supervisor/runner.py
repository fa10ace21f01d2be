"""A language's runner, watched from outside.

It reads tests from descriptor 3 and writes pieces of a report there, a line of JSON each: `pid`
starts the clock, `ms` stops it, `done` ends the test.
"""

import json
import os
import select
import signal
import time

# `socket` itself takes 4 ms to import.
from _socket import socketpair

from machine import kill, resident_bytes, second_figure
from streams import Streams

POLL_SECONDS = 0.01
# For starting an interpreter, and for encoding a result: neither is the code's own time.
GRACE_MS = 10_000
FLOOD_BYTES = 2**20
# A loop that prints slowly meets its time-out first, and is still a flood.
SLOW_FLOOD_BYTES = 2**16


def now_ms():
    return time.monotonic() * 1000


def wake_on_exits():
    """A descriptor that can be read whenever a child has ended."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(writing, warn_on_full_buffer=False)
    return reading


def start_clock(pid):
    """Leaves out time spent waiting for a core, so that a busy machine fails no right answer."""
    began, queued_before = now_ms(), second_figure(pid, "schedstat")
    return lambda: now_ms() - began - max(0, second_figure(pid, "schedstat") - queued_before) / 1e6


class Runner:
    def __init__(self, argv, stdin, memory_mb, exits, machine):
        self.machine = machine
        self.memory_mb = memory_mb + machine.spare_mb
        self.exits = exits
        self.streams = Streams(stdin)
        self.report = {}
        self.clock = None
        self.unsent = b""
        self.unread = bytearray()
        self.channel, theirs = socketpair()
        self.channel.setblocking(False)
        self.listening = self.alive = True
        self.missing = False
        self.idle_bytes = None
        self.pid = None
        given = self.streams.descriptors + [theirs.fileno()]
        try:
            argv = machine.argv_for(argv)
            self.pid = os.posix_spawnp(
                argv[0],
                argv,
                os.environ,
                file_actions=[(os.POSIX_SPAWN_DUP2, fd, to) for to, fd in enumerate(given)],
                setpgroup=0,
                setsigdef=[signal.SIGPIPE],
            )
        except OSError as error:
            self.alive = False
            self.missing = isinstance(error, FileNotFoundError)
        theirs.close()

    def send(self, test):
        self.unsent += (json.dumps(test) + "\n").encode()

    def watch(self, timeout_ms):
        """Waits for the end of the work in hand, or ends it at a limit."""
        began = now_ms()
        ending = None
        while ending is None and self.pause():
            ending = self.broken_limit(timeout_ms, began)
        ms = self.report.get("ms", self.clock() if self.clock else 0)
        if ending:
            self.interrupt()
        ending = ending or self.natural_ending()
        report, self.report, self.clock = self.report, {}, None
        return {**report, "ending": ending, "ms": ms}

    def stop(self):
        self.alive = False
        if self.pid:
            kill(-self.pid)
            os.waitpid(self.pid, 0)
        self.channel.close()
        self.streams.close()

    def pause(self):
        """Talks to the runner for one poll's time. False as soon as its work is over."""
        until = time.monotonic() + POLL_SECONDS
        while self.alive and not self.report.get("done"):
            left = until - time.monotonic()
            reading = [self.exits, self.channel] if self.listening else [self.exits]
            writing = [self.channel] if self.unsent else []
            readable, writable, _ = select.select(reading, writing, [], max(0, left))
            if writable:
                self.write()
            if self.channel in readable:
                self.read()
            if self.exits in readable:
                os.read(self.exits, 4096)
                self.reap()
            if left <= 0:
                break
        return self.alive and not self.report.get("done")

    def write(self):
        try:
            self.unsent = self.unsent[self.channel.send(self.unsent) :]
        except OSError:
            # It has died, which `reap` reports.
            self.unsent = b""

    def read(self):
        try:
            data = self.channel.recv(2**16)
        except OSError:
            data = b""
        self.listening = bool(data)
        self.unread += data
        if b"\n" in data:
            *lines, self.unread = self.unread.split(b"\n")
            for line in filter(None, lines):
                self.receive(line)

    def receive(self, line):
        try:
            piece = dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            # A runner that is killed while it writes leaves half a line.
            return
        if "pid" in piece:
            # It may be killed later, so it must be a process of this run.
            is_own = type(piece["pid"]) is int and piece["pid"] > 1 and self.machine.owns(piece["pid"])
            piece["pid"] = piece["pid"] if is_own else self.pid
            self.clock = start_clock(piece["pid"])
            self.idle_bytes = self.idle_bytes or resident_bytes(self.pid)
        # Pyodide cannot see its own memory, so it is given what its process has grown by.
        if piece.get("peakMb") == 0 and self.machine.spare_mb:
            piece["peakMb"] = max(0, resident_bytes(self.pid) - (self.idle_bytes or 0)) / 2**20
        self.report.update(piece)

    def reap(self):
        ended, status = os.waitpid(self.pid, os.WNOHANG)
        if not ended:
            return
        kill(-self.pid)
        while self.listening:
            self.read()
        self.pid, self.alive = None, False
        if self.report.get("pid"):
            kill(-self.report["pid"])
        killer = os.WIFSIGNALED(status) and os.WTERMSIG(status)
        names = {each.value: each.name for each in signal.Signals}
        self.report["exit"] = names.get(killer, str(killer)) if killer else os.WEXITSTATUS(status)

    def broken_limit(self, timeout_ms, began):
        printed = self.streams.printed_bytes()
        if printed > FLOOD_BYTES:
            return "output"
        if self.clock is None or "ms" in self.report:
            return "timeout" if now_ms() - began > timeout_ms + GRACE_MS else None
        if resident_bytes(self.report["pid"]) / 2**20 > self.memory_mb:
            return "memory"
        if self.clock() <= timeout_ms:
            return None
        return "output" if printed > SLOW_FLOOD_BYTES else "timeout"

    def interrupt(self):
        """A runner that forked for the test loses only the fork."""
        pid = self.report.get("pid") or self.pid
        if not kill(-pid):
            kill(pid)
        deadline = now_ms() + GRACE_MS
        while self.pause() and now_ms() < deadline:
            pass
        # It may have said `done` just before it was killed.
        if not self.report.get("done") or self.report.get("pid") in (None, self.pid):
            self.alive = False

    def natural_ending(self):
        if self.streams.printed_bytes() > FLOOD_BYTES:
            return "output"
        if self.report.get("peakMb", 0) > self.memory_mb:
            return "memory"
        if self.report.get("done") and "exit" not in self.report:
            return "finished"
        errors = self.report["stderr"] = self.streams.last_errors()
        starved = "out of memory" in errors.lower() or "bad_alloc" in errors
        if starved and isinstance(self.report.get("exit"), str):
            return "memory"
        return "missing" if self.missing else "exit"
