import type { ReactNode } from "react";
import type { Budget, Preset } from "../../src/core/record/event.ts";
import { Field } from "../ui/field.tsx";
import { PRESETS } from "../labels/kinds.ts";
import type { FieldsProps } from "./draft.ts";

const LIMITS: [keyof Budget, string][] = [
  ["calls", "Model calls"],
  ["tokens", "Tokens"],
  ["seconds", "Seconds"],
];

export function JuryFields({ saved, draft, edit }: FieldsProps): ReactNode {
  const chosen = draft.preset ?? saved.defaults.preset;
  return (
    <>
      <fieldset aria-label="Preset" className="grid gap-2 sm:grid-cols-3">
        {Object.entries(PRESETS).map(([preset, { label, hint }]) => (
          <label
            key={preset}
            className="card grid cursor-pointer grid-cols-[auto_1fr] content-start gap-x-2.5 p-3 font-medium has-checked:border-bench"
          >
            <input
              type="radio"
              name="preset"
              className="row-span-2 mt-0.5 size-4 accent-bench"
              checked={preset === chosen}
              onChange={() => edit({ preset: preset as Preset })}
            />
            {label}
            <span className="text-xs font-normal text-muted">{hint}</span>
          </label>
        ))}
      </fieldset>
      <fieldset aria-label="Budget" className="grid grid-cols-3 gap-2">
        {LIMITS.map(([limit, label]) => (
          <Field key={limit} label={label}>
            <input
              type="number"
              min={1}
              placeholder="As preset"
              className="field"
              value={draft.budget[limit] ?? ""}
              onChange={({ target }) =>
                edit({ budget: { [limit]: target.value ? target.valueAsNumber : null } })
              }
            />
          </Field>
        ))}
      </fieldset>
    </>
  );
}
