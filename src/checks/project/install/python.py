"""Installs what a Python project's manifests ask for, and the packages named as arguments."""

import ast
import configparser
import glob
import importlib.util
import os
import re
import subprocess
import sys
import venv

VENV = "/workspace/.jury/venv"
SITE = "%s/lib/python%d.%d/site-packages" % (VENV, *sys.version_info[:2])
FIRST_PIP_WITH_PYTHON_OPTION = 23
TEST_GROUPS = ["test", "tests", "testing"]
LOCAL_REQUIREMENT = re.compile(r"^\s*(-e\s+|--editable[ =])?(\.|file:).*$", re.M)
HASH = re.compile(r"\s*\\?\s*--hash=\S+")


def read(path):
    if not os.path.exists(path):
        return ""
    with open(path, encoding="utf-8") as file:
        return file.read()


def write(path, text):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def read_toml(path):
    if not os.path.exists(path):
        return {}
    try:
        import tomllib
    except ImportError:
        from pip._vendor import tomli as tomllib
    return tomllib.loads(read(path))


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
    for path in paths:
        # One hash would make pip demand them of every package, pytest included.
        write(path, HASH.sub("", LOCAL_REQUIREMENT.sub("", read(path))))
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


def pip_command():
    """The machine's own pip saves the seconds that putting one in the environment takes."""
    if importlib.util.find_spec("pip"):
        from pip import __version__ as version

        if int(version.split(".")[0]) >= FIRST_PIP_WITH_PYTHON_OPTION:
            return [sys.executable, "-m", "pip", "--python", VENV + "/bin/python"]
    subprocess.run([VENV + "/bin/python", "-m", "ensurepip"], check=True)
    return [VENV + "/bin/python", "-m", "pip"]


def register_project(project):
    """Many packages ask importlib.metadata for their own version."""
    if "name" in project:
        name, version = project["name"], project.get("version", "0")
        folder = "%s/%s-%s.dist-info" % (SITE, re.sub(r"[-.]+", "_", name), version)
        write(folder + "/METADATA", "Metadata-Version: 2.1\nName: %s\nVersion: %s\n" % (name, version))


def main():
    pyproject = read_toml("pyproject.toml")
    poetry = pyproject.get("tool", {}).get("poetry", {})
    wanted = from_pyproject(pyproject) + from_poetry(poetry) + from_setup_cfg() + from_setup_py()
    wanted += sys.argv[1:] + ["-r " + os.path.abspath(path) for path in requirement_files()]
    venv.create(VENV, symlinks=True)
    os.symlink(SITE, "/workspace/.jury/site-packages")
    if wanted:
        write("/tmp/wanted.txt", "\n".join(wanted))
        write("/tmp/locked.txt", "\n".join(locked_versions()))
        options = ["--prefer-binary", "--no-cache-dir", "--no-input", "--disable-pip-version-check"]
        lists = ["-r", "/tmp/wanted.txt", "-c", "/tmp/locked.txt"]
        if subprocess.run(pip_command() + ["install", "--quiet"] + options + lists).returncode != 0:
            sys.exit(1)
    register_project(pyproject.get("project") or poetry)


main()
