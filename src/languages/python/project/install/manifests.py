"""Reads what a Python project's manifests ask for. Nothing in them is run, and pip sees none of them."""

import ast
import configparser
import glob
import os
import re
import shlex
import sys
import urllib.parse
import urllib.request

from store import WORKSPACE, read, read_toml

TEST_GROUPS = ["test", "tests", "testing"]
OPTION = re.compile(r"(--[\w-]+|-\w)[\s=]*(.*)")
INCLUDES = {"-r": False, "--requirement": False, "-c": True, "--constraint": True}
INDEX_OPTIONS = ["-i", "--index-url", "--extra-index-url", "-f", "--find-links"]
PLAIN_OPTIONS = ["--pre", "--no-index", "--no-binary", "--only-binary", "--trusted-host"]
REMOTE = re.compile(r"(https?|(git|hg|svn|bzr)\+(https?|ssh)|git(\+git)?)://")
LOCAL = re.compile(r"(?:[\w.\[\], -]+@\s*)?(?:file:|(?=[./~]|[\w.-]+/))(.*)")


class Manifests:
    """Of the project in the working directory."""

    def __init__(self):
        self.requirements, self.constraints, self.options = [], locked_versions(), []
        # Packages in the project's own folders, which are not here to be built.
        self.folders = []
        self.opened = set()
        pyproject = read_toml("pyproject.toml")
        poetry = pyproject.get("tool", {}).get("poetry", {})
        project = pyproject.get("project") or poetry
        self.name, self.version = project.get("name"), project.get("version", "0")
        for line in from_pyproject(pyproject) + from_poetry(poetry) + from_setup_cfg() + from_setup_py():
            self.add(line, "setup.py", False)
        for path in requirement_files():
            self.include(path, False)

    def include(self, path, constrains):
        if (path, constrains) in self.opened:
            return
        self.opened.add((path, constrains))
        for line in re.sub(r"\\\r?\n", " ", read_list(path)).splitlines():
            self.add(line, path, constrains)

    def add(self, line, origin, constrains):
        line = re.sub(r"(^|\s)#.*", "", line).strip()
        option = OPTION.match(line)
        if option and option.group(1) not in ("-e", "--editable"):
            return self.add_option(*option.groups(), origin)
        # One `--hash` would make pip demand them of every package, pytest included.
        requirement = re.sub(r"\s+--\w.*", "", option.group(2) if option else line)
        local = LOCAL.match(requirement)
        if local:
            self.folders.append(os.path.normpath(re.split(r"[\[#;]", local.group(1))[0].strip()))
        # pip would put the value of a variable into a constraint, and variables hold the passwords.
        elif requirement and not (constrains and "${" in requirement):
            (self.constraints if constrains else self.requirements).append(requirement)

    def add_option(self, name, rest, origin):
        value, *others = shlex.split(rest) or [""]
        if value.startswith("-"):
            value, others = "", [value, *others]
        if name in INCLUDES:
            self.include(urllib.parse.urljoin(origin, value), INCLUDES[name])
        elif name in PLAIN_OPTIONS or (name in INDEX_OPTIONS and REMOTE.match(value) and "${" not in value):
            self.options += [name, value] if value else [name]
        if others and others[0].startswith("-"):
            self.add(shlex.join(others), origin, False)


def read_list(path):
    if re.match("https?://", path):
        with urllib.request.urlopen(path, timeout=60) as response:
            return response.read().decode("utf-8-sig")
    if not (os.path.realpath(path).startswith(WORKSPACE + "/") and os.path.isfile(path)):
        sys.exit("A requirements file includes %s, which is not among the project's manifests." % path)
    return read(path)


def for_tests(groups):
    """A `dev` group is often large, so it is used only where no group is meant for the tests."""
    names = [name for name in TEST_GROUPS if name in groups] or ["dev"]
    return [item for name in names for item in groups.get(name, [])]


def from_pyproject(pyproject):
    project = pyproject.get("project", {})
    extras = project.get("optional-dependencies", {})
    groups = pyproject.get("dependency-groups", {})
    waiting = project.get("dependencies", []) + for_tests(extras) + for_tests(groups)
    own_extras = re.compile(re.escape(project.get("name", "")) + r"\[(.+)\]$")
    found = []
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            waiting += groups.pop(item["include-group"], [])
        elif own_extras.match(item):
            for extra in own_extras.match(item).group(1).split(","):
                waiting += extras.pop(extra.strip(), [])
        else:
            found.append(item)
    return found


def from_poetry(poetry):
    """Only the names: the lockfile gives the versions."""
    groups = {name: group.get("dependencies", {}) for name, group in poetry.get("group", {}).items()}
    names = [*poetry.get("dependencies", {}), *poetry.get("dev-dependencies", {}), *for_tests(groups)]
    return [name for name in names if name != "python"]


def from_setup_cfg():
    config = configparser.ConfigParser(interpolation=None)
    config.read_string(read("setup.cfg"))
    extras = config["options.extras_require"] if "options.extras_require" in config else {}
    lines = config.get("options", "install_requires", fallback="").splitlines()
    lines += for_tests({name: text.splitlines() for name, text in extras.items()})
    return [line for line in lines if line.strip() and not line.startswith(("file:", "#"))]


def from_setup_py():
    """It is read and never run, since the rest of the project is not here."""
    nodes = list(ast.walk(ast.parse(read("setup.py"))))
    assignments = [node for node in nodes if isinstance(node, ast.Assign)]
    variables = {getattr(node.targets[0], "id", ""): node.value for node in assignments}
    given = {}
    for keyword in (node for node in nodes if isinstance(node, ast.keyword)):
        try:
            name = getattr(keyword.value, "id", None)
            given[keyword.arg] = ast.literal_eval(variables.get(name, keyword.value))
        except ValueError:
            continue
    lists = [given.get("install_requires", []), given.get("tests_require", [])]
    listed = [item for each in lists for item in (each.splitlines() if isinstance(each, str) else each)]
    return listed + for_tests(given.get("extras_require", {}))


def requirement_files():
    paths = sorted(glob.glob("**/*.txt", recursive=True))
    named = lambda pattern: [path for path in paths if re.search(pattern, path)]
    main = named(r"^requirements(/(base|main|common))?\.txt$")
    return main + (named(r"(?<![a-z])test") or named(r"(?<![a-z])dev"))


def locked_versions():
    versions = {}
    for lockfile in ("uv.lock", "poetry.lock"):
        for package in read_toml(lockfile).get("package", []):
            versions.setdefault(package["name"], set()).add(package.get("version"))
    single = {name: each.pop() for name, each in versions.items() if len(each) == 1}
    return ["%s==%s" % pair for pair in single.items() if pair[1]]
