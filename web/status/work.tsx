import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Status } from "../../src/core/api/status.ts";
import { duration, timeOfDay } from "../../src/core/present/quantities.ts";
import { useSession } from "../server/session.ts";
import { Figure, Figures } from "../ui/figure.tsx";
import { Table } from "../ui/table.tsx";

const FEWEST_ROWS = 5;
const MOST_ROWS = 25;
const STATES = {
  pending: <span className="text-brass">Waiting</span>,
  running: <span className="text-developer">Running</span>,
  completed: "Done",
  failed: <span className="text-fail">Fault</span>,
};

/** The checks that are under way, then the newest that are over. */
export function Work({ status: { tasks, agents } }: { status: Status }): ReactNode {
  const owner = useSession().data?.user?.owner;
  const count = (state: "pending" | "running"): number =>
    agents.reduce((sum, agent) => sum + agent[state], 0);
  const newest = tasks.toSorted((first, second) => second.createdAt - first.createdAt);
  const live = newest.filter(({ status }) => status === "pending" || status === "running");
  const over = newest.filter((task) => !live.includes(task));
  const shown = [...live, ...over.slice(0, FEWEST_ROWS)].slice(0, MOST_ROWS);

  return (
    <>
      <Figures>
        <Figure name="Checks running" value={count("running")} />
        <Figure name="In the queue" value={count("pending")} />
      </Figures>
      <Table
        label="Checks"
        columns={["Asked", "Check", "State", "Took"]}
        rows={shown.map((task) => [
          timeOfDay(task.createdAt),
          // An operator sees that another owner’s case is running, and cannot open it.
          task.caseId && task.owner === owner ? (
            <Link key="case" href={`/cases/${task.caseId}`} className="link">
              {task.type}
            </Link>
          ) : (
            task.type.replaceAll("_", " ")
          ),
          task.cached ? "From the cache" : STATES[task.status],
          live.includes(task) ? "–" : duration(task.updatedAt - task.createdAt),
        ])}
      />
    </>
  );
}
