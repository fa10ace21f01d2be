import { expect, test } from "vitest";
import { nodeInstaller } from "../../../src/languages/javascript/project/installer.ts";
import { pinnedMajors } from "../../../src/languages/javascript/project/node-version.ts";
import { readTapReport } from "../../../src/languages/javascript/project/tap-report.ts";

const engines = (node: string) => ({ "package.json": JSON.stringify({ engines: { node } }) });

test.each([
  [{ ".nvmrc": "v20.11.1\n" }, [20]],
  [{ ".nvmrc": "lts/iron" }, [20]],
  [{ ".nvmrc": "lts/*" }, []],
  [engines(">=18 <21"), [20, 19, 18]],
  [engines("^18.17 || 20.x"), [20, 18]],
  [engines("^18 || >=20"), []],
  [{}, []],
])("%j keeps to the Nodes %j", (manifests, majors) => {
  expect(pinnedMajors(manifests)).toEqual(majors);
});

test("pnpm downloads with none of the project's settings that name a program or an address", () => {
  const settings =
    "packages:\n- a\nregistry: http://a.test/${TOKEN}\nconfigDependencies:\n  b: 1\n";
  const manifests = {
    "package.json": '{"scripts":{"prepare":"a"}}',
    "pnpm-workspace.yaml": settings,
  };
  expect(nodeInstaller({ manifests, named: [], command: "", own: {} })?.files).toEqual({
    "package.json": "{}",
    "pnpm-workspace.yaml": "packages:\n- a\n",
  });
});

test("TAP output gives a result for each subtest, and none for a bare assertion", () => {
  const output = `TAP version 13
not ok 1 - a.js # time=3ms {
    # Subtest: adds
        ok 1 - 2 is 2
    ok 1 - adds # time=1ms
    # Subtest: halves
        not ok 1 - 3 is 2
    not ok 2 - halves
}
# Subtest: b.js`;
  expect(readTapReport(output)?.map(({ name, status }) => `${name}: ${status}`)).toEqual([
    "a.js: fail",
    "a.js > adds: pass",
    "a.js > halves: fail",
    "b.js: started",
  ]);
});
