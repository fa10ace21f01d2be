import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Mark } from "../brand/wordmark.tsx";
import { ThemeMenu } from "../shell/theme.tsx";
import type { CaseRecord } from "../viewer/case-record.ts";
import { CaseViewer } from "../viewer/case-viewer.tsx";

interface ReadOnlyCaseProps {
  record: CaseRecord;
  title: string;
  /** What kind of copy this is. */
  caption: string;
  actions?: ReactNode;
  notice?: ReactNode;
}

/** A case as anyone but its owner sees it: through a link, in its preview, or in an export. */
export function ReadOnlyCase({
  record,
  title,
  caption,
  actions,
  notice,
}: ReadOnlyCaseProps): ReactNode {
  return (
    <CaseViewer
      record={record}
      title={title}
      leading={<Mark className="size-7" />}
      actions={
        <>
          {actions}
          <ThemeMenu />
        </>
      }
      preface={
        <p className="flex items-center justify-center gap-1.5 text-xs text-muted">
          <Eye className="size-3.5" />
          {caption}
        </p>
      }
      footer={notice}
    />
  );
}
