import { createRoot } from "react-dom/client";
import type { ExportedCase } from "../../src/core/present/html.ts";
import { ReadOnlyCase } from "../share/read-only-case.tsx";
import { applySavedTheme } from "../shell/theme.tsx";
import "../styles/app.css";
import { CaseRecord } from "../viewer/case-record.ts";

applySavedTheme();

const data = document.getElementById("case");
const root = document.getElementById("root");
if (data && root) {
  const { title, events } = JSON.parse(data.textContent) as ExportedCase;
  createRoot(root).render(
    <main className="flex h-dvh flex-col">
      <ReadOnlyCase
        record={new CaseRecord(events)}
        title={title}
        caption="Exported from Code Jury"
      />
    </main>,
  );
}
