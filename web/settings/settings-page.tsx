import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import type { Settings } from "../../src/core/api/settings.ts";
import { AuditLog } from "../access/audit-log.tsx";
import { Keys } from "../access/keys.tsx";
import { LacksScope, useMay } from "../access/scopes.tsx";
import { markSent, useJsonDraft } from "../drafts/use-draft.ts";
import { announce, queryClient } from "../server/query-client.ts";
import { request } from "../server/request.ts";
import { useSettings } from "../server/status.ts";
import { useSession } from "../server/session.ts";
import { ShareLinks } from "../share/share-links.tsx";
import { Page, Section } from "../shell/page.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Loading } from "../ui/placeholder.tsx";
import { Segments } from "../ui/segments.tsx";
import { notify } from "../ui/toasts.ts";
import { AgentList } from "./agent-list.tsx";
import { Backup, Retention } from "./data-sections.tsx";
import { draftOf, type Edits, withEdits } from "./draft.ts";
import { JuryFields } from "./jury-fields.tsx";
import { ModelFields } from "./model-fields.tsx";
import { ProviderFields } from "./provider-fields.tsx";

const TABS = { jury: { label: "Jury" }, access: { label: "Access" }, data: { label: "Data" } };

export default function SettingsPage(): ReactNode {
  const [location, navigate] = useLocation();
  const tab = (["access", "data"] as const).find((name) => location.endsWith(name)) ?? "jury";
  const { data: settings, error } = useSettings();
  const tabs = (
    <Segments
      label="Settings"
      choices={TABS}
      value={tab}
      onChange={(name) => navigate(`/settings/${name}`)}
    />
  );
  return (
    <Page title="Settings" tools={tabs}>
      {tab === "jury" && (
        <div>
          <ErrorNotice error={error} />
          {settings ? <SettingsForm saved={settings} /> : !error && <Loading>Loading…</Loading>}
        </div>
      )}
      {tab === "access" && <AccessSections />}
      {tab === "data" && (
        <>
          <Backup />
          <Retention />
        </>
      )}
    </Page>
  );
}

function AccessSections(): ReactNode {
  const open = useSession().data?.signInRequired === false;
  const mayManage = useMay("manage");
  const about = (
    <>
      For signing in, the command line, MCP and{" "}
      <Link href="/reference" className="link">
        the API
      </Link>
      .{open && " On this computer none is needed, until you serve a team from it."}
    </>
  );
  return (
    <>
      <Section title="Keys" about={about}>
        {mayManage ? <Keys /> : <LacksScope scope="manage">see or make keys</LacksScope>}
      </Section>
      <Section title="Share links" about="Anyone who holds one of these can read its case.">
        <ShareLinks />
      </Section>
      <Section title="Audit log" about="Sign-ins, cases, shares, keys, settings and deletions.">
        <AuditLog />
      </Section>
    </>
  );
}

function SettingsForm({ saved }: { saved: Settings }): ReactNode {
  const [edits, setEdits] = useJsonDraft<Edits>("settings", ({ providers }) => !!providers);
  const draft = draftOf(saved, edits);
  const mayManage = useMay("manage");
  const save = useMutation({
    async mutationFn(_sent: string) {
      const latest = await request<Settings>("GET", "/api/settings");
      return request<Settings>("PUT", "/api/settings", draftOf(latest, edits));
    },
    onSuccess: (settings, sent) => {
      queryClient.setQueryData(["settings"], settings);
      void queryClient.invalidateQueries({ queryKey: ["health"] });
      void queryClient.invalidateQueries({ queryKey: ["ollama"] });
      markSent("settings", sent);
      announce("settings");
      notify("success", "Settings saved. They apply to new and resumed cases.");
    },
  });
  const fields = { saved, draft, edit: (more: Edits) => setEdits(withEdits(edits, more)) };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(JSON.stringify(edits ?? {}));
      }}
    >
      <fieldset disabled={!mayManage} className="min-w-0 space-y-10">
        {!mayManage && <LacksScope scope="manage">change settings</LacksScope>}
        <Section title="The jury" about="How many jurors there are, and what one case may spend.">
          <JuryFields {...fields} />
        </Section>
        <Section
          title="Models"
          about="Write provider:model. A comma-separated list is spread over a role’s seats, and different models make fewer of the same mistakes."
        >
          <ModelFields {...fields} />
        </Section>
        <Section
          title="Coding agents"
          about="A seated agent works in its own copy of your code, with your sign-in and on your plan. Any role can name one."
        >
          <AgentList {...fields} />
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
      </fieldset>
    </form>
  );
}
