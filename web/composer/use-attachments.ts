import { useMutation } from "@tanstack/react-query";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import type { Files, Project } from "../../src/core/record/files.ts";
import { useJsonDraft } from "../drafts/use-draft.ts";
import { request, send } from "../server/request.ts";
import { notify } from "../ui/toasts.ts";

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
  kept: Pick<Attached, "files" | "formats" | "project">;
}

/** Whatever was attached stays, unless it is attached again. */
async function attach({ added, kept }: Choice): Promise<Attached | undefined> {
  const { asFiles, folderOf, packFiles } = await import("./pack-files.ts");
  const [loose, folder] = [asFiles(kept), folderOf(added)];
  const base = folder === kept.project?.name ? undefined : kept.project;
  if (folder && loose.length > 0 && !base) {
    const { project } = (await attach({ added, kept: {} })) ?? {};
    return addTo(project, loose);
  }
  const chosen = [...loose, ...added];
  if (chosen.length === 0) return base && { project: base };

  const parcel = await packFiles(chosen, base !== undefined);
  if ("files" in parcel) return parcel;
  const query = new URLSearchParams(base ? { base: base.id } : { name: parcel.name });
  if (parcel.folder && !base) query.set("folder", parcel.folder);
  const path = `/api/projects?${query.toString()}`;
  const project = await request<Project>("POST", path, parcel.archive);
  if (kept.project && !base) {
    notify(
      "info",
      `${project.name} replaces the project that was attached, with any files that you added to it.`,
    );
  } else if (
    base &&
    project.fileCount + project.leftOut.length - base.fileCount - base.leftOut.length < parcel.count
  ) {
    notify("info", `What you added replaces the files of the same name in ${project.name}.`);
  }
  return { project };
}

/** For a project that was stored only a moment ago, and is not attached yet. */
async function addTo(project: Project | undefined, added: File[]): Promise<Attached | undefined> {
  const attached = await attach({ added, kept: { project } });
  if (project && attached?.project !== project) discard(project);
  return attached;
}

/** A copy of this tab may have filed the project. If this fails, it only takes up room. */
function discard({ id }: Project): void {
  send("DELETE", `/api/projects/${id}?unused=true`).catch(() => undefined);
}

export function useAttachments(draftName: string): Attachments {
  const [attached, setAttached] = useJsonDraft<Attached>(`${draftName}.attached`);
  const { files, formats, project, testCommand } = attached ?? {};

  function replace(next: Attached | undefined): void {
    if (project) discard(project);
    setAttached(next?.project ? { ...next, testCommand } : next);
  }
  const attaching = useMutation({
    mutationFn: (work: () => Promise<Attached | undefined>) => work(),
    onSuccess: replace,
  });

  const withLooseFiles = (added: File[], dropped: string[]): Choice => ({
    added,
    kept: {
      project,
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
      testCommand: testCommand?.trim(),
    },
    busy: attaching.isPending,
    error: attaching.error,
    add(added) {
      const names = added.map(({ name }) => name);
      if (attaching.isPending)
        notify("error", "Other files are still being read. Attach these again in a moment.");
      else if (added.length > 0) attaching.mutate(() => attach(withLooseFiles(added, names)));
    },
    removeFile: (name) => attaching.mutate(() => attach(withLooseFiles([], [name]))),
    setProject(next) {
      if (!next) return replace(undefined);
      attaching.mutate(async () =>
        addTo(next, (await import("./pack-files.ts")).asFiles({ files, formats })),
      );
    },
    setTestCommand: (command) => setAttached({ ...attached, testCommand: command }),
    markFiled(filed) {
      if (filed.files === files && filed.projectId === project?.id) setAttached(undefined);
    },
  };
}
