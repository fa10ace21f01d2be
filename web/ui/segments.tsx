import { clsx } from "clsx";
import type { ReactNode } from "react";

interface SegmentsProps<Value extends string> {
  label: string;
  choices: Record<Value, { label: string }>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactNode {
  return (
    <fieldset
      aria-label={props.label}
      className="flex w-fit rounded-lg bg-well p-0.5 inset-ring inset-ring-line"
    >
      {Object.entries<{ label: string }>(props.choices).map(([value, { label }]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value as Value)}
          className={clsx(
            "h-7 rounded-md px-2.5 text-[0.8125rem] font-medium whitespace-nowrap",
            value === props.value
              ? "bg-card shadow-card ring-1 ring-edge/70"
              : "text-muted hover:text-ink",
          )}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
