import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import type { Files, Project } from "../../src/core/record/files.ts";
import { request, send } from "../server/request.ts";

interface Attached {
  /** The loose files that were chosen, to which more can be added. */
  chosen: File[];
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
}

async function attach(chosen: File[]): Promise<Attached> {
  if (chosen.length === 0) return { chosen };
  const { packFiles } = await import("./pack-files.ts");
  const parcel = await packFiles(chosen);
  if ("files" in parcel) return { chosen, files: parcel.files };
  const path = `/api/projects?name=${encodeURIComponent(parcel.name)}`;
  return { chosen: [], project: await request<Project>("POST", path, parcel.archive) };
}

export function useAttachments(): Attachments {
  const [attached, setAttached] = useState<Attached>({ chosen: [] });
  const { chosen, files, project, testCommand } = attached;

  function replace(next: Attached): void {
    // Nothing refers to a project that was never filed. If this fails, it only takes up room.
    if (project) send("DELETE", `/api/projects/${project.id}`).catch(() => undefined);
    setAttached(next);
  }
  const attaching = useMutation({ mutationFn: attach, onSuccess: replace });

  return {
    ...attached,
    fields: { files, projectId: project?.id, testCommand: testCommand?.trim() || undefined },
    busy: attaching.isPending,
    error: attaching.error,
    add(added) {
      const others = chosen.filter((file) => !added.some(({ name }) => name === file.name));
      if (added.length > 0) attaching.mutate([...others, ...added]);
    },
    removeFile: (name) => attaching.mutate(chosen.filter((file) => file.name !== name)),
    setProject: (next) => replace({ chosen: [], project: next }),
    setTestCommand: (command) => setAttached({ ...attached, testCommand: command }),
  };
}
