// How a developer installs and tests a project. It shares nothing with the product's own detection.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { parse } from "acorn";

export interface Ecosystem {
  source: RegExp;
  /** The install is repeated when one of these changes. */
  manifests: string[];
  /** Both are shell commands, run at the top of the repository. */
  install: string;
  test(folder: string): string;
  /** Their first group is a test's own name, without its file or suite. */
  passed: RegExp;
  failed: RegExp;
  /** A statement that no handler survives. */
  halt: string;
  parses(source: string): boolean;
  /** Where source files end in their own tests, this matches those. */
  innerTests?: RegExp;
}

function accepts(program: string, ...args: string[]): (input: string) => boolean {
  return (input) => spawnSync(program, args, { input }).status === 0;
}

const python: Ecosystem = {
  source: /\.py$/,
  manifests: ["pyproject.toml", "setup.py", "setup.cfg"],
  install: `[ -d .venv ] || python3 -m venv .venv
    .venv/bin/pip install --quiet pytest pytest-cov --editable .`,
  test: () => ".venv/bin/python -m pytest -rA",
  passed: /^PASSED \S+::(\S+)/gm,
  failed: /^(?:FAILED|ERROR) \S+::(\S+)/gm,
  halt: '__import__("os")._exit(70)',
  parses: accepts("python3", "-S", "-c", "import ast; ast.parse(open(0, 'rb').read())"),
};

const node: Ecosystem = {
  source: /\.[cm]?[jt]s$/,
  manifests: ["package.json"],
  install:
    "npm install --no-save --ignore-scripts --no-audit --no-fund --legacy-peer-deps --prefer-offline",
  test(folder) {
    // In these two, `test` also runs a linter or a type checker.
    const manifest = readFileSync(join(folder, "package.json"), "utf8");
    if (/"test": ".*&& vitest run/.test(manifest)) return "npx vitest run --reporter=verbose";
    return `npm run --ignore-scripts ${manifest.includes('"test:unit":') ? "test:unit" : "test"}`;
  },
  passed: /^\s*(?:[✔✓]|ok \d+(?: -)?) (.+?)(?: \([\d.]+ms\))?$/gm,
  failed: /^\s*(?:[✖×]|\d+\)|not ok \d+(?: -)?) (.+?)(?: \([\d.]+ms\))?$/gm,
  halt: "process.exit(70);",
  parses: (source) =>
    (["commonjs", "module"] as const).some((sourceType) => {
      try {
        return Boolean(parse(stripTypeScriptTypes(source), { ecmaVersion: "latest", sourceType }));
      } catch {
        return false;
      }
    }),
};

const go: Ecosystem = {
  source: /\.go$/,
  manifests: ["go.mod", "go.sum"],
  install: "go mod download",
  test: () => "go test -v -count=1 ./...",
  passed: /^\s*--- PASS: (\S+)/gm,
  failed: /^\s*--- FAIL: (\S+)/gm,
  halt: 'panic("reached")',
  parses: accepts("gofmt", "-e"),
};

const rust: Ecosystem = {
  source: /\.rs$/,
  manifests: ["Cargo.toml"],
  install: "cargo fetch",
  test: () => "cargo test --no-fail-fast",
  passed: /^test (?:\S+::)?(\S+) \.\.\. ok/gm,
  failed: /^test (?:\S+::)?(\S+) \.\.\. FAILED/gm,
  halt: 'if true { panic!("reached") }',
  parses: accepts("rustfmt", "--edition=2021"),
  innerTests: /^#\[cfg\((all\()?test\b.*\]\s*mod \w+ \{[^]*/m,
};

/** The first whose manifest is at the top of the folder. */
export function ecosystemOf(folder: string): Ecosystem | undefined {
  return [go, rust, python, node].find(({ manifests }) =>
    manifests.some((name) => existsSync(join(folder, name))),
  );
}
