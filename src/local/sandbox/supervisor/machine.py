"""What a run's processes and files are, and how they are measured: in a jail, or in a folder."""

import ctypes
import os
import signal
import sys
import time

IS_MAC = sys.platform == "darwin"
SYSTEM = ctypes.CDLL(None)
PR_SET_CHILD_SUBREAPER = 36


def second_figure(pid, name):
    """From a file in Linux's /proc, or 0 where there is none."""
    try:
        with open("/proc/%d/%s" % (pid, name), "rb", 0) as file:
            return int(file.read(200).split()[1])
    except (OSError, IndexError):
        return 0


def resident_bytes(pid):
    if not IS_MAC:
        return second_figure(pid, "statm") * os.sysconf("SC_PAGESIZE")
    # A rusage_info_v0, in which the resident size follows a UUID and six counters.
    usage = (ctypes.c_uint64 * 12)()
    SYSTEM.proc_pid_rusage(pid, 0, usage)
    return usage[8]


def memory_of(pid):
    # Pss counts a page that forked processes share only once, but a process can hide it.
    try:
        with open("/proc/%d/smaps_rollup" % pid, "rb") as file:
            return int(file.read().split(b"\nPss:")[1].split()[0]) * 1024
    except (OSError, IndexError):
        return resident_bytes(pid)


def kill(pid, how=signal.SIGKILL):
    """False if it has gone. A negative number is a process group."""
    try:
        os.kill(pid, how)
        return True
    except OSError:
        return False


class Jail:
    """This is process 1, and every other process and every file in sight is the run's."""

    def __init__(self, command):
        self.spare_mb = 0

    def argv_for(self, argv):
        return argv

    def shield_supervisor(self):
        pass

    def before_packing(self):
        pass

    def owns(self, pid):
        return True

    def memory_in_use(self):
        pids = [int(name) for name in os.listdir("/proc") if name.isdigit() and name != "1"]
        return sum(map(memory_of, pids))

    def disk_in_use(self, exactly):
        total = 0
        for mount in ("/workspace", "/tmp", "/dev/shm"):
            disk = os.statvfs(mount)
            total += (disk.f_blocks - disk.f_bfree) * disk.f_frsize
            # An empty file takes no block, but the kernel keeps about a kilobyte for it.
            total += (disk.f_files - disk.f_ffree) * 1024
        return total

    def kill_all(self):
        # Anywhere else this would end every process of the user's.
        if os.getpid() == 1:
            kill(-1)


class Folder:
    """The run shares the machine. Its processes are those seen to descend from this one."""

    def __init__(self, command):
        self.folder = command["folder"]
        os.environ["TMPDIR"] = os.path.join(self.folder, "tmp")
        self.stand_ins = command.get("standIns")
        self.spare_mb = command.get("spareMb", 0)
        self.seen = set()
        self.disk = self.next_walk = 0
        if not IS_MAC:
            # A process whose parent ends then becomes a child of this one.
            SYSTEM.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if self.stand_ins is None:
            from moving import mend_mentions

            mend_mentions(self.folder)

    def shield_supervisor(self):
        if self.stand_ins is None and not IS_MAC:
            from landlock import shield_parent

            shield_parent()

    def before_packing(self):
        from moving import note_mentions

        note_mentions(self.folder)

    def argv_for(self, argv):
        if self.stand_ins is None:
            return argv
        if argv[0] not in self.stand_ins:
            raise FileNotFoundError(argv[0])
        return self.stand_ins[argv[0]] + argv[1:]

    def owns(self, pid):
        return pid in self.processes()

    def processes(self):
        found = [os.getpid()] + [pid for pid in self.seen if kill(pid, 0)]
        for pid in found:
            found += set(children_of(pid)).difference(found)
        self.seen = set(found[1:])
        return self.seen

    def memory_in_use(self):
        return sum(map(memory_of, self.processes()))

    def disk_in_use(self, exactly):
        began = time.monotonic()
        if exactly or began >= self.next_walk:
            self.disk = sum(
                size_of(os.path.join(parent, name)) + 1024
                for parent, _, names in os.walk(self.folder)
                for name in names
            )
            # However many files there are, walking them takes a tenth of the time at most.
            self.next_walk = began + max(0.025, 10 * (time.monotonic() - began))
        return self.disk

    def kill_all(self):
        stopped = set()
        # A stopped process starts no other, so the list comes to an end.
        while self.processes() - stopped:
            stopped |= self.seen
            for pid in stopped:
                kill(pid, signal.SIGSTOP)
        for pid in stopped:
            kill(pid)


def children_of(pid):
    if IS_MAC:
        pids = (ctypes.c_int * 4096)()
        count = SYSTEM.proc_listchildpids(pid, pids, ctypes.sizeof(pids))
        return filter(None, pids[: max(0, count)])
    children = []
    try:
        for thread in os.listdir("/proc/%d/task" % pid):
            with open("/proc/%d/task/%s/children" % (pid, thread)) as file:
                children += map(int, file.read().split())
    except OSError:
        pass
    return children


def size_of(path):
    try:
        return os.lstat(path).st_size
    except OSError:
        return 0
