import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { Settings } from "../../src/core/api/settings.ts";
import { queryClient } from "../server/query-client.ts";
import { request } from "../server/request.ts";
import { useSettings } from "../server/status.ts";
import { ShareLinks } from "../share/share-links.tsx";
import { NarrowBar } from "../shell/shell.tsx";
import { useTitle } from "../shell/use-title.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Loading } from "../ui/placeholder.tsx";
import { changeOf, type Draft, draftOf } from "./draft.ts";
import { JuryFields } from "./jury-fields.tsx";
import { ModelFields } from "./model-fields.tsx";
import { ProviderFields } from "./provider-fields.tsx";

export default function SettingsPage(): ReactNode {
  useTitle("Settings");
  const { data: settings, error } = useSettings();
  return (
    <>
      <NarrowBar />
      <div className="relative flex-1 overflow-y-auto">
        <div className="mx-auto max-w-3xl space-y-10 px-4 py-6 sm:px-8 lg:py-12">
          <h1 className="font-serif text-4xl tracking-tight">Settings</h1>
          <ErrorNotice error={error} />
          {settings ? <SettingsForm saved={settings} /> : !error && <Loading>Loading…</Loading>}
          <Section title="Share links" about="Anyone who holds one of these can read its case.">
            <ShareLinks />
          </Section>
        </div>
      </div>
    </>
  );
}

function SettingsForm({ saved }: { saved: Settings }): ReactNode {
  const [edits, setEdits] = useState<Partial<Draft>>();
  const draft = { ...draftOf(saved), ...edits };
  const save = useMutation({
    mutationFn: () => request<Settings>("PUT", "/api/settings", changeOf(draft)),
    onSuccess: (settings) => {
      queryClient.setQueryData(["settings"], settings);
      void queryClient.invalidateQueries({ queryKey: ["model"] });
      void queryClient.invalidateQueries({ queryKey: ["ollama"] });
      setEdits(undefined);
      toast.success("Settings saved. They apply to new and resumed cases.");
    },
  });
  const fields = { saved, draft, edit: (edit: Partial<Draft>) => setEdits({ ...edits, ...edit }) };

  return (
    <form
      className="space-y-10"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Section title="The jury" about="How many jurors sit, and what one case may spend.">
        <JuryFields {...fields} />
      </Section>
      <Section
        title="Models"
        about="Write provider:model. A comma-separated list is spread over a role’s seats, and different models make fewer of the same mistakes."
      >
        <ModelFields {...fields} />
      </Section>
      <Section
        title="Providers"
        about="Keys stay on the server and are never shown again. A provider is used only when a role names it."
      >
        <ProviderFields {...fields} />
      </Section>
      {edits && (
        <div className="card sticky bottom-4 animate-appear space-y-2 p-3 shadow-float">
          <ErrorNotice error={save.error} />
          <div className="flex items-center gap-2">
            <span className="flex-1 pl-1 text-muted">Unsaved changes</span>
            <Button onClick={() => setEdits(undefined)}>Discard</Button>
            <Button type="submit" look="primary" busy={save.isPending}>
              Save
            </Button>
          </div>
        </div>
      )}
    </form>
  );
}

function Section(props: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={props.title} className="space-y-3">
      <div>
        <h2 className="font-serif text-2xl">{props.title}</h2>
        <p className="text-muted">{props.about}</p>
      </div>
      {props.children}
    </section>
  );
}
