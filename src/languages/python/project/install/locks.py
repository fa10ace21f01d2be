"""What a project's lock file pins."""

import glob
import os
import re
import subprocess
import sys
import zipfile

from store import find_pip, read_toml

UV_FOLDER = "/tmp/uv"


def canonical(requirement):
    """The name that a requirement begins with, as registries compare it."""
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]*", requirement.strip()).group()).lower()


def locked_packages(lockfile):
    return read_toml(lockfile).get("package", [])


def uv_requirements(groups, extras):
    """uv itself says what its lock file means. With `--frozen` it builds and fetches nothing."""
    fetch = "download --quiet --no-deps --only-binary=:all: --no-cache-dir --disable-pip-version-check".split()
    if not os.path.isdir(UV_FOLDER):
        subprocess.run([sys.executable, "-I", find_pip(), *fetch, "--dest", UV_FOLDER, "uv"], cwd="/tmp", check=True)
    with zipfile.ZipFile(glob.glob(UV_FOLDER + "/*.whl")[0]) as wheel:
        uv = wheel.extract(next(name for name in wheel.namelist() if name.endswith("/scripts/uv")), UV_FOLDER)
    os.chmod(uv, 0o755)
    export = "export --frozen --offline --no-config --no-hashes --all-packages --no-default-groups".split()
    chosen = ["--group=" + name for name in groups] + ["--extra=" + name for name in extras]
    env = {"HOME": "/tmp", "UV_PYTHON": sys.executable, "UV_PYTHON_DOWNLOADS": "never"}
    ended = subprocess.run([uv, *export, *chosen], env=env, capture_output=True, text=True)
    return ended.stdout.splitlines() if ended.returncode == 0 else None


def pinned_versions():
    """As constraints. A package that is locked at several versions is pinned only where markers part them."""
    packages = {}
    for package in locked_packages("uv.lock") + locked_packages("poetry.lock"):
        packages.setdefault(package["name"], []).append(package)
    pins = []
    for name, versions in packages.items():
        for package in versions:
            markers = package.get("markers") if len(versions) > 1 else ""
            is_from_registry = package.get("source", {}).get("type", "legacy") == "legacy"
            if "version" in package and isinstance(markers, str) and is_from_registry:
                pins.append("%s==%s%s" % (name, package["version"], markers and "; " + markers))
    return pins


def poetry_sources():
    """By name, the requirements for what Poetry locked to a folder, a repository or an address."""
    found = {}
    for package in locked_packages("poetry.lock"):
        source, name = package.get("source", {}), package["name"]
        if source.get("type") == "directory":
            found[canonical(name)] = ["./" + source["url"], *package.get("dependencies", {})]
        elif source.get("type") == "git":
            found[canonical(name)] = ["%s @ git+%s@%s" % (name, source["url"], source["resolved_reference"])]
        elif source.get("type") == "url":
            found[canonical(name)] = ["%s @ %s" % (name, source["url"])]
    return found
