import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { Ticket } from "../../src/checks/queue/messages.ts";

const ROOT = join(import.meta.dirname, "../..");

/** A queue message, the start of a Workflow, or a command for the sandbox, about to be sent. */
export type Sending =
  { type: "check" | "result" | "workflow"; ticket: Ticket } | { type: "sandbox"; command: string };

/** The delay of each delivery, in seconds: `[]` loses a message and `[0, 0]` repeats it. */
export type Fate = number[] | "refused";

export interface Meddler extends AsyncDisposable {
  /** For `startServer`. */
  checkout: string;
}

/** A copy of the built product on a platform that asks `decide` before it sends or starts anything. */
export async function startMeddler(decide: (sending: Sending) => Fate): Promise<Meddler> {
  const server = createServer((request, response) => {
    json(request).then(
      (sending) => response.end(JSON.stringify(decide(sending as Sending))),
      () => response.end(),
    );
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const checkout = mkdtempSync(join(tmpdir(), "code-jury-meddled-"));
  for (const name of ["package.json", "src", "dist"]) {
    cpSync(join(ROOT, name), join(checkout, name), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
  const built = join(checkout, "dist/code_jury");
  const platform = readFileSync(join(import.meta.dirname, "meddled-platform.js"), "utf8");
  writeFileSync(join(built, "meddled.js"), platform.replace("MEDDLER_URL", url));
  writeFileSync(join(built, "index.js"), '\nimport "./meddled.js";\n', { flag: "a" });

  return {
    checkout,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await once(server.close(), "close");
      rmSync(checkout, { recursive: true, force: true });
    },
  };
}
