import { useMutation } from "@tanstack/react-query";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import type { Files, Project } from "../../src/core/record/files.ts";
import { useJsonDraft } from "../drafts/use-draft.ts";
import { request, send } from "../server/request.ts";

interface Attached {
  /** Loose files, to which more can be added. */
  files?: Files;
  formats?: CaseRequest["formats"];
  project?: Project;
  testCommand?: string;
}

export interface Attachments extends Attached {
  /** What the case's request needs to carry them. */
  fields: Pick<CaseRequest, "files" | "formats" | "projectId" | "testCommand">;
  busy: boolean;
  error: Error | null;
  add: (files: File[]) => void;
  removeFile: (name: string) => void;
  setProject: (project: Project | undefined) => void;
  setTestCommand: (command: string) => void;
  /** Keeps what was attached while the request was on its way. */
  markFiled: (filed: CaseRequest) => void;
}

interface Choice {
  added: File[];
  kept: Pick<Attached, "files" | "formats">;
}

async function attach({ added, kept }: Choice): Promise<Attached | undefined> {
  const { asFiles, packFiles } = await import("./pack-files.ts");
  const chosen = [...asFiles(kept), ...added];
  if (chosen.length === 0) return undefined;
  const parcel = await packFiles(chosen);
  if ("files" in parcel) return parcel;
  const path = `/api/projects?name=${encodeURIComponent(parcel.name)}`;
  return { project: await request<Project>("POST", path, parcel.archive) };
}

export function useAttachments(draftName: string): Attachments {
  const [attached, setAttached] = useJsonDraft<Attached>(`${draftName}.attached`);
  const { files, formats, project, testCommand } = attached ?? {};

  function replace(next: Attached | undefined): void {
    // A copy of this tab may have filed the project. If this fails, it only takes up room.
    if (project) send("DELETE", `/api/projects/${project.id}?unused=true`).catch(() => undefined);
    setAttached(next?.project ? { ...next, testCommand } : next);
  }
  const attaching = useMutation({ mutationFn: attach, onSuccess: replace });

  const withLooseFiles = (added: File[], dropped: string[]): Choice => ({
    added,
    kept: {
      formats,
      files: Object.fromEntries(
        Object.entries(files ?? {}).filter(([name]) => !dropped.includes(name)),
      ),
    },
  });

  return {
    ...attached,
    fields: {
      files,
      formats,
      projectId: project?.id,
      testCommand: testCommand?.trim() || undefined,
    },
    busy: attaching.isPending,
    error: attaching.error,
    add(added) {
      const names = added.map(({ name }) => name);
      if (added.length > 0) attaching.mutate(withLooseFiles(added, names));
    },
    removeFile: (name) => attaching.mutate(withLooseFiles([], [name])),
    setProject: (next) => replace(next && { project: next }),
    setTestCommand: (command) => setAttached({ ...attached, testCommand: command }),
    markFiled(filed) {
      if (filed.files === files && filed.projectId === project?.id) setAttached(undefined);
    },
  };
}
