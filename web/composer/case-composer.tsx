import {
  ChevronDown,
  FileArchive,
  FolderOpen,
  GitBranch,
  type LucideIcon,
  Paperclip,
  Shapes,
  Users,
} from "lucide-react";
import { type ChangeEvent, type ReactNode, type Ref, useRef, useState } from "react";
import type { Preset } from "../../src/core/record/event.ts";
import { markSent, useChoice, useDraft } from "../drafts/use-draft.ts";
import { useSettings } from "../server/status.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuChoices, MenuItem } from "../ui/menu.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { KIND_ICONS, KIND_CHOICES, PRESETS } from "../labels/kinds.ts";
import { AttachmentList } from "./attachment-list.tsx";
import { GitDialog } from "./git-dialog.tsx";
import { MessageBox } from "./message-box.tsx";
import { useAttachments } from "./use-attachments.ts";
import { useBroughtFiles } from "./use-brought-files.ts";
import { useFileCase } from "./use-file-case.ts";

interface CaseComposerProps {
  ref?: Ref<HTMLTextAreaElement>;
  draftName: string;
  /** Makes the new case a follow-up of this one. */
  parent?: { id: string; preset: Preset };
}

const WORDS = {
  first: {
    label: "Your task",
    placeholder: "Describe a task, or paste code, a diff, a traceback or rival answers…",
    sendLabel: "Send to the jury",
  },
  followUp: {
    label: "Follow-up",
    placeholder: "Ask for a change, or about the verdict…",
    sendLabel: "Send the follow-up",
  },
};

export function CaseComposer({ ref, draftName, parent }: CaseComposerProps): ReactNode {
  const { data: settings } = useSettings();
  const [text, setText] = useDraft(draftName);
  const [chosen = parent?.preset, setChosen] = useChoice<Preset>(`${draftName}.preset`);
  const preset = chosen ?? settings?.preset ?? settings?.defaults.preset;
  const [kind = "any", setKind] = useChoice<keyof typeof KIND_CHOICES>(`${draftName}.kind`);
  const [askingGit, setAskingGit] = useState(false);
  const attachments = useAttachments(draftName);
  const isDragging = useBroughtFiles(document, attachments.add);
  const fileInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const filing = useFileCase((filed) => {
    markSent(draftName, filed.task);
    attachments.markFiled(filed);
    setChosen(undefined);
    setKind(undefined);
  });

  function addChosen({ target }: ChangeEvent<HTMLInputElement>): void {
    attachments.add([...(target.files ?? [])]);
    target.value = "";
  }

  const tools = (
    <>
      <Menu
        trigger={
          <Button look="quiet" icon={Paperclip}>
            Attach
          </Button>
        }
      >
        <MenuItem
          icon={FileArchive}
          label="Files or an archive"
          hint="Or drop or paste them on the page"
          onSelect={() => fileInput.current?.click()}
        />
        <MenuItem
          icon={FolderOpen}
          label="A folder"
          hint="Without .git, node_modules or what is ignored"
          onSelect={() => folderInput.current?.click()}
        />
        <MenuItem
          icon={GitBranch}
          label="A git repository"
          hint="By its URL"
          onSelect={() => setAskingGit(true)}
        />
      </Menu>
      <Picker
        icon={kind === "any" ? Shapes : KIND_ICONS[kind]}
        label={KIND_CHOICES[kind].label}
        choices={KIND_CHOICES}
        value={kind}
        onChange={setKind}
      />
      {preset && (
        <Picker
          icon={Users}
          label={`${PRESETS[preset].label} jury`}
          choices={PRESETS}
          value={preset}
          onChange={setChosen}
        />
      )}
    </>
  );

  return (
    <div className="relative space-y-2">
      <ErrorNotice error={attachments.error ?? filing.error} />
      <MessageBox
        ref={ref}
        {...(parent ? WORDS.followUp : WORDS.first)}
        tall={!parent}
        text={text}
        onChange={setText}
        canSend={text.trim() !== "" && !attachments.busy}
        busy={filing.isPending}
        onSend={() =>
          filing.mutate({
            task: text,
            kind: kind === "any" ? undefined : kind,
            preset: chosen,
            parentId: parent?.id,
            ...attachments.fields,
          })
        }
        tools={tools}
      >
        <AttachmentList attachments={attachments} />
      </MessageBox>
      <input ref={fileInput} type="file" multiple hidden aria-label="Files" onChange={addChosen} />
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="Folder"
        {...{ webkitdirectory: "" }}
        onChange={addChosen}
      />
      {isDragging && (
        <div className="absolute inset-0 grid place-items-center rounded-2xl border-2 border-dashed border-bench bg-card font-medium">
          Drop files, a folder or an archive
        </div>
      )}
      {askingGit && (
        <GitDialog onFetched={attachments.setProject} onClose={() => setAskingGit(false)} />
      )}
    </div>
  );
}

interface PickerProps<Value extends string> {
  icon: LucideIcon;
  label: string;
  choices: Record<Value, { label: string; hint: string }>;
  value: Value;
  onChange: (value: Value) => void;
}

function Picker<Value extends string>({ icon, label, ...choice }: PickerProps<Value>): ReactNode {
  const trigger = (
    <Button look="quiet" icon={icon}>
      <span className="max-sm:sr-only">{label}</span>
      <ChevronDown className="size-3.5" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices {...choice} />
    </Menu>
  );
}
