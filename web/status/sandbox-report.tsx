import { ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "../../src/core/api/status.ts";
import { duration, timeOfDay } from "../../src/core/present/quantities.ts";
import { PlainText } from "../code/prose.tsx";
import { useHealth } from "../server/status.ts";
import { Facts } from "../ui/facts.tsx";
import { Notice } from "../ui/notice.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { Table } from "../ui/table.tsx";

const MOST_RUNS = 5;

/** What the backend does not hold, and how to get one that does. */
export function SandboxCautions(): ReactNode {
  const { backend, problem, gaps = [], stronger, untried } = useHealth().data?.sandbox ?? {};
  const cautions = [...(untried ? ["It has not been tried on a real computer."] : []), ...gaps];
  if (!problem && cautions.length === 0) return null;
  return (
    <Notice tone={problem ? "error" : "caution"} icon={ShieldAlert}>
      <p className="font-semibold">
        <PlainText text={problem ?? `Code runs in the ${backend} sandbox, which has limits.`} />
      </p>
      <ShortList items={cautions} first={8} className="my-1.5 list-disc space-y-0.5 pl-4">
        {(caution) => <PlainText text={caution} />}
      </ShortList>
      {stronger && <PlainText text={`For a stronger one: ${stronger}`} />}
    </Notice>
  );
}

export function SandboxReport({ runs }: Pick<Status["sandbox"], "runs">): ReactNode {
  const { backend, tools = {} } = useHealth().data?.sandbox ?? {};
  const versions = Object.entries(tools).map(([tool, version]) => `${tool}\u00a0${version}`);
  return (
    <>
      <Facts
        rows={[
          ["Backend", backend],
          ["Tools", versions.join(", ")],
        ]}
      />
      <Table
        label="The sandbox’s latest runs"
        columns={["Ran", "Ending", "Time", "Processor", "Memory"]}
        rows={runs
          .slice(0, MOST_RUNS)
          .map(({ at, ending, exitCode, ms, cpuMs, peakMemoryMb }) => [
            timeOfDay(at),
            exitCode ? `${ending}, ${exitCode}` : ending,
            duration(ms),
            duration(cpuMs),
            `${Math.round(peakMemoryMb)} MB`,
          ])}
      />
    </>
  );
}
