import { useMutation } from "@tanstack/react-query";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import type { Files, Project } from "../../src/core/record/files.ts";
import { useJsonDraft } from "../drafts/use-draft.ts";
import { request, send } from "../server/request.ts";

interface Attached {
  /** Loose files, to which more can be added. */
  files?: Files;
  project?: Project;
  testCommand?: string;
}

export interface Attachments extends Attached {
  /** What the case's request needs to carry them. */
  fields: Pick<CaseRequest, "files" | "projectId" | "testCommand">;
  busy: boolean;
  error: Error | null;
  add: (files: File[]) => void;
  removeFile: (name: string) => void;
  setProject: (project: Project | undefined) => void;
  setTestCommand: (command: string) => void;
  /** Keeps what was attached while the request was on its way. */
  markFiled: (filed: CaseRequest) => void;
}

async function attach(chosen: File[]): Promise<Attached | undefined> {
  if (chosen.length === 0) return undefined;
  const { packFiles } = await import("./pack-files.ts");
  const parcel = await packFiles(chosen);
  if ("files" in parcel) return { files: parcel.files };
  const path = `/api/projects?name=${encodeURIComponent(parcel.name)}`;
  return { project: await request<Project>("POST", path, parcel.archive) };
}

export function useAttachments(draftName: string): Attachments {
  const [attached, setAttached] = useJsonDraft<Attached>(`${draftName}.attached`);
  const { files, project, testCommand } = attached ?? {};

  function replace(next: Attached | undefined): void {
    // A copy of this tab may have filed the project. If this fails, it only takes up room.
    if (project) send("DELETE", `/api/projects/${project.id}?unused=true`).catch(() => undefined);
    setAttached(next?.project ? { ...next, testCommand } : next);
  }
  const attaching = useMutation({ mutationFn: attach, onSuccess: replace });

  function looseFilesBut(names: string[]): File[] {
    return Object.entries(files ?? {})
      .filter(([name]) => !names.includes(name))
      .map(([name, text]) => new File([text], name));
  }

  return {
    ...attached,
    fields: { files, projectId: project?.id, testCommand: testCommand?.trim() || undefined },
    busy: attaching.isPending,
    error: attaching.error,
    add(added) {
      const others = looseFilesBut(added.map(({ name }) => name));
      if (added.length > 0) attaching.mutate([...others, ...added]);
    },
    removeFile: (name) => attaching.mutate(looseFilesBut([name])),
    setProject: (next) => replace(next && { project: next }),
    setTestCommand: (command) => setAttached({ ...attached, testCommand: command }),
    markFiled(filed) {
      if (filed.files === files && filed.projectId === project?.id) setAttached(undefined);
    },
  };
}
