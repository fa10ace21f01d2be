import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import type { RemoteProvider } from "../../src/core/api/settings.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import type { Draft, FieldsProps } from "./draft.ts";

const NAMES: Record<RemoteProvider, string> = {
  anthropic: "Anthropic",
  openai: "OpenAI",
  google: "Google",
  openrouter: "OpenRouter",
  ollama: "Ollama",
  compatible: "Compatible",
};
const SELF_HOSTED: RemoteProvider[] = ["ollama", "compatible"];
const KEY_SOURCES = { settings: "Key saved", environment: "Key from the environment" };

export function ProviderFields(props: FieldsProps): ReactNode {
  const providers = Object.keys(NAMES) as RemoteProvider[];
  return (
    <div className="card divide-y">
      {providers
        .filter((provider) => props.saved.available.includes(provider))
        .map((provider) => (
          <ProviderRow key={provider} provider={provider} {...props} />
        ))}
    </div>
  );
}

function ProviderRow({
  provider,
  saved,
  draft,
  edit,
}: FieldsProps & { provider: RemoteProvider }): ReactNode {
  const current = saved.providers[provider];
  const changed = draft.providers[provider];
  // A key is sent only to the address that it was given for.
  const hasMoved = changed?.baseUrl !== undefined && changed.baseUrl !== current.baseUrl;
  const source = changed?.key !== undefined || hasMoved ? null : current.key;

  function change(fields: Draft["providers"][RemoteProvider]): void {
    edit({ providers: { ...draft.providers, [provider]: { ...changed, ...fields } } });
  }

  return (
    <fieldset aria-label={NAMES[provider]} className="flex min-w-0 flex-wrap gap-2 p-3">
      <div className="w-48">
        <div className="font-medium">{NAMES[provider]}</div>
        <code className="text-xs text-muted">{provider}:model</code>
        {source && (
          <div className="mt-1 flex items-center gap-1 text-xs font-medium text-pass">
            <KeyRound className="size-3.5" />
            {KEY_SOURCES[source]}
          </div>
        )}
      </div>
      <div className="flex flex-1 basis-64 items-end gap-2 self-start">
        {SELF_HOSTED.includes(provider) && (
          <Field label="Address">
            <input
              type="url"
              className="field"
              placeholder="https://…/v1"
              value={(changed?.baseUrl === undefined ? current.baseUrl : changed.baseUrl) ?? ""}
              onChange={({ target }) => change({ baseUrl: target.value || null })}
            />
          </Field>
        )}
        <Field label="Key">
          <input
            type="password"
            autoComplete="new-password"
            className="field"
            placeholder={source ? "Enter another to replace it" : "None"}
            value={changed?.key ?? ""}
            onChange={({ target }) => change({ key: target.value || undefined })}
          />
        </Field>
        {source === "settings" && (
          <Button className="h-9" onClick={() => change({ key: null })}>
            Forget
          </Button>
        )}
      </div>
    </fieldset>
  );
}
