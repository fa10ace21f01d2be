import { Copy, Download, FileCode, FileText, FlaskConical } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { testsOfRank } from "../../src/core/case/results.ts";
import { recordToShow } from "../../src/core/present/abridged.ts";
import { whatIsShown } from "../../src/core/present/shown.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { profileOf } from "../../src/languages/index.ts";
import { IconButton } from "../ui/button.tsx";
import { copyText } from "../ui/copy.tsx";
import { Menu, MenuItem, MenuSwitch } from "../ui/menu.tsx";
import { notify, reportFailure } from "../ui/toasts.ts";
import type { CaseRecord } from "../viewer/case-record.ts";
import { markdownOf, saveHtml, saveMarkdown, saveTests } from "./save-export.ts";

async function copyMarkdown(events: CaseEvent[], title: string): Promise<void> {
  if (await copyText(await markdownOf(events, title))) notify("success", "Markdown copied.");
}

export function ExportMenu({
  record,
  title,
  owned = false,
  children,
}: {
  record: CaseRecord;
  title: string;
  owned?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { state } = useSyncExternalStore(record.subscribe, record.snapshot);
  const { testFramework } = profileOf(state.opening.intake.language);
  const keepsTests = testsOfRank(state, "required", "reproduction", "upheld").some(
    ({ body }) => body.form !== "project" && body.form !== "suite",
  );
  const [withEarlier, setWithEarlier] = useState(false);
  const run = (task: typeof saveHtml) => () =>
    void task(recordToShow(record.events, withEarlier), title).catch(reportFailure);
  return (
    <Menu align="end" trigger={<IconButton label="Export" icon={Download} />}>
      {state.opening.parentId && (
        <MenuSwitch
          label="Include the earlier case"
          hint={`HTML and Markdown will show ${whatIsShown(true, withEarlier)}.`}
          checked={withEarlier}
          onChange={setWithEarlier}
        />
      )}
      <MenuItem
        icon={FileCode}
        label="Save as HTML"
        hint="One file with this viewer, which opens offline"
        onSelect={run(saveHtml)}
      />
      <MenuItem
        icon={Copy}
        label="Copy as Markdown"
        hint="For a pull request"
        onSelect={run(copyMarkdown)}
      />
      <MenuItem icon={FileText} label="Save as Markdown" onSelect={run(saveMarkdown)} />
      {keepsTests && testFramework && (
        <MenuItem
          icon={FlaskConical}
          label={`Save the tests for ${testFramework}`}
          hint="Those that were given or upheld, to run without Code Jury"
          onSelect={() => void saveTests(record, owned).catch(reportFailure)}
        />
      )}
      {children}
    </Menu>
  );
}
