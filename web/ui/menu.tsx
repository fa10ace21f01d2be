import { Check, type LucideIcon, Square, SquareCheck } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

interface MenuProps {
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}

const ITEM =
  "flex cursor-pointer items-start gap-2.5 rounded-lg px-2.5 py-2 outline-none select-none data-highlighted:bg-ink/8";

export function Menu({ trigger, align = "start", children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={6}
          collisionPadding={8}
          className="z-50 max-w-80 min-w-40 animate-appear rounded-xl border bg-card p-1 shadow-float outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface Wording {
  label: string;
  hint?: string;
}

function ItemText({ label, hint }: Wording): ReactNode {
  return (
    <span>
      {label}
      {hint && <span className="block text-xs text-muted">{hint}</span>}
    </span>
  );
}

export function MenuItem(props: Wording & { icon: LucideIcon; onSelect: () => void }): ReactNode {
  return (
    <DropdownMenu.Item className={ITEM} onSelect={props.onSelect}>
      <props.icon className="mt-0.5 text-muted" />
      <ItemText label={props.label} hint={props.hint} />
    </DropdownMenu.Item>
  );
}

/** Changes what the menu's other items do, so the menu stays open. */
export function MenuSwitch(
  props: Wording & { checked: boolean; onChange: (checked: boolean) => void },
): ReactNode {
  const Icon = props.checked ? SquareCheck : Square;
  return (
    <DropdownMenu.CheckboxItem
      className={ITEM}
      checked={props.checked}
      onCheckedChange={props.onChange}
      onSelect={(event) => event.preventDefault()}
    >
      <Icon className="mt-0.5 text-muted" />
      <ItemText label={props.label} hint={props.hint} />
    </DropdownMenu.CheckboxItem>
  );
}

interface ChoicesProps<Value extends string> {
  choices: Record<Value, Wording>;
  value: Value;
  onChange: (value: Value) => void;
}

export function MenuChoices<Value extends string>(props: ChoicesProps<Value>): ReactNode {
  return (
    <DropdownMenu.RadioGroup
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
    >
      {Object.entries<Wording>(props.choices).map(([value, { label, hint }]) => (
        <DropdownMenu.RadioItem key={value} value={value} className={ITEM}>
          <Check className={value === props.value ? "mt-0.5" : "invisible"} />
          <ItemText label={label} hint={hint} />
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
