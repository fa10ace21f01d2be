import { clsx } from "clsx";
import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type Ref, useLayoutEffect, useRef } from "react";
import { IconButton } from "../ui/button.tsx";

interface MessageBoxProps {
  ref?: Ref<HTMLTextAreaElement>;
  label: string;
  placeholder: string;
  sendLabel: string;
  text: string;
  onChange: (text: string) => void;
  onSend: () => void;
  canSend: boolean;
  busy: boolean;
  /** It takes code, so Enter makes a new line. */
  code?: boolean;
  tall?: boolean;
  tools: ReactNode;
  children?: ReactNode;
}

function sends(event: KeyboardEvent<HTMLTextAreaElement>, code: boolean): boolean {
  if (event.key !== "Enter" || event.nativeEvent.isComposing) return false;
  if (event.ctrlKey || event.metaKey) return true;
  const { value, selectionStart } = event.currentTarget;
  const insideFence = value.slice(0, selectionStart).split("```").length % 2 === 0;
  const touchKeyboard = matchMedia("(pointer: coarse)").matches;
  return !(event.shiftKey || code || insideFence || touchKeyboard);
}

/** Where the caret was in a box that has just gone from under the user's fingers. */
let interrupted: [start: number, end: number] | undefined;

/** A verdict swaps one box for another. Without the focus, the next keys would go nowhere. */
function carryFocus(box: HTMLTextAreaElement): () => void {
  if (interrupted) {
    box.focus();
    box.setSelectionRange(...interrupted);
  }
  return () => {
    if (document.activeElement !== box) return;
    interrupted = [box.selectionStart, box.selectionEnd];
    queueMicrotask(() => (interrupted = undefined));
  };
}

export function MessageBox({ ref, ...props }: MessageBoxProps): ReactNode {
  const { code = false, canSend, busy } = props;
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const box = form.current?.querySelector("textarea");
    return box ? carryFocus(box) : undefined;
  }, []);

  function send(event: { preventDefault(): void }): void {
    event.preventDefault();
    if (canSend && !busy) props.onSend();
  }

  return (
    <form
      ref={form}
      onSubmit={send}
      className="rounded-2xl border border-edge/70 bg-card shadow-float has-[textarea:focus]:border-muted"
    >
      {props.children}
      <textarea
        ref={ref}
        aria-label={props.label}
        placeholder={props.placeholder}
        rows={props.tall ? 4 : 1}
        spellCheck={false}
        value={props.text}
        onChange={(event) => props.onChange(event.target.value)}
        onKeyDown={(event) => sends(event, code) && send(event)}
        className={clsx(
          "block field-sizing-content max-h-[42dvh] w-full resize-none px-4 pt-3.5 outline-none",
          code ? "font-mono text-[0.8125rem]/6" : "text-base sm:text-[0.9375rem]/6",
          props.tall && "min-h-24",
        )}
      />
      <div className="flex items-center gap-1 p-2">
        {props.tools}
        <IconButton
          type="submit"
          look="primary"
          label={props.sendLabel}
          icon={ArrowUp}
          disabled={!canSend}
          busy={busy}
          className="ml-auto"
        />
      </div>
    </form>
  );
}
