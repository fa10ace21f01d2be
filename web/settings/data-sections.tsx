import type { ReactNode } from "react";
import type { Allowance } from "../../src/core/api/operations.ts";
import { counted } from "../../src/core/case/wording.ts";
import { useAnswer } from "../server/use-answer.ts";
import { Section } from "../shell/page.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

export function Retention(): ReactNode {
  const { data, error } = useAnswer<Allowance>("/api/limits");
  const days = data?.retentionDays;
  const kept = days
    ? `A case is deleted, with its files and links, ${counted(days, "day")} after it last changed.`
    : "Cases are kept until you delete them.";
  return (
    <Section title="Retention" about={data && kept}>
      <ErrorNotice error={error} />
      <p className="text-[0.8125rem] text-muted">
        Whoever runs the server sets this for everyone, with{" "}
        <code className="literal">JURY_RETENTION_DAYS</code>.
      </p>
    </Section>
  );
}
