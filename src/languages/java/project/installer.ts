import type { Fault } from "../../../core/record/fault.ts";
import type { InstallRequest } from "../../ecosystem.ts";
import type { Installer } from "../../language.ts";
import build from "./maven_build.py?raw";
import download from "./maven_download.py?raw";

const NO_GRADLE_CACHE: Fault = {
  code: "no_packages",
  message:
    "Gradle's libraries are not downloaded here, since Gradle would run the project's build scripts while it has the network.",
  remedy:
    "Run `./gradlew test` once, and then the `jury` command on the same computer, which uses Gradle's cache read-only.",
};

export function javaInstaller({
  manifests,
  command,
  own,
}: InstallRequest): Installer | Fault | null {
  if (/\bgradlew?\b/.test(command)) return own.gradleHome ? null : NO_GRADLE_CACHE;
  if (Object.keys(manifests).length === 0) return null;
  const words = /\bmvnw? ([\w\s:.,=/-]+)(?=$|[&|;])/.exec(command)?.[1] ?? "test";
  return {
    name: "Maven",
    download: ["python3", "-Ic", download],
    build: ["python3", "-Ic", build, ...words.trim().split(/\s+/)],
    buildsOnProject: true,
    files: manifests,
  };
}
