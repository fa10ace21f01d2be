import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Project } from "../../src/core/record/files.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { request } from "../server/request.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

export function GitDialog(props: {
  onFetched: (project: Project) => void;
  onClose: () => void;
}): ReactNode {
  // An address may hold a token.
  const [gitUrl, setGitUrl] = useDraft("git.url", { isSecret: true });
  const [ref, setRef] = useDraft("git.ref");
  const fetching = useMutation({
    mutationFn: () =>
      request<Project>("POST", "/api/projects", {
        gitUrl: gitUrl.trim(),
        ref: ref.trim() || undefined,
      }),
    onSuccess(project) {
      setGitUrl("");
      setRef("");
      props.onFetched(project);
      props.onClose();
    },
  });
  return (
    <Dialog
      title="Attach a git repository"
      description="The server fetches one commit of it."
      onClose={props.onClose}
    >
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          fetching.mutate();
        }}
      >
        <Field label="URL">
          <input
            required
            inputMode="url"
            placeholder="https://…"
            className="field"
            value={gitUrl}
            onChange={({ target }) => setGitUrl(target.value)}
          />
        </Field>
        <Field label="Branch, tag or commit">
          <input
            placeholder="The default branch"
            className="field"
            value={ref}
            onChange={({ target }) => setRef(target.value)}
          />
        </Field>
        <ErrorNotice error={fetching.error} />
        <div className="flex justify-end">
          <Button type="submit" look="primary" busy={fetching.isPending}>
            Fetch it
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
