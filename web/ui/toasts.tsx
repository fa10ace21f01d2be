import type { ReactNode } from "react";
import { Toaster, toast } from "sonner";

const LOOK =
  "flex w-full items-center gap-2.5 rounded-xl border bg-card px-4 py-3 font-sans shadow-float";

export function Toasts(): ReactNode {
  return <Toaster position="top-center" toastOptions={{ unstyled: true, className: LOOK }} />;
}

export function reportFailure(error: unknown): void {
  toast.error(error instanceof Error ? error.message : String(error));
}
