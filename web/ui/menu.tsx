import { Check, type LucideIcon, Square, SquareCheck } from "lucide-react";
import { Slot } from "radix-ui";
import { createContext, type KeyboardEvent, type ReactNode, use, useState } from "react";
import type { DropdownMenu as Dropdown } from "./dropdown.ts";
import { reportFailure } from "./toasts.ts";

const DropdownContext = createContext<typeof Dropdown | null>(null);

function useDropdown(): typeof Dropdown {
  const dropdown = use(DropdownContext);
  if (!dropdown) throw new Error("A menu's item is outside any menu.");
  return dropdown;
}

interface MenuProps {
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}

const ITEM =
  "flex cursor-pointer items-start gap-2.5 rounded-lg px-2.5 py-2 outline-none select-none data-highlighted:bg-ink/8";

/** Only its trigger, until that is first pressed. */
export function Menu({ trigger, align = "start", children }: MenuProps): ReactNode {
  const [DropdownMenu, setDropdownMenu] = useState<typeof Dropdown>();
  function open(): void {
    import("./dropdown.ts").then((loaded) => setDropdownMenu(loaded.DropdownMenu), reportFailure);
  }
  function openOnArrow(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    open();
  }

  if (!DropdownMenu) {
    return (
      <Slot.Root aria-haspopup="menu" aria-expanded={false} onClick={open} onKeyDown={openOnArrow}>
        {trigger}
      </Slot.Root>
    );
  }
  return (
    <DropdownMenu.Root modal={false} defaultOpen>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={6}
          collisionPadding={8}
          className="z-50 max-w-80 min-w-40 animate-appear rounded-xl border bg-card p-1 shadow-float outline-none"
        >
          <DropdownContext value={DropdownMenu}>{children}</DropdownContext>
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
  const DropdownMenu = useDropdown();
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
  const DropdownMenu = useDropdown();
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
  const DropdownMenu = useDropdown();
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
