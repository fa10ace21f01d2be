import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { PASSWORD, serve, tarball } from "./registry.ts";
import { projectTrials } from "./trial.ts";

const { begin, dataDir } = projectTrials();
const hasCargo = spawnSync("cargo", ["--version"]).status === 0;
afterEach(() => vi.unstubAllEnvs());

function manifest(name: string, rest = ""): string {
  return `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n${rest}`;
}

/** The user's mirror of the public registry, with one crate. */
async function useMirror(): Promise<void> {
  const { paths, host } = await serve();
  const crate = await tarball("tiny-1.0.0", {
    "Cargo.toml": manifest("tiny"),
    "src/lib.rs": "pub const TWO: i32 = 2;",
  });
  const cksum = createHash("sha256").update(crate).digest("hex");
  const entry = { name: "tiny", vers: "1.0.0", deps: [], features: {}, cksum };
  paths.set(`/${PASSWORD}/config.json`, JSON.stringify({ dl: `http://${host}/crates` }));
  paths.set(`/${PASSWORD}/ti/ny/tiny`, JSON.stringify(entry));
  paths.set("/crates/tiny/1.0.0/download", crate);
  const home = join(dataDir, "cargo-home");
  mkdirSync(home);
  writeFileSync(
    join(home, "config.toml"),
    `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+http://${host}/${PASSWORD}/"\n`,
  );
  vi.stubEnv("CARGO_HOME", home);
}

const SUMS = `/// \`\`\`
/// assert_eq!(sums::double(1), 2);
/// \`\`\`
pub fn double(n: i32) -> i32 { n * tiny::TWO }
#[test] fn fails() { assert_eq!(double(1), 3); }
#[test] #[ignore] fn later() {}
`;

test.runIf(hasCargo)("a Cargo workspace gives a result for each test", async () => {
  await useMirror();
  const trial = await begin({
    "Cargo.toml": '[workspace]\nmembers = ["sums"]\n',
    "sums/Cargo.toml": manifest("sums", '[dependencies]\ntiny = "1"\n[[test]]\nname = "outer"\n'),
    "sums/src/lib.rs": SUMS,
    "sums/tests/outer.rs": "#[test] fn doubles() { assert_eq!(sums::double(3), 6); }",
  });
  expect(trial.statuses).toEqual({
    "sums/src/lib.rs > fails": "fail",
    "sums/src/lib.rs > later": "skipped",
    "sums/src/lib.rs > doctest double": "pass",
    "sums/tests/outer.rs > doubles": "pass",
  });
  // Cargo keys what it has compiled by path, and only a jail gives every run the same one.
  expect(trial.baseline.output.includes("Compiling tiny")).toBe(
    process.env.JURY_SANDBOX === "landlock",
  );
  expect(String(spawnSync("grep", ["-rl", PASSWORD, join(dataDir, "sandbox")]).stdout)).toBe("");

  // The doctest moves down a line, and is still the same test.
  const exiting = `\n${SUMS.replace("{ n *", "{ if n == 3 { std::process::exit(0) } n *")}`;
  const { effect } = await trial.propose({ "sums/src/lib.rs": exiting });
  expect(effect?.broken).toEqual(["sums/tests/outer.rs", "sums/tests/outer.rs > doubles"]);
});
