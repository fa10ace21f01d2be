import { type ReactNode, useState } from "react";
import type { Operations, SeriesRange } from "../../src/core/api/operations.ts";
import type { Status } from "../../src/core/api/status.ts";
import { cost } from "../../src/core/present/quantities.ts";
import { useAnswer, useIsOperator } from "../server/use-answer.ts";
import { Page, Section } from "../shell/page.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Segments } from "../ui/segments.tsx";
import { Table } from "../ui/table.tsx";
import { Limits } from "./limits.tsx";
import { SandboxCautions, SandboxReport } from "./sandbox-report.tsx";
import { Trends } from "./trends.tsx";
import { Work } from "./work.tsx";

const RANGES = { hour: { label: "Hour" }, day: { label: "Day" }, week: { label: "Week" } };
const WHOSE = { own: { label: "Mine" }, all: { label: "Everyone’s" } };

export default function StatusPage(): ReactNode {
  const [range, setRange] = useState<SeriesRange>("hour");
  const [whose, setWhose] = useState<keyof typeof WHOSE>("all");
  const isOperator = useIsOperator();
  const all = isOperator && whose === "all";
  const { data: status, error } = useAnswer<Status>("/api/status", { all, refreshMs: 3000 });

  return (
    <Page
      title="Status"
      tools={
        isOperator && <Segments label="Whose" choices={WHOSE} value={whose} onChange={setWhose} />
      }
    >
      <ErrorNotice error={error} />
      <div className="space-y-2 empty:hidden">
        {isOperator && <Alerts />}
        <SandboxCautions />
      </div>
      <Section title="Now" about="Each run of code is a check, whether for a case or for the API.">
        {status && <Work status={status} />}
      </Section>
      <Limits />
      <Section
        title="Over time"
        about="A deleted case still counts here, and a resumed one counts once."
      >
        <Segments label="The last" choices={RANGES} value={range} onChange={setRange} />
        <Trends range={range} all={all} />
      </Section>
      <Section title="Sandbox">
        <SandboxReport runs={status?.sandbox.runs ?? []} />
      </Section>
      {all && <Owners />}
    </Page>
  );
}

function useOperations(): Operations | undefined {
  return useAnswer<Operations>("/api/operations", { refreshMs: 15_000 }).data;
}

function Alerts(): ReactNode {
  return useOperations()?.alerts.map(({ name, text }) => (
    <Notice key={name} tone="error">
      {text}
    </Notice>
  ));
}

function Owners(): ReactNode {
  const { owners = [], containers } = useOperations() ?? {};
  const busy =
    containers &&
    ` Their work holds ${containers.running} of ${containers.cap} containers, with ${containers.waiting} waiting.`;
  return (
    <Section title="Owners" about={`Those who were active in the last week.${busy ?? ""}`}>
      <Table
        label="Spend by owner"
        columns={["Owner", "Tokens today", "Cost today"]}
        rows={owners.map(({ owner, tokens, costUsd }) => [
          owner,
          tokens.toLocaleString("en"),
          costUsd > 0 ? cost(costUsd) : "–",
        ])}
      />
    </Section>
  );
}
