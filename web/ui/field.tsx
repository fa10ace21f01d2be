import type { ComponentProps, ReactNode } from "react";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  return (
    <div className="min-w-0 flex-1">
      <label className="block">
        <span className="mb-1 block text-[0.8125rem] font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="mt-1 text-xs text-muted">{hint}</p>}
    </div>
  );
}

const HOUR = 60 * 60;
const EXPIRIES: [label: string, seconds: number][] = [
  ["Never", 0],
  ["In an hour", HOUR],
  ["In a day", 24 * HOUR],
  ["In a week", 7 * 24 * HOUR],
  ["In 30 days", 30 * 24 * HOUR],
  ["In a year", 365 * 24 * HOUR],
];

/** Its value is in seconds, and 0 for never. */
export function ExpiryField(props: ComponentProps<"select">): ReactNode {
  return (
    <Field label="Expires">
      <select className="field" {...props}>
        {EXPIRIES.map(([label, value]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}
