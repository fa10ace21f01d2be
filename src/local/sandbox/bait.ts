import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { Sandbox } from "../../sandbox/contract.ts";
import { type Probe, probeContainment } from "../../sandbox/probes.ts";
import { temporaryFolder } from "../temporary-folder.ts";

/** Runs probes against a file and a loopback listener that exist for them alone. */
export async function probeLocally(sandbox: Sandbox, probe = probeContainment): Promise<Probe[]> {
  await using folder = await temporaryFolder("jury-bait-");
  const file = join(folder.path, "bait");
  await writeFile(file, "bait");
  await using listener = createServer((socket) => socket.destroy());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return await probe(sandbox, { file, port: (listener.address() as AddressInfo).port });
}
