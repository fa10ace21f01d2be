import { stemOf } from "../../../core/source/test-paths.ts";
import { type Ecosystem, quoted } from "../../ecosystem.ts";
import before from "./before-tests.sh?raw";
import gradleSettings from "./jury.gradle?raw";
import { javaInstaller } from "./installer.ts";

const MAVEN = /^(\.\/)?mvnw? [^&|;]*$/;
const GRADLE = /^(\.\/)?gradlew? ([^&|;]* )?test$/;

/** The command, made to run only these classes. */
function selecting(command: string, tests: string[]): string {
  if (MAVEN.test(command) && !command.includes("-Dtest=")) {
    return `${command} -Dtest=${quoted(tests.join(","))} -Dsurefire.failIfNoSpecifiedTests=false`;
  }
  if (!GRADLE.test(command)) return command;
  return [command, ...tests.map((test) => `--tests ${quoted(test)}`)].join(" ");
}

export const java: Ecosystem = {
  languages: ["java", "kotlin"],
  command: /\b(mvnw?|gradlew?)\b/,
  packages: {
    manifests:
      /^(?!(.*\/)?(src|target)\/)((.*\/)?pom\.xml|\.mvn\/(extensions\.xml|maven\.config))$/,
    installer: javaInstaller,
    onlyForSuite: true,
  },
  tests: {
    testPath: /\.(java|kt)$/,
    testModule: /(Tests?|TestCase|\/Test\w*)\.\w+$/,
    async detectCommand(tests, paths) {
      if (tests.length === 0) return null;
      if (paths.includes("pom.xml")) return "mvn test";
      return paths.some((path) => /^(build|settings)\.gradle(\.kts)?$/.test(path))
        ? "gradle test"
        : null;
    },
    hooks: { files: { "./jury.gradle": gradleSettings }, before },
    // A wrapper downloads its tool, and there is no network.
    wrap: (run) => (given) =>
      run({ ...given, command: given.command.replace(/\.\/(mvn|gradle)w\b/g, "$1") }),
    // A report may give a test's title in place of its method, so its whole class runs.
    only: (command, names) => ({
      command: selecting(command, [...new Set(names.map((name) => name.replace(/ > .*/s, "")))]),
    }),
    within: (command, paths) => selecting(command, paths.map(stemOf)),
    mayHold: (path, name) => `.${name}`.replaceAll("$", " > ").includes(`.${stemOf(path)} > `),
    functionOf: (name) =>
      name.replace(/^[^ ]*\.| > (?=.)|[([].*/g, (part) => (part === " > " ? "." : "")),
    breakdown:
      /^java\.lang\.(NullPointer|\w*IndexOutOfBounds|ClassCast|Arithmetic|StackOverflow|NoSuch)/m,
  },
};
