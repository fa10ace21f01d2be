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

from locks import canonical, locked_packages, pinned_versions, poetry_sources, uv_requirements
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
        self.requirements, self.constraints, self.options = [], pinned_versions(), []
        # Packages in the project's own folders, which are not here to be built.
        self.folders = []
        self.opened = set()
        pyproject = read_toml("pyproject.toml")
        poetry = pyproject.get("tool", {}).get("poetry", {})
        project = pyproject.get("project") or poetry
        self.name, self.version = project.get("name"), project.get("version", "0")
        lines = from_pyproject(pyproject) + from_poetry(poetry) + from_setup_cfg() + from_setup_py()
        for line in as_locked(lines, pyproject):
            self.add(line, "setup.py", False)
        for path in requirement_files():
            self.include(path, False)
        if not any(canonical(each).startswith("pytest") for each in self.requirements):
            for line in from_tox():
                self.add(line, "tox.ini", False)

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
    return [item for name in test_groups(groups) for item in groups[name]]


def test_groups(groups):
    return [name for name in TEST_GROUPS if name in groups] or [name for name in ["dev"] if name in groups]


def as_locked(lines, pyproject):
    """A registry's package must never stand in for one that is locked to a folder or a repository."""
    packages = locked_packages("uv.lock")
    own = canonical(pyproject.get("project", {}).get("name", ""))
    root = next((package for package in packages if package["name"] == own), {})
    groups, extras = (test_groups(root.get(kind, {})) for kind in ("dev-dependencies", "optional-dependencies"))
    exported = packages and uv_requirements(groups, extras)
    if exported:
        known = {package["name"] for package in packages} if root else set(map(canonical, exported))
        return exported + [line for line in lines if canonical(line) not in known]
    sources = poetry_sources()
    for name, source in pyproject.get("tool", {}).get("uv", {}).get("sources", {}).items():
        if "path" in source or "workspace" in source:
            sources[canonical(name)] = ["./" + folder for folder in member_folders(name)]
    waiting, found = list(lines), []
    while waiting:
        line = waiting.pop(0)
        if canonical(line) in sources and "://" not in line:
            waiting += sources[canonical(line)]
            sources[canonical(line)] = []
        else:
            found.append(line)
    return found


def member_folders(name):
    paths = glob.glob("*/**/pyproject.toml", recursive=True)
    names = {path: read_toml(path).get("project", {}).get("name", "") for path in paths}
    return [os.path.dirname(path) for path in paths if canonical(names[path]) == canonical(name)]


def tool_groups(tool):
    """The groups that Hatch, PDM and early uv keep among their own settings."""
    names = {"default": "dev", "hatch-test": "test"}
    groups = {
        names.get(name, name): environment.get("dependencies", []) + environment.get("extra-dependencies", [])
        for name, environment in tool.get("hatch", {}).get("envs", {}).items()
    }
    groups.update(tool.get("pdm", {}).get("dev-dependencies", {}))
    groups["dev"] = groups.get("dev", []) + tool.get("uv", {}).get("dev-dependencies", [])
    return {name: [line for line in lines if "{" not in line] for name, lines in groups.items() if lines}


def from_pyproject(pyproject):
    project = pyproject.get("project", {})
    extras = dict(project.get("optional-dependencies", {}))
    groups = {**tool_groups(pyproject.get("tool", {})), **pyproject.get("dependency-groups", {})}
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
    groups = {name: group.get("dependencies", {}).items() for name, group in poetry.get("group", {}).items()}
    listed = [*poetry.get("dependencies", {}).items(), *poetry.get("dev-dependencies", {}).items(), *for_tests(groups)]
    return [poetry_requirement(name, wanted) for name, wanted in listed if name != "python"]


def poetry_requirement(name, wanted):
    """The lock file gives the version, if there is one."""
    wanted = wanted if isinstance(wanted, dict) else {"version": wanted}
    if "path" in wanted and not os.path.exists("poetry.lock"):
        return "./" + wanted["path"]
    version = "" if os.path.exists("poetry.lock") else str(wanted.get("version", ""))
    caret = re.fullmatch(r"\^((?:0\.)*\d+)[\d.]*", version)
    if caret:
        version = ">=%s,==%s.*" % (version[1:], caret.group(1))
    elif re.fullmatch(r"[\d.]+", version):
        version = "==" + version
    elif not re.fullmatch(r"([<>=!~]=?\s*[\d.]+,?\s*)+", version) or re.match(r"~\d", version):
        version = ""
    older = re.fullmatch(r"<\s*([\d.]+)", wanted.get("python", ""))
    markers = wanted.get("markers") or (older and 'python_version < "%s"' % older.group(1))
    extras = "[%s]" % ",".join(wanted["extras"]) if wanted.get("extras") else ""
    return name + extras + version + ("; " + markers if markers else "")


def from_tox():
    """Only the lines that hold for every environment."""
    config = configparser.ConfigParser(interpolation=None, strict=False)
    config.read_string(read("tox.ini"))
    lines = config.get("testenv", "deps", fallback="").splitlines()
    return [line for line in lines if re.fullmatch(r"\w[^:{]*", line)]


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
