// The container image's `sandbox-job`: the same jail as on a laptop, for one job.
import { createReadStream } from "node:fs";
import { json } from "node:stream/consumers";
import { answer } from "../../sandbox/answer.ts";
import type { ContainerJob } from "../../sandbox/container-job.ts";
import { openBubblewrap } from "./bubblewrap.ts";

async function carryOut(dataDir: string, job: ContainerJob): Promise<unknown> {
  const archiveCopy = job.type === "run" ? job.archive : undefined;
  const backend = await openBubblewrap({ dataDir, archiveCopy, isFixed: true });
  switch (job.type) {
    case "run":
      return backend.run(job.command);
    case "missingLayers":
      return backend.missingLayers(job.ids);
    case "addLayer":
      return backend.addLayer(job.id, ReadableStream.from(createReadStream(job.archive)));
  }
}

const [, , dataDir = "/var/lib/jury"] = process.argv;
const answered = await answer(async () =>
  carryOut(dataDir, (await json(process.stdin)) as ContainerJob),
);
process.stdout.write(JSON.stringify(answered));
