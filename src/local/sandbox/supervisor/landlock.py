"""Confines this process and all that it starts, with no namespace and no privilege.

As a program it takes a grant in JSON and a command line, and becomes that command. Landlock guards
files and TCP ports. It does not see other sockets, so a seccomp filter refuses those.
"""

import ctypes
import errno
import json
import os
import stat
import struct
import sys

SYSTEM = ctypes.CDLL(None, use_errno=True)
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
PATH_RULE, PORT_RULE = 1, 2
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REFER, TRUNCATE = 1, 2, 4, 8, 1 << 13, 1 << 14
MAKE_DEVICE = 1 << 6 | 1 << 11
CONNECT_TCP = 2
SCOPE_SIGNALS = 2
# The first versions of Landlock that can let a file change folders, guard ports and guard signals.
WITH_MOVES, WITH_PORTS, WITH_SIGNALS = 2, 4, 6
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 22, 38

CALLS = "socket socketpair sendto sendmsg sendmmsg kill truncate shmat add_key request_key keyctl".split()
# By processor: its mark in a filter's input, and its numbers for those calls.
PROCESSORS = {
    "x86_64": (0xC000003E, (41, 53, 44, 46, 307, 62, 76, 30, 248, 249, 250)),
    "aarch64": (0xC00000B7, (198, 199, 206, 211, 269, 129, 45, 196, 217, 218, 219)),
}
IO_URING_SETUP = 425
LOAD, AND, IF_EQUAL, IF_ANY_BIT, RETURN = 0x20, 0x54, 0x15, 0x45, 0x06
ALLOW = (RETURN, 0, 0, 0x7FFF0000)
REFUSE = (RETURN, 0, 0, 0x50000 | errno.EACCES)
AF_INET, AF_INET6, AF_NETLINK, SOCK_DGRAM, TCP, UDP, MSG_FASTOPEN = 2, 10, 16, 2, 6, 17, 1 << 29


def call(number, *arguments):
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result = SYSTEM.syscall(ctypes.c_long(number), *words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def version():
    """Zero where the kernel has no Landlock, or this processor is not known."""
    try:
        return call(CREATE_RULESET, None, 0, 1) if os.uname().machine in PROCESSORS else 0
    except OSError:
        return 0


def confine(read, write, network=False, closedPorts=(), listed=()):
    """With `network`, any TCP port but the closed ones can be reached. `listed` folders show only names."""
    found = version()
    if found < (WITH_PORTS if closedPorts else WITH_MOVES):
        needed = "6.7" if closedPorts else "5.19"
        sys.exit("It needs Linux %s or newer with Landlock switched on, and this is %s." % (needed, os.uname().release))
    every = (REFER * 2 - 1) | (TRUNCATE if found > WITH_MOVES else 0)
    scopes = SCOPE_SIGNALS if found >= WITH_SIGNALS else 0
    ruleset = call(CREATE_RULESET, struct.pack("3Q", every, CONNECT_TCP if closedPorts else 0, scopes), 24, 0)
    for paths, rights in ((listed, READ_DIR), (read, EXECUTE | READ_FILE | READ_DIR), (write, every & ~MAKE_DEVICE)):
        for path in paths:
            allow_path(ruleset, path, rights)
    # Landlock has no rule that denies, so every other port is allowed.
    for port in set(range(2**16)).difference(closedPorts) if closedPorts else ():
        call(ADD_RULE, ruleset, PORT_RULE, struct.pack("2Q", CONNECT_TCP, port), 0)

    drop_privileges()
    call(RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    load_filter(filter_for(network, found))


def shield_parent():
    """Keeps a command from signalling the supervisor that would end it, where the kernel can."""
    if version() >= WITH_SIGNALS:
        ruleset = call(CREATE_RULESET, struct.pack("3Q", REFER, 0, SCOPE_SIGNALS), 24, 0)
        # Every ruleset forbids moving a file to another folder unless it says otherwise.
        allow_path(ruleset, "/", REFER)
        call(RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)


def allow_path(ruleset, path, rights):
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
    call(ADD_RULE, ruleset, PATH_RULE, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)


def drop_privileges():
    """Root gives up its capabilities too, and no program that it starts gets any back."""
    header = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
    if SYSTEM.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or SYSTEM.capset(header, bytes(24)):
        sys.exit("Privileges could not be dropped.")


def argument(index):
    return (LOAD, 0, 0, 16 + 8 * index)


def when(value, steps, test=IF_EQUAL):
    """The steps must end in an answer. They are skipped unless the loaded word passes the test."""
    return [(test, 0, len(steps), value), *steps]


def refused_if(index, value, test=IF_EQUAL):
    return [argument(index), *when(value, [REFUSE], test), ALLOW]


def filter_for(network, found):
    mark, numbers = PROCESSORS[os.uname().machine]
    # Other protocols, and a send that connects, would get past the rules on ports.
    plain = [argument(2), *when(0, [ALLOW]), *when(TCP, [ALLOW]), *when(UDP, [ALLOW]), REFUSE]
    internet = [argument(0), *when(AF_INET, plain), *when(AF_INET6, plain), *when(AF_NETLINK, [ALLOW]), REFUSE]
    rules = {
        "socket": internet if network else [REFUSE],
        # A datagram socket can send to any path, whatever it was paired with.
        "socketpair": [argument(1), (AND, 0, 0, 0xE), *when(SOCK_DGRAM, [REFUSE]), ALLOW],
        "sendto": refused_if(3, MSG_FASTOPEN, IF_ANY_BIT),
        "sendmsg": refused_if(2, MSG_FASTOPEN, IF_ANY_BIT),
        "sendmmsg": refused_if(3, MSG_FASTOPEN, IF_ANY_BIT),
        "kill": [ALLOW] if found >= WITH_SIGNALS else refused_if(0, 0xFFFFFFFF),
        "truncate": [ALLOW] if found > WITH_MOVES else [REFUSE],
    }
    steps = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, mark), REFUSE, (LOAD, 0, 0, 0)]
    # The same calls under other numbers, and a queue of calls that no filter sees.
    steps += when(1 << 30, [REFUSE], IF_ANY_BIT) + when(IO_URING_SETUP, [REFUSE])
    for index, name in enumerate(CALLS):
        steps += when(numbers[index], rules.get(name, [REFUSE]))
    return [*steps, ALLOW]


def load_filter(steps):
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    if SYSTEM.prctl(PR_SET_SECCOMP, 2, program, 0, 0):
        sys.exit("The kernel takes no seccomp filter.")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(version())
    else:
        confine(**json.loads(sys.argv[1]))
        os.execvp(sys.argv[2], sys.argv[2:])
