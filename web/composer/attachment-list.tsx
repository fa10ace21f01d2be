import { FileCode, FolderGit2, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../src/core/present/text.ts";
import { size } from "../../src/core/present/quantities.ts";
import { isSecretPath } from "../../src/core/secrets/secret-files.ts";
import { LeftOutList } from "../evidence/left-out.tsx";
import { IconButton, Spinner } from "../ui/button.tsx";
import type { Attachments } from "./use-attachments.ts";

export function AttachmentList({ attachments }: { attachments: Attachments }): ReactNode {
  const { project, files = {} } = attachments;
  const names = Object.keys(files);
  if (attachments.busy) {
    return (
      <output className="m-2 mb-0 flex h-9 items-center gap-2 rounded-lg bg-well px-2.5 text-[0.8125rem] text-muted">
        <Spinner />
        Reading the files…
      </output>
    );
  }
  if (project) {
    return (
      <section
        aria-label="Project"
        className="m-2 mb-0 max-h-[35dvh] space-y-1.5 overflow-y-auto rounded-lg bg-well p-2.5 text-[0.8125rem]"
      >
        <div className="flex items-center gap-2">
          <FolderGit2 className="text-muted" />
          <span className="truncate font-medium">{project.name}</span>
          <span className="flex-1 whitespace-nowrap text-muted">
            {counted(project.fileCount, "file")} · {size(project.bytes)}
          </span>
          <IconButton
            label="Remove the project"
            icon={X}
            className="-my-1"
            onClick={() => attachments.setProject(undefined)}
          />
        </div>
        <label className="flex items-center gap-2 whitespace-nowrap text-muted">
          Test command
          <input
            spellCheck={false}
            placeholder={
              project.testCommand
                ? "None. No tests of the project will run."
                : "None found. Type one, if there is one."
            }
            className="field min-h-8 font-mono text-xs text-ink"
            value={attachments.testCommand ?? project.testCommand ?? ""}
            onChange={({ target }) => attachments.setTestCommand(target.value)}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        </label>
        <LeftOutList leftOut={project.leftOut} />
      </section>
    );
  }
  if (names.length === 0) return null;
  return (
    <ul aria-label="Attached files" className="m-2 mb-0 flex flex-wrap gap-1.5">
      {names.map((name) => (
        <li
          key={name}
          className="flex max-w-full items-center gap-1.5 rounded-lg bg-well pl-2.5 font-mono text-xs"
        >
          <FileCode className="text-muted" />
          <span className="truncate">{name}</span>
          {isSecretPath(name) && (
            <span className="font-sans text-muted">is left out, as a file of secrets</span>
          )}
          <IconButton
            label={`Remove ${name}`}
            icon={X}
            onClick={() => attachments.removeFile(name)}
          />
        </li>
      ))}
    </ul>
  );
}
