"""Downloads what the manifests and the arguments ask for, and what the build step found to be lacking.

This step has the network and the user's passwords. What the build step asks for comes on stdin, from a
run of packages' own code, so it is checked as any stranger's input would be.
"""

import contextlib
import glob
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.parse

from inert_pip import CHOSEN_SOURCE, UNKNOWN_SOURCE
from manifests import REMOTE, Manifests
from store import (
    BUILDER,
    PROJECT,
    STATE,
    WHEELS,
    build_system,
    find_pip,
    key_of,
    read,
    read_state,
    read_toml,
    summary_of,
    write,
)

PIP = find_pip()
PIP_OPTIONS = (
    "wheel --quiet --prefer-binary --use-pep517 --no-build-isolation --no-verify "
    "--no-cache-dir --no-input --disable-pip-version-check"
).split()
# A source that is unpacked can write to /tmp, so no program may take its settings from there.
SEALED = {"HOME": "/nonexistent", "GIT_ALLOW_PROTOCOL": "https:http:ssh:git", "GIT_TERMINAL_PROMPT": "0"}


def main():
    manifests = Manifests()
    require_safe(manifests.options + manifests.requirements + manifests.constraints)
    state = read_state()
    asked = json.loads(sys.stdin.read() or '{"builds": [], "learned": {}}')
    state["builds"] += [[checked(each, manifests) for each in listed] for listed in asked["builds"]]
    for key, summary in asked["learned"].items():
        state["learned"][key] = checked_summary(summary, manifests)
    project = {"name": manifests.name, "version": manifests.version, "folders": manifests.folders}
    write(STATE, json.dumps({**state, "lists": {}, "project": project, "system": build_system(".")}))

    write("/tmp/constraints.txt", "\n".join(manifests.constraints))
    wanted = [] if sys.argv[1:] == ["--only-builder"] else manifests.requirements + sys.argv[1:]
    download(PROJECT, wanted, manifests.options + ["-c", "/tmp/constraints.txt"])
    download_builder(manifests)
    while True:
        state = read_state()
        declared = [build_system(source["folder"])["requires"] for source in state["sources"].values()]
        waiting = [listed for listed in declared + state["builds"] if key_of(listed) not in state["lists"]]
        if not waiting:
            break
        download(key_of(waiting[0]), [checked(each, manifests) for each in waiting[0]], manifests.options)

    # A manifest may hold a password, and the build step has no need of it.
    for path in glob.glob("*"):
        (shutil.rmtree if os.path.isdir(path) else os.unlink)(path)


def download_builder(manifests):
    """Most projects can be tested unbuilt, so a backend that cannot be had stops nothing."""
    pyproject = read_toml("pyproject.toml")
    if not ("build-system" in pyproject or "project" in pyproject or os.path.exists("setup.py")):
        return
    system = build_system(".")
    # These backends ask for more only once they run.
    late = {"hatchling.build": ["editables"], "pdm.backend": ["editables"], "mesonpy": ["ninja"]}
    late["scikit_build_core.build"] = ["ninja", "cmake"]
    requirements = system["requires"] + late.get(system["build-backend"], [])
    with contextlib.suppress(SystemExit):
        named = [each for each in requirements if "@" not in each and re.match(r"\w[^/]*$", each)]
        download(BUILDER, named, manifests.options + ["--only-binary=:all:"])


def download(key, requirements, options):
    folder, status = tempfile.mkdtemp(), 0
    os.makedirs(WHEELS, exist_ok=True)
    if requirements:
        # Wheels of an earlier round are not fetched again.
        words = [*PIP_OPTIONS, *options, "--find-links", WHEELS, "--wheel-dir", folder, "--", *requirements]
        program = [sys.executable, "-BEs", os.path.dirname(os.path.abspath(__file__)) + "/inert_pip.py", PIP]
        status = subprocess.run(program + words, cwd=folder, env={**os.environ, **SEALED}).returncode
    if status not in (0, UNKNOWN_SOURCE):
        sys.exit(1)
    chosen = {"wheels": [], "sources": []}
    for name in sorted(os.listdir(folder)):
        if name.endswith(CHOSEN_SOURCE):
            chosen["sources"].append(name[: -len(CHOSEN_SOURCE)])
        else:
            chosen["wheels"].append(shutil.move(os.path.join(folder, name), os.path.join(WHEELS, name)))
    state = read_state()
    state["lists"][key] = chosen if status == 0 else None
    write(STATE, json.dumps(state))


def checked(text, manifests):
    """An address that a build script made up could carry off what the script saw, so it must stand in a file."""
    from pip._vendor.packaging.requirements import Requirement

    address = Requirement(text).url
    if not address:
        return text
    folders = [source["folder"] for source in read_state()["sources"].values()]
    files = [path for folder in folders for path in glob.glob(folder + "/*")]
    written = manifests.requirements + manifests.constraints + [read(path) for path in files]
    if not (REMOTE.match(address) and any(address in each for each in written)):
        sys.exit("A package's build script asks for %s. If you trust that address, list it in your requirements." % text)
    require_safe([address])
    return text


def checked_summary(summary, manifests):
    fields = {field: [" ".join(value.split()) for value in summary[field]] for field in summary_of("")}
    return {**fields, "Requires-Dist": [checked(each, manifests) for each in fields["Requires-Dist"]]}


def require_safe(words):
    """pip sends a password to whatever has its registry's host name, even with no TLS."""
    settings = " ".join(os.environ.get(name, "") for name in ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"))
    guarded = {each.hostname for each in map(urllib.parse.urlsplit, re.findall(r"https://\S+@\S+", settings))}
    unguarded = re.findall(r"(?:http://|--trusted-host )(?:[^/\s]*@)?([^/:\s]+)", " ".join(words).lower())
    for host in guarded.intersection(unguarded):
        if host not in os.environ.get("PIP_TRUSTED_HOST", ""):
            sys.exit("A manifest would have your password sent to %s with no TLS. Use https, without --trusted-host." % host)


main()
