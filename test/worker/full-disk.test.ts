import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { matter, scriptedReply } from "../support/scripted-cases.ts";
import { eventsOf, file, flawsOfCase } from "../support/flaws.ts";
import { childrenOf } from "../support/processes.ts";
import { Hold, startScriptedModel } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

const DISK_BYTES = 24 * 2 ** 20;

test.runIf(process.platform === "linux")(
  "a full disk is named, and harms nothing",
  slow,
  async () => {
    const hold = new Hold();
    const model = await startScriptedModel((call) => ({
      text: scriptedReply(call),
      hold: call.turn === "object" ? hold : undefined,
    }));
    const data = mkdtempSync(join(tmpdir(), "code-jury-disk-"));
    const within = ["bwrap", "--dev-bind", "/", "/", "--size", `${DISK_BYTES}`, "--tmpfs", data];
    const server = await startServer({ model, data, within });
    onTestFinished(async () => {
      await server.kill();
      await Promise.all([server.close(), model.close()]);
      rmSync(data, { recursive: true });
    });
    const filler = `/proc/${childrenOf(server.process.pid)[0]}/root${data}/filler`;

    const filed = matter("plain", 1);
    const id = await file(server, filed);
    await hold.reached;
    const before = await eventsOf(server, id);
    const fill = () => writeFileSync(filler, Buffer.alloc(DISK_BYTES), { flag: "a" });
    // The last check's Workflow is deleted meanwhile, which would make room again.
    await expect.poll(async () => (await server.json("/api/status")).workflows).toEqual([]);
    await sleep(500);
    expect(fill).toThrow("ENOSPC");
    hold.release();

    for (const [path, body] of [
      ["/api/cases", matter("plain", 2).request],
      ["/api/projects", { files: { "a.py": "a = 1" } }],
    ]) {
      const refused = await server.post(path, body);
      expect([refused.status, (await refused.json()).error.code]).toEqual([507, "disk_full"]);
    }
    await sleep(1500);
    expect(model.calls.filter(({ turn }) => turn === "object")).toHaveLength(1);

    rmSync(filler);
    expect(await flawsOfCase(server, id, filed)).toEqual([]);
    expect((await eventsOf(server, id)).slice(0, before.length)).toEqual(before);
    expect((await server.json("/api/cases")).cases).toHaveLength(1);
  },
);
