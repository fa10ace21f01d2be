"""Downloads the artifacts named on stdin, with what they depend on.

Maven runs on POMs that are written here, so it only reads other POMs, and loads nothing that they name.
The names come from a run of the project's build, and are checked as a stranger's would be.
"""

import os
import re
import shutil
import subprocess
import sys

REPOSITORY = "/workspace/.jury/maven"
RESOLVER = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:resolve"
ARTIFACT = re.compile(r"(\w[\w.-]*):(\w[\w.-]*):(\w[\w.-]*)(?::(\w[\w.-]*))?:([\[(][\w.,-]+[\])]|\w[\w.+-]*)")
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>jury</groupId><artifactId>%s</artifactId><version>1</version><packaging>pom</packaging>%s</project>"""
DEPENDENCY = """<dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId>
<type>%s</type><classifier>%s</classifier><version>%s</version></dependency></dependencies>"""
# A repository that a stranger's POM names could take the name, and so the password, of one of the user's.
NO_OTHERS = """<settings><mirrors><mirror>
<id>none</id><mirrorOf>*%s</mirrorOf><url>file:///nonexistent</url></mirror></mirrors></settings>"""
OPTIONS = "--batch-mode --quiet --fail-at-end -T4 --global-settings global.xml".split()


def write(path, text, mode="w"):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, mode, encoding="utf-8") as file:
        file.write(text)


def download(artifacts):
    """Each has a module of its own, so that no version is passed over for another."""
    for index, artifact in enumerate(artifacts):
        write("/tmp/wanted/m%d/pom.xml" % index, POM % ("m%d" % index, DEPENDENCY % artifact.groups("")))
    modules = "".join("<module>m%d</module>" % index for index in range(len(artifacts)))
    write("/tmp/wanted/pom.xml", POM % ("all", "<modules>%s</modules>" % modules))
    settings = os.environ.get("JURY_MAVEN_SETTINGS", "<settings/>")
    own = re.findall(r"<(?:pluginR|r)epository>.*?<id>([\w.-]+)</id>", settings, re.S)
    write("/tmp/.m2/settings.xml", settings)
    write("/tmp/wanted/global.xml", NO_OTHERS % "".join(",!" + name for name in ["central", *own]))
    ended = subprocess.run(
        ["mvn", *OPTIONS, "-Dmaven.repo.local=" + REPOSITORY, RESOLVER],
        cwd="/tmp/wanted",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "MAVEN_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"},
    )
    # Whether the build needs what a repository lacks is for the build to say.
    unreachable = re.search(r".*Could not transfer.*", ended.stdout.decode(errors="replace"))
    if ended.returncode != 0 and unreachable:
        sys.exit(unreachable.group()[:800])


def forget_origins():
    """They hold addresses, and Maven would use an artifact only with the settings that fetched it."""
    for folder, _, names in os.walk(REPOSITORY):
        for name in names:
            path = os.path.join(folder, name)
            if re.fullmatch(r"maven-metadata-.+\.xml", name):
                os.replace(path, folder + "/maven-metadata-local.xml")
            elif re.search(r"\.(repositories|lastUpdated|sha1)$|^resolver-status", name):
                os.unlink(path)


if not shutil.which("mvn"):
    sys.exit(127)
wanted = list(filter(None, map(ARTIFACT.fullmatch, sys.stdin.read().split())))
write(REPOSITORY + "/tried.txt", "".join(artifact.group() + "\n" for artifact in wanted), "a")
if wanted:
    download(wanted)
    forget_origins()
