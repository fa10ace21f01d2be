"""Runs Maven on the project with no network, and prints the artifacts that it lacked.

Maven loads a project's extensions as it reads the POM, so the download step never sees a POM.
"""

import os
import re
import shutil
import subprocess
import sys

NEEDS_DOWNLOAD = 75
REPOSITORY = "/workspace/.jury/maven"
# The machine's own settings may hold passwords, so the sandbox does not let them be read.
NO_SETTINGS = "/workspace/.jury/no-settings.xml"
ARTIFACT = r"([\w.-]+(?::[\w.-]+){2,3}:(?:[\[(][\w.,-]+[\])]|[\w.+-]*\w))"
LACKING = re.compile(r"(?:The POM for|the artifact|No versions available for|\[ERROR\] +\d+\)) " + ARTIFACT)
LISTED = re.compile(r"artifacts could not be resolved: (.*?): Cannot access")
# The tests are only started, which is when Surefire asks for its part for their framework.
OPTIONS = "--offline --batch-mode --fail-never -Dsurefire.timeout=1 -Dmaven.compiler.failOnError=false".split()

if not shutil.which("mvn"):
    sys.exit(127)
os.makedirs(os.path.dirname(NO_SETTINGS), exist_ok=True)
with open(NO_SETTINGS, "w", encoding="utf-8") as file:
    file.write("<settings/>")
ended = subprocess.run(
    ["mvn", *OPTIONS, "--global-settings", NO_SETTINGS, "-Dmaven.repo.local=" + REPOSITORY, *sys.argv[1:]],
    stdout=subprocess.PIPE,
    stderr=subprocess.STDOUT,
    env={**os.environ, "MAVEN_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"},
)
said = ended.stdout.decode(errors="replace")
lacking = {*LACKING.findall(said), *re.findall(ARTIFACT, " ".join(LISTED.findall(said)))}
tried = REPOSITORY + "/tried.txt"
if os.path.exists(tried):
    with open(tried, encoding="utf-8") as file:
        absent = lacking.intersection(file.read().split())
else:
    absent = set()
if lacking - absent:
    print("\n".join(sorted(lacking - absent)))
    sys.exit(NEEDS_DOWNLOAD)
needed = sorted(each for each in absent if re.search(r"\[ERROR\].*" + re.escape(each), said))
if needed:
    sys.exit("Your Maven repositories lack %s. Those that a POM names are not used." % ", ".join(needed[:5]))

subprocess.run("find . -mindepth 1 -maxdepth 1 ! -name .jury -exec rm -rf {} +".split(), check=True)
