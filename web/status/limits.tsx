import type { ReactNode } from "react";
import type { Allowance } from "../../src/core/api/operations.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { useAnswer } from "../server/use-answer.ts";
import { Section } from "../shell/page.tsx";
import { Figure, Figures } from "../ui/figure.tsx";

const NAMES = {
  openCases: "Open cases",
  openTasks: "Open API tasks",
  storageMb: "Storage, in MB",
  dailyTokens: "Tokens today",
  dailyUsd: "Dollars today",
} as const;

const short = (value: number): string => value.toLocaleString("en", { notation: "compact" });

/** Draws nothing on a server that limits nothing. */
export function Limits(): ReactNode {
  const { data } = useAnswer<Allowance>("/api/limits", { refreshMs: 15_000 });
  if (!data) return null;
  const limits = (Object.keys(NAMES) as (keyof typeof NAMES)[]).flatMap((key) => {
    const { used, limit } = data[key];
    return limit === null ? [] : [{ name: NAMES[key], used, limit }];
  });
  const pace =
    data.requestsPerMinute && `You can make ${data.requestsPerMinute} requests a minute. `;
  if (limits.length === 0 && !pace) return null;

  return (
    <Section
      title="Your limits"
      about={`${pace ?? ""}The day’s counts start again ${moment(data.resetsAt)}.`}
    >
      <Figures>
        {limits.map(({ name, used, limit }) => (
          <Figure key={name} name={name} value={`${short(used)} of ${short(limit)}`}>
            <progress aria-hidden value={used} max={limit} className="bar w-full" />
          </Figure>
        ))}
      </Figures>
    </Section>
  );
}
