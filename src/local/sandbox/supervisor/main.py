"""Reads a command as a line of JSON, runs it and prints its result.

In a jail this is process 1: the command cannot signal it, and all ends when it exits.
"""

import json
import os
import resource
import signal
import sys

import batch
from bytecode import lay_bytecode
from machine import IS_MAC, SYSTEM, Folder, Jail
from meter import MB, Meter
from overlay import CannotLay, in_workspace, lay_overlay
from streams import nameless_file

# Test runners and compilers start a worker for each core that they may use, and all share one limit on memory.
USUAL_CORES = 4
# Some libraries start a thread for each of the machine's cores, whichever they may use.
MAX_PROCESSES = 240 + 8 * (os.cpu_count() or 1)
MAX_COLLECTED_BYTES = 16 * MB
ARCHIVE_FD = 3
PR_SET_DUMPABLE = 4
BATCH_PROGRAM = "run-batch"


def main():
    # Keeps the command, which has the same user id, from tracing this process or using its pipes.
    if not IS_MAC:
        SYSTEM.prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    command = json.loads(sys.stdin.buffer.readline())
    # Whatever started the host may have left files open in it.
    close_from(ARCHIVE_FD + (2 if "attends" in command else 1))
    for layer in command["layersToCopy"]:
        run_tool("cp", "-a", layer + "/.", ".")
    machine = (Folder if "folder" in command else Jail)(command)
    command["limits"]["memoryMb"] += machine.spare_mb
    try:
        if "attends" in command:
            # Imported late, since every other run would wait for its modules.
            from attend import attend

            return attend(command, machine)
        result = run(command, machine)
    finally:
        machine.kill_all()
    result["collected"] = collect(command.get("collect", []))
    if "installs" in command and result["exitCode"] == 0:
        machine.before_packing()
        run_tool("sh", "-c", "tar -c --use-compress-program 'gzip -1' -f - . >&%d" % ARCHIVE_FD)
    sys.stdout.write(json.dumps(result))


def run_tool(*argv):
    if os.spawnvp(os.P_WAIT, argv[0], argv) != 0:
        sys.exit("The workspace could not be copied.")


def run(command, machine):
    limits = command["limits"]
    try:
        lay_overlay(command)
    except CannotLay as error:
        return outcome("exited", 126, b"", encode("%s\n" % error))

    compiled = lay_bytecode(command.get("bytecode", {}), command["files"])
    out_read, out_write = os.pipe()
    err_read, err_write = os.pipe()
    missing_read, missing_write = os.pipe()
    stdin = nameless_file(encode(command.get("stdin", "")))
    meter = Meter(limits, machine, out_read, err_read)
    child = os.fork()
    if child == 0:
        become_command(command, machine, [stdin, out_write, err_write], missing_write)
    for fd in (out_write, err_write, missing_write):
        os.close(fd)

    ending, exit_code = ("missing", None) if os.read(missing_read, 1) else meter.watch(child)
    ms = meter.elapsed_ms()
    machine.kill_all()
    reap_all()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    meter.finish(usage.ru_maxrss * (1 if IS_MAC else 1024))
    breach = ending == "exited" and meter.breach(exactly=True)
    if breach:
        ending, exit_code = breach, None
    stdout, stderr = (data[: limits["outputBytes"]] for data in meter.output.values())
    cpu_ms = (usage.ru_utime + usage.ru_stime) * 1000
    result = outcome(ending, exit_code, stdout, stderr, ms, cpu_ms, meter.peak_memory)
    return {**result, "compiled": compiled}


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


def become_command(command, machine, streams, missing_write):
    try:
        for number, fd in enumerate(streams):
            os.dup2(fd, number)
        if "installs" in command:
            os.close(ARCHIVE_FD)
        os.setsid()
        machine.shield_supervisor()
        for ignored_by_python in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        apply_limits(command["limits"], isinstance(machine, Jail))
        if command["argv"][0] == BATCH_PROGRAM:
            become_batch(command, machine)
        argv = machine.argv_for(command["argv"])
        os.execvpe(argv[0], argv, command["env"])
    except FileNotFoundError:
        os.write(missing_write, b"!")
    except Exception as error:
        os.write(2, encode("Cannot start the command: %s\n" % error))
    finally:
        os._exit(126)


def become_batch(command, machine):
    """With no exec it starts at once, and stays closed to the code that it supervises."""
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    close_from(3)
    os.environ.clear()
    os.environ.update(command["env"])
    try:
        batch.main(command["argv"][1], machine)
        os._exit(0)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)


def close_from(first):
    os.closerange(first, max(map(int, os.listdir("/dev/fd"))) + 1)


def apply_limits(limits, is_jailed):
    caps = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: 4096,
        resource.RLIMIT_FSIZE: (limits["diskMb"] + 1) * MB,
    }
    # Outside a jail it would count every process of the user's.
    if is_jailed:
        caps[resource.RLIMIT_NPROC] = MAX_PROCESSES
    # Only a backstop between two polls: runtimes reserve far more memory than they use.
    if not IS_MAC and not limits.get("reservesMemory"):
        caps[resource.RLIMIT_DATA] = (2 * limits["memoryMb"] + 2048) * MB
    for kind, cap in caps.items():
        ceiling = resource.getrlimit(kind)[1]
        value = int(cap if ceiling == resource.RLIM_INFINITY else min(cap, ceiling))
        resource.setrlimit(kind, (value, value))
    if not IS_MAC:
        cores = sorted(os.sched_getaffinity(0), key=lambda _: os.urandom(2))
        os.sched_setaffinity(0, cores[: max(1, round(limits.get("cpus", USUAL_CORES)))])


def reap_all():
    try:
        while True:
            os.wait()
    except ChildProcessError:
        return
