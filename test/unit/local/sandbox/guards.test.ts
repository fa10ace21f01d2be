import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { howToAllow } from "../../../../src/local/sandbox/blocked.ts";
import { movedInto } from "../../../../src/local/sandbox/folder-run.ts";
import { seatbeltGuard } from "../../../../src/local/sandbox/seatbelt.ts";
import { folderWith } from "../../../support/command.ts";

test("the AppArmor profile names the copy of bubblewrap that is in use", () => {
  const [, echo] = /`(echo .*) \| sudo tee/.exec(
    howToAllow("/home/o'neil/cache/bwrap", () => "1\n"),
  );
  expect(execFileSync("sh", ["-c", echo], { encoding: "utf8" })).toBe(
    `abi <abi/4.0>, profile code-jury-bwrap "/home/o'neil/cache/bwrap" flags=(unconfined) { userns, }\n`,
  );
  expect(howToAllow("/usr/bin/bwrap", () => "")).toContain("--security-opt");
});

test("the Seatbelt profile denies every read but the grant, and passes the command's words whole", async () => {
  const folder = folderWith({ "sandbox-exec": "" });
  const guard = await seatbeltGuard();
  const argv = ["printf", "%s|", "a b", "$(c)", "'"];
  const [shell, option, script, ...rest] = guard.wrap(
    { read: ["/kept [1]"], write: [folder] },
    argv,
  );
  expect(script).toMatch(/\(deny file-read\*\s+\(subpath "\/"\)/);
  expect(script).toContain('(subpath "/kept [1]")');
  expect(script).not.toContain("(allow network*)");
  expect(guard.wrap({ read: [], write: [], network: true }, argv)[2]).toContain("(allow network*)");

  const unguarded = script.replace("/usr/bin/sandbox-exec", `sh -c 'shift 2; exec "$@"' sh`);
  expect(execFileSync(shell, [option, unguarded, ...rest], { encoding: "utf8" })).toBe(
    "a b|$(c)|'|",
  );
});

test("a jail's places are moved in our own scripts, and never in the user's code", () => {
  const limits = { timeoutMs: 1, memoryMb: 1, outputBytes: 1 };
  const code = 'open("/tmp/x"); open("/workspace/.jury/probes.log")';
  const files = { "a.py": code, ".jury/run.sh": "cp /tmp/a:/opt/jury/b tests/tmp/c /tmpfile" };
  const env = { PATH: "/tmp/venv/bin:/workspace/bin:/usr/bin" };
  const command = {
    argv: ["ls", "/tmp"],
    files,
    env,
    environment: { virtualenv: "/tmp/venv" },
    limits,
  };
  expect(movedInto("/run", command)).toMatchObject({
    argv: ["ls", "/run/tmp"],
    env: { PATH: "/tmp/venv/bin:/run/workspace/bin:/usr/bin", HOME: "/run/tmp" },
    files: {
      "a.py": 'open("/tmp/x"); open("/run/workspace/.jury/probes.log")',
      ".jury/run.sh": "cp /run/tmp/a:/run/opt/jury/b tests/tmp/c /tmpfile",
    },
  });
  const snippet = { argv: ["python3", "-c", code], files: { "a.py": code }, limits };
  expect(movedInto("/run", snippet)).toMatchObject(snippet);
});
