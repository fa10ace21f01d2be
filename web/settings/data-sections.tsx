import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Imported } from "../../src/core/api/archive.ts";
import type { Allowance } from "../../src/core/api/operations.ts";
import { counted } from "../../src/core/present/text.ts";
import { useMay } from "../access/scopes.tsx";
import { refreshHistory } from "../server/query-client.ts";
import { request } from "../server/request.ts";
import { useAnswer } from "../server/use-answer.ts";
import { Section } from "../shell/page.tsx";
import { Button, buttonClass } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";

function summaryOf({ cases }: Imported): string {
  const added = cases.filter((one) => one.added).length;
  const known = cases.length - added;
  return `Imported ${counted(added, "case")}.${known > 0 ? ` You already had ${known} of those in the file.` : ""}`;
}

export function Backup(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const mayWrite = useMay("write");
  const restore = useMutation({
    mutationFn: (file: File) => request<Imported>("POST", "/api/import", file),
    onSuccess: refreshHistory,
  });
  return (
    <Section
      title="Backup"
      about="One file with all your cases and their projects, which any Code Jury server can import. It holds no settings, keys or share links."
    >
      <div className="flex flex-wrap gap-2">
        {/* A link, so that the browser streams a large backup to disk. */}
        <a download href="/api/export" className={buttonClass("plain")}>
          <Download />
          Download a backup
        </a>
        <Button
          icon={Upload}
          disabled={!mayWrite}
          busy={restore.isPending}
          onClick={() => picker.current?.click()}
        >
          Import a backup
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        aria-label="Backup file"
        onChange={({ target }) => {
          if (target.files?.[0]) restore.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <ErrorNotice error={restore.error} />
      {restore.data && <Notice tone="good">{summaryOf(restore.data)}</Notice>}
      {restore.data?.failed.map(({ from, cause }) => (
        <Notice key={from} tone="error">
          {from} was not imported. {cause}
        </Notice>
      ))}
    </Section>
  );
}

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
