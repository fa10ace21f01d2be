"""Stands in for `cargo`, whose path is the first argument, and reports each test of `cargo test`."""

import json
import os
import re
import subprocess
import sys

ROOT = "/workspace/"
MESSAGE_CHARACTERS = 2000
TEST_LINE = re.compile(r"test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. (.*)")
DOCTEST = re.compile(r"(.+?) - (.*?) ?\(line (\d+)\)")
OUTPUT_HEADING = re.compile(r"^---- (.+) stdout ----$", re.M)


def report(name, status, message=None):
    entry = {"name": name, "status": status}
    if message:
        entry["message"] = message.strip()[:MESSAGE_CHARACTERS]
    with open(ROOT + ".jury/report.jsonl", "a", encoding="utf-8") as file:
        file.write(json.dumps(entry) + "\n")


class Program:
    """The output of one test program, which ends with its failures and a summary."""

    def __init__(self, path):
        self.path = path
        self.lines = []
        self.unreported = {}
        self.uses_libtest = self.is_open = False

    def read(self, line):
        self.lines.append(line)
        if re.fullmatch(r"running \d+ tests?", line):
            self.uses_libtest = self.is_open = True
        elif line.startswith("test result: ") and self.is_open:
            self.is_open = False
            self.report_rest()
        elif self.is_open and "failures:" not in self.lines[-2:] and TEST_LINE.search(line):
            self.read_test(*TEST_LINE.search(line).groups())

    def read_test(self, test, said):
        # What a test prints past the capture stands where its result would, so the summary decides.
        status = "pass" if said == "ok" else "skipped" if said.startswith("ignored") else None
        if DOCTEST.match(test):
            self.unreported[test] = "fail" if said == "FAILED" else status
        elif status:
            report(self.name_of(test), status)
        else:
            self.unreported[test] = "fail" if said == "FAILED" else None
            report(self.name_of(test), "started")

    def name_of(self, test):
        """A doctest's line is left out, since every edit above it would make it another test."""
        doctest = DOCTEST.match(test)
        if doctest:
            return ("%s > doctest %s" % doctest.group(1, 2)).strip()
        return "%s > %s" % (self.path, test)

    def report_rest(self):
        printed, _, listed = "\n".join(self.lines).rpartition("\nfailures:\n")
        parts = OUTPUT_HEADING.split(printed)
        messages = dict(zip(parts[1::2], parts[2::2]))
        failed = {line.strip() for line in listed.split("\n")} if printed else set()
        for test in sorted(self.unreported, key=line_of):
            status = self.unreported[test] or ("fail" if test in failed or self.is_open else "pass")
            message = messages.get(test) or self.tail()
            report(self.name_of(test), status, message if status == "fail" else None)
        self.unreported = {}

    def tail(self):
        return "\n".join(self.lines)[-1500:]

    def end(self):
        if self.is_open:
            self.report_rest()
            report(self.path, "fail", "The program ended before all its tests had run.\n" + self.tail())
        elif not self.uses_libtest:
            # With `harness = false`, the whole program is one test.
            has_failed = any(line.startswith("error: test failed") for line in self.lines)
            report(self.path, "fail" if has_failed else "pass", self.tail() if has_failed else None)


def line_of(test):
    doctest = DOCTEST.match(test)
    return int(doctest.group(3)) if doctest else 0


def follow(lines):
    sources, errors, program = {}, {}, None
    for line in lines:
        if not program and line.startswith('{"reason":'):
            read_build_event(json.loads(line), sources, errors)
            continue
        print(line, flush=True)
        started = re.fullmatch(r" +(?:Running .*\((.+)\)|Doc-tests (\S+))", line)
        if started:
            if program:
                program.end()
            path = sources.get(os.path.basename(started.group(1) or ""))
            program = Program(path or "doctests of %s" % started.group(2))
            program.uses_libtest = not path
        elif program:
            program.read(line)
    if program:
        program.end()
    for path, messages in errors.items():
        report(path, "fail", "It could not compile.\n" + "".join(dict.fromkeys(messages)))


def read_build_event(event, sources, errors):
    path = event.get("target", {}).get("src_path", "").replace(ROOT, "", 1)
    if event.get("executable"):
        sources[os.path.basename(event["executable"])] = path
    if event["reason"] == "compiler-message" and event["message"]["level"] == "error":
        print(event["message"]["rendered"], flush=True)
        errors.setdefault(path, []).append(event["message"]["rendered"])


def main(cargo, *given):
    # There is no rustup to choose a toolchain.
    words = [word for word in given if not word.startswith("+")]
    action = next((word for word in words if not word.startswith("-")), None)
    if action not in ("test", "t") or "JURY_REPORTING" in os.environ or "--no-run" in words:
        os.execv(cargo, [cargo, *words])

    hiding = re.compile(r"-q|--quiet|-v+|--verbose|--no-fail-fast|--(message-)?format=.*")
    words = [word for word in words if not hiding.fullmatch(word)]
    at = words.index(action) + 1
    words[at:at] = ["--no-fail-fast", "--message-format=json"]
    filters = json.loads(os.environ.get("JURY_CARGO_FILTERS", "[]"))
    if filters and all(filters):
        words += filters if "--" in words else ["--", *filters]
    env = {**os.environ, "JURY_REPORTING": "1", "CARGO_TERM_QUIET": "false", "CARGO_TERM_COLOR": "never"}
    open(ROOT + ".jury/report.jsonl", "a").close()
    child = subprocess.Popen([cargo, *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env)
    follow(line.decode(errors="replace").rstrip("\n") for line in child.stdout)
    sys.exit(child.wait())


main(*sys.argv[1:])
