"""Process 1 of a sandbox: reads a command as a line of JSON, runs it and prints its result.

The command cannot signal process 1, and the kernel ends every other process when this one exits.
"""

import ctypes
import json
import os
import resource
import select
import signal
import sys
import time

import batch
from runner import wake_on_exits

MB = 1024 * 1024
POLL_SECONDS = 0.025
MAX_PROCESSES = 256
MAX_COLLECTED_BYTES = 16 * MB
ARCHIVE_FD = 3
PR_SET_DUMPABLE = 4
BATCH_PROGRAM = "run-batch"


def main():
    # Keeps the command, which has the same user id, from tracing this process or using its pipes.
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever started the host may have left files open in it.
    close_from(ARCHIVE_FD + 1)
    command = json.loads(sys.stdin.buffer.readline())
    for layer in command["layersToCopy"]:
        run_tool("cp", "-a", layer + "/.", ".")
    result = run(command)
    result["collected"] = collect(command.get("collect", []))
    if "installs" in command and result["exitCode"] == 0:
        run_tool("sh", "-c", "tar -c -I 'gzip -1' -f - . >&%d" % ARCHIVE_FD)
    sys.stdout.write(json.dumps(result))


def run_tool(*argv):
    if os.spawnvp(os.P_WAIT, argv[0], argv) != 0:
        sys.exit("The workspace could not be copied.")


def run(command):
    limits = command["limits"]
    for path, text in command["files"].items():
        try:
            write_file(path, text)
        except (OSError, ValueError) as error:
            return outcome("exited", 126, b"", encode("Cannot write %r: %s\n" % (path, error)))

    out_read, out_write = os.pipe()
    err_read, err_write = os.pipe()
    missing_read, missing_write = os.pipe()
    stdin = os.memfd_create("stdin")
    os.pwrite(stdin, encode(command.get("stdin", "")), 0)
    meter = Meter(limits, out_read, err_read)
    child = os.fork()
    if child == 0:
        become_command(command, [stdin, out_write, err_write], missing_write)
    for fd in (out_write, err_write, missing_write):
        os.close(fd)

    ending, exit_code = ("missing", None) if os.read(missing_read, 1) else meter.watch(child)
    ms = meter.elapsed_ms()
    end_all_processes()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    meter.finish(usage.ru_maxrss * 1024)
    if ending == "exited" and meter.breach():
        ending, exit_code = meter.breach(), None
    stdout, stderr = (data[: limits["outputBytes"]] for data in meter.output.values())
    cpu_ms = (usage.ru_utime + usage.ru_stime) * 1000
    return outcome(ending, exit_code, stdout, stderr, ms, cpu_ms, meter.peak_memory)


def outcome(ending, exit_code, stdout, stderr, ms=0, cpu_ms=0, peak_memory=0):
    return {
        "ending": ending,
        "exitCode": exit_code,
        "stdout": stdout.decode("utf-8", "replace"),
        "stderr": stderr.decode("utf-8", "replace"),
        "ms": round(ms),
        "cpuMs": round(cpu_ms),
        "peakMemoryMb": round(peak_memory / MB, 1),
    }


def encode(text):
    return text.encode("utf-8", "replace")


def in_workspace(path):
    return os.path.realpath(path).startswith("/workspace/")


def write_file(path, text):
    if os.path.islink(path):
        os.unlink(path)
    if not in_workspace(path):
        raise ValueError("it is outside the workspace")
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "wb") as file:
        file.write(encode(text))


def collect(paths):
    collected = {}
    room = MAX_COLLECTED_BYTES
    for path in paths:
        try:
            if in_workspace(path) and os.path.isfile(path) and os.path.getsize(path) <= room:
                room -= os.path.getsize(path)
                with open(path, "rb") as file:
                    collected[path] = file.read().decode("utf-8", "replace")
        except (OSError, ValueError):
            continue
    return collected


def become_command(command, streams, missing_write):
    try:
        for number, fd in enumerate(streams):
            os.dup2(fd, number)
        if "installs" in command:
            os.close(ARCHIVE_FD)
        os.setsid()
        for ignored_by_python in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        apply_limits(command["limits"])
        if command["argv"][0] == BATCH_PROGRAM:
            become_batch(command)
        os.execvpe(command["argv"][0], command["argv"], command["env"])
    except FileNotFoundError:
        os.write(missing_write, b"!")
    except Exception as error:
        os.write(2, encode("Cannot start the command: %s\n" % error))
    finally:
        os._exit(126)


def become_batch(command):
    """With no exec it starts at once, and stays closed to the code that it supervises."""
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    close_from(3)
    os.environ.clear()
    os.environ.update(command["env"])
    try:
        batch.main(command["argv"][1])
        os._exit(0)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)


def close_from(first):
    os.closerange(first, max(map(int, os.listdir("/dev/fd"))) + 1)


def apply_limits(limits):
    caps = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NPROC: MAX_PROCESSES,
        resource.RLIMIT_NOFILE: 4096,
        resource.RLIMIT_FSIZE: (limits["diskMb"] + 1) * MB,
        # Only a backstop between two polls: runtimes reserve far more memory than they use.
        resource.RLIMIT_DATA: (2 * limits["memoryMb"] + 2048) * MB,
    }
    for kind, cap in caps.items():
        ceiling = resource.getrlimit(kind)[1]
        value = int(cap if ceiling == resource.RLIM_INFINITY else min(cap, ceiling))
        resource.setrlimit(kind, (value, value))
    if "cpus" in limits:
        cores = sorted(os.sched_getaffinity(0), key=lambda _: os.urandom(2))
        os.sched_setaffinity(0, cores[: max(1, round(limits["cpus"]))])


def end_all_processes():
    try:
        os.kill(-1, signal.SIGKILL)
        while True:
            os.wait()
    except (ProcessLookupError, ChildProcessError):
        return


class Meter:
    """Reads the command's output and compares what it uses with its limits."""

    def __init__(self, limits, *pipes):
        self.limits = limits
        self.output = {pipe: bytearray() for pipe in pipes}
        self.open_pipes = list(pipes)
        self.peak_memory = 0
        self.disk_before = disk_in_use()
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
                self.peak_memory = max(self.peak_memory, memory_in_use())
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
        while self.open_pipes:
            self.wait(POLL_SECONDS)

    def breach(self):
        if max(map(len, self.output.values())) > self.limits["outputBytes"]:
            return "output"
        if self.peak_memory > self.limits["memoryMb"] * MB:
            return "memory"
        if disk_in_use() - self.disk_before > self.limits["diskMb"] * MB:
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


def memory_in_use():
    return sum(memory_of(pid) for pid in os.listdir("/proc") if pid.isdigit() and pid != "1")


def memory_of(pid):
    # Pss counts a page that forked processes share only once, but a process can hide it.
    for name, label in (("smaps_rollup", b"\nPss:"), ("status", b"\nVmRSS:")):
        try:
            with open("/proc/%s/%s" % (pid, name), "rb") as file:
                return int(file.read().split(label)[1].split()[0]) * 1024
        except (OSError, IndexError):
            continue
    return 0


def disk_in_use():
    total = 0
    for mount in ("/workspace", "/tmp", "/dev/shm"):
        disk = os.statvfs(mount)
        # An empty file takes no block, but the kernel keeps about a kilobyte for it.
        total += (disk.f_blocks - disk.f_bfree) * disk.f_frsize + (disk.f_files - disk.f_ffree) * 1024
    return total
