import { posix } from "node:path";
import { type Ecosystem, quoted } from "../../ecosystem.ts";
import { withGoReport } from "./go-test.ts";
import warmUp from "./warm-up.sh?raw";

const GO_TEST = /\bgo test\b/;
const PROFILE = ".jury/cover.out";
/** Go runs nothing of a module's when it downloads one. */
const DOWNLOAD = ["sh", "-c", "[ -e vendor/modules.txt ] || go mod download"];
const ENV = {
  GOMODCACHE: "/workspace/.jury/go/modules",
  GOCACHE: "/workspace/.jury/go/cache",
  GOFLAGS: "-modcacherw -buildvcs=false",
  GOTOOLCHAIN: "local",
};

export const go: Ecosystem = {
  languages: ["go"],
  command: GO_TEST,
  packages: {
    manifests:
      /^((?!(.*\/)?(testdata|vendor)\/)(.*\/)?go\.(mod|sum|work|work\.sum)|vendor\/modules\.txt)$/,
    installer: ({ manifests: files, named }) =>
      "go.mod" in files || named.length > 0
        ? {
            name: "Go",
            download: DOWNLOAD,
            build: ["sh", "-c", warmUp],
            readsProject: true,
            files,
            env: ENV,
          }
        : null,
  },
  tests: {
    testPath: /_test\.go$/,
    detectCommand: async (tests, paths) =>
      tests.length > 0 && paths.includes("go.mod") ? "go test ./..." : null,
    wrap: withGoReport,
    only(command, names) {
      const functions = names.map((name) => /> (\w+)/.exec(name)?.[1] ?? ".*").join("|");
      return { command: command.replace(GO_TEST, () => `go test -run '^(${functions})$'`) };
    },
    // The test files of a package share their helpers, so it runs whole.
    within(command, paths) {
      const folders = new Set(paths.map((path) => quoted(`./${posix.dirname(path)}`)));
      return command.replace(/(?<=^go test\b.* )\.\/\.\.\.(?= |$)/, () => [...folders].join(" "));
    },
    traced: (command) => ({
      command: command.replace(GO_TEST, `$& -coverpkg=./... -coverprofile=/workspace/${PROFILE}`),
      collect: [PROFILE, "go.mod"],
    }),
    linesRun({ [PROFILE]: profile = "", "go.mod": goMod = "" }) {
      const module = /^module\s+(\S+)/m.exec(goMod)?.[1] ?? "";
      const blocksRun = profile.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ [1-9]\d*$/gm);
      return [...blocksRun].flatMap(([, file = "", first, last]) =>
        Array.from({ length: Number(last) - Number(first) + 1 }, (_, offset) => ({
          path: file.slice(module.length + 1),
          line: Number(first) + offset,
        })),
      );
    },
    // A test's name holds only its package.
    mayHold: (path, name) =>
      !path.includes("/") || `${name} > `.includes(`/${posix.dirname(path)} > `),
    functionOf: (name) => name.replace(/^.* > /, "").replace(/\/.*/, ""),
    breakdown: /^panic: runtime error|\[build failed\]|^# \S+/m,
  },
};
