import { Download, FileDiff } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { relativeToFolder } from "../../src/core/patch/plain-diff.ts";
import { withoutMaskedContext } from "../../src/core/secrets/masked-patch.ts";
import { PlainText } from "../code/prose.tsx";
import { Button, TaskButton } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy.tsx";
import { saveFile } from "../ui/save-file.ts";
import { reportFailure } from "../ui/toasts.ts";
import { useViewer } from "../viewer/context.ts";

interface PatchProps {
  patch: string;
  /** In a follow-up, the patch for files that have the earlier verdict. */
  last?: string;
}

export function PatchButtons({ patch, last }: PatchProps): ReactNode {
  const { downloads, state } = useViewer();
  const { intake, project } = state.opening;
  function usable(text: string): ReturnType<typeof withoutMaskedContext> {
    const shown =
      downloads || state.secrets.length === 0 ? { patch: text } : withoutMaskedContext(text);
    return { ...shown, patch: relativeToFolder(shown.patch) };
  }
  const whole = usable(patch);
  if (intake.isPasted)
    return <PatchForFile patch={whole.patch} last={last && usable(last).patch} />;

  const place = project?.dropped ? ` in \`${project.dropped.folder}\`` : "";
  const below = whole.patch.startsWith("diff --git")
    ? ". Below a repository’s top, add `--directory=$(git rev-parse --show-prefix)`"
    : "";
  const base = last === undefined ? "" : ", on the files from before the first case";
  return (
    <div className="flex flex-wrap items-center gap-2">
      {downloads && (
        <TaskButton icon={Download} task={downloads.saveFiles}>
          Files
        </TaskButton>
      )}
      <Button icon={Download} onClick={() => saveFile("verdict.patch", whole.patch)}>
        Patch
      </Button>
      <CopyButton text={whole.patch} label="Copy the patch" />
      <span className="flex-1 basis-40 text-xs text-muted">
        <PlainText text={whole.caution ?? `For \`git apply\`${place}${base}${below}`} />
      </span>
      {last && (
        <Button
          look="quiet"
          icon={Download}
          title="For files that have the earlier verdict already"
          onClick={() => saveFile("follow-up.patch", usable(last).patch)}
        >
          Only this follow-up
        </Button>
      )}
    </div>
  );
}

/** The file is read here in the browser, and sent nowhere. */
function PatchForFile({ patch, last }: PatchProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  async function save(file: File): Promise<void> {
    const { patchForFile } = await import("../../src/core/patch/pasted.ts");
    const bytes = new Uint8Array(await file.arrayBuffer());
    saveFile(`${file.name}.patch`, patchForFile([patch, last ?? ""], file.name, bytes));
  }
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Button icon={FileDiff} onClick={() => picker.current?.click()}>
        Make a patch…
      </Button>
      <span className="flex-1 basis-40 text-xs text-muted">
        <PlainText text="Choose the file that this code came from, then `git apply` in its folder." />
      </span>
      <input
        ref={picker}
        type="file"
        hidden
        aria-label="The file to patch"
        onChange={({ target }) => {
          if (target.files?.[0]) save(target.files[0]).catch(reportFailure);
          target.value = "";
        }}
      />
    </div>
  );
}
