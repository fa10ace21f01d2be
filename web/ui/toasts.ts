import type { toast } from "sonner";

const loadToaster = (): Promise<{ toast: typeof toast }> => import("./toaster.tsx");

/** Every toast follows something that the user did, so the first load can do without them. */
export function prepareToasts(): void {
  for (const act of ["pointerdown", "keydown"])
    addEventListener(act, () => void loadToaster().catch(() => undefined), { once: true });
}

export function notify(kind: "success" | "info" | "error", text: string): void {
  loadToaster().then(
    (toaster) => toaster.toast[kind](text),
    () => kind === "error" && alert(text),
  );
}

export function reportFailure(error: unknown): void {
  notify("error", error instanceof Error ? error.message : String(error));
}
