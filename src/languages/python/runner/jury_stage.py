"""Sets up the world that the code runs in, and tells the supervisor what the code asked of it."""

import json
import os
import re

from jury_world import PARTS, World

MOST_CANNED = 20
SETS_TIME = re.compile(r"\bworld\.(clock|advance)\b")

world = World()
canned = {}
blocked = []


def send(**piece):
    data = (json.dumps(piece) + "\n").encode()
    while data:
        data = data[os.write(3, data) :]


def report(**news):
    """Sent at once, since code that retries for ever never reaches the end of its test."""
    if "blocked" in news and not blocked:
        blocked.append(news["blocked"])
        send(**news)
    if "canned" in news and news["canned"] not in canned and len(canned) < MOST_CANNED:
        canned[news["canned"]] = True
        send(canned=list(canned))


def open_world(locale_tag):
    world.report = report
    for add in PARTS:
        add(world)
    # Python keeps to the C locale until the code asks for the user's.
    name = (locale_tag or "").replace("-", "_")
    if name and os.path.isdir(f"/usr/lib/locale/{name}.utf8"):
        os.environ["LC_ALL"] = f"{name}.UTF-8"


def begin_test(test, is_fresh, keeps_seed=False):
    blocked.clear()
    canned.clear()
    world.run = test.get("run", 0)
    if not keeps_seed:
        world.seed(int.from_bytes(os.urandom(4), "big") if is_fresh else 0)
    # A test that moves the clock counts on every instant, so no real time is mixed in.
    if SETS_TIME.search(json.dumps(test).replace("\\n", " ")):
        world.stop_clock()


def end_test():
    send(drew=world.drew())
    world.take_back_files(keep_changed=True)
