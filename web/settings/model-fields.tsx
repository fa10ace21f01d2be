import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ConnectionResult, OllamaOffer } from "../../src/core/api/settings.ts";
import { duration } from "../../src/core/present/quantities.ts";
import { ROLE_NAMES } from "../../src/core/present/wording.ts";
import type { Role } from "../../src/core/record/debate.ts";
import { PlainText } from "../code/prose.tsx";
import { request } from "../server/request.ts";
import { useHealth } from "../server/status.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Avatar } from "../labels/roles.tsx";
import type { FieldsProps } from "./draft.ts";
import { ModelNotice } from "./model-notice.tsx";

const DUTIES: Record<Role, string> = {
  architect: "Plans the approaches",
  developer: "Proposes and revises",
  tester: "Writes tests, without seeing the proposals",
  reviewer: "Looks for bugs in the leading proposal",
};
const ROLES = Object.keys(DUTIES) as Role[];

export function ModelFields(props: FieldsProps): ReactNode {
  const status = useHealth().data?.model;
  const { data: ollama } = useQuery({
    queryKey: ["ollama"],
    queryFn: () => request<OllamaOffer>("GET", "/api/settings/ollama"),
  });
  const offered = ollama?.models.map(({ model }) => model) ?? [];
  const prefixes = props.saved.available.map((name) => (name === "embedded" ? name : `${name}:`));

  function seatEverywhere(model: string): void {
    props.edit({ models: Object.fromEntries(ROLES.map((role) => [role, model])) });
  }

  return (
    <>
      <ModelNotice />
      {status?.small && (
        <Notice tone="caution">
          {status.name} is what limits this jury: it manages short functions, and its jurors share
          their mistakes. {status.note} Name a larger model from Ollama or a provider below.
        </Notice>
      )}
      {ollama?.found && <OllamaNotice models={offered} onChoose={seatEverywhere} />}
      <datalist id="models">
        {[...offered, ...prefixes].map((model) => (
          <option key={model}>{model}</option>
        ))}
      </datalist>
      <div className="card divide-y">
        {ROLES.map((role) => (
          <RoleRow key={role} seat={role} {...props} />
        ))}
      </div>
    </>
  );
}

function OllamaNotice(props: { models: string[]; onChoose: (model: string) => void }): ReactNode {
  const [picked, setPicked] = useState<string>();
  const model = picked ?? props.models[0];
  if (!model) {
    return (
      <Notice>
        Ollama is running on this computer, but has no model. Fetch one with{" "}
        <code className="literal">ollama pull</code>.
      </Notice>
    );
  }
  return (
    <Notice tone="good">
      Ollama is running on this computer.
      <div className="mt-2 flex flex-wrap items-center gap-2">
        <select
          aria-label="Ollama model"
          className="field w-auto max-w-full"
          value={model}
          onChange={(event) => setPicked(event.target.value)}
        >
          {props.models.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Button className="h-9" onClick={() => props.onChoose(model)}>
          Use for every role
        </Button>
      </div>
    </Notice>
  );
}

function RoleRow({ seat, saved, draft, edit }: FieldsProps & { seat: Role }): ReactNode {
  const model = draft.models[seat]?.trim() || saved.defaults.model;
  // A result is about one model at one address with one key, and goes when any of them changes.
  const tried = JSON.stringify([model, draft.providers, saved.providers]);
  const test = useMutation({
    mutationFn: (_tried: string) =>
      request<ConnectionResult>("POST", "/api/settings/test", {
        model,
        providers: draft.providers,
      }),
  });
  const { data: result, error } =
    test.variables === tried ? test : { data: undefined, error: null };

  return (
    <div className="space-y-2 p-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="flex w-48 items-center gap-2.5">
          <Avatar author={seat} />
          <div>
            <div className="font-medium">{ROLE_NAMES[seat]}</div>
            <div className="text-xs text-muted">{DUTIES[seat]}</div>
          </div>
        </div>
        <div className="flex flex-1 basis-64 gap-2">
          <input
            aria-label={`${ROLE_NAMES[seat]}’s model`}
            list="models"
            spellCheck={false}
            autoCapitalize="off"
            className="field font-mono text-[0.8125rem]"
            placeholder={saved.defaults.model}
            value={draft.models[seat] ?? ""}
            onChange={({ target }) => edit({ models: { [seat]: target.value } })}
          />
          <Button
            className="h-9"
            aria-label={`Test the ${seat}’s model`}
            busy={test.isPending}
            onClick={() => test.mutate(tried)}
          >
            Test
          </Button>
        </div>
      </div>
      <ErrorNotice error={error} />
      {result?.ok && (
        <Notice tone={result.note ? "caution" : "good"}>
          Connected. It answered in {duration(result.ms)}. {result.note}
        </Notice>
      )}
      {result?.ok === false && (
        <Notice tone="error">
          <PlainText text={`${result.fault.message} ${result.fault.remedy}`} />
        </Notice>
      )}
    </div>
  );
}
