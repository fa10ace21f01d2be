// Compiles the code and all its tests as one program. A test that does not compile is replaced by
// a blank, and the rest are compiled again.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const plan = JSON.parse(readFileSync(new URL("plan.json", import.meta.url), "utf8"));
const cwd = `${import.meta.dirname}/build`;
/** What the compiler said, by the index of a test, or under `code`. */
const errors = {};

function compile() {
  const { status, stderr } = spawnSync("sh", ["-c", plan.compile], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 24,
  });
  errors.missing = status === 127;
  if (status === 0 || errors.missing) return;

  const found = [...stderr.matchAll(new RegExp(plan.diagnostic, "gm"))];
  const byTest = Map.groupBy(found, ({ groups }) =>
    plan.tests.findIndex(({ path }) => path === groups.path),
  );
  const said = (matches) => matches.map(([text]) => text).join("\n");
  if (found.length === 0 || byTest.has(-1) || [...byTest.keys()].some((index) => errors[index])) {
    errors.code = (said(byTest.get(-1) ?? found) || stderr || "The compiler failed.").slice(
      0,
      4000,
    );
    return;
  }
  for (const [index, matches] of byTest) {
    errors[index] = said(matches);
    writeFileSync(`${cwd}/${plan.tests[index].path}`, plan.tests[index].blank);
  }
  compile();
}

compile();
writeFileSync(new URL("errors.json", import.meta.url), JSON.stringify(errors));
