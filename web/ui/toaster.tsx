import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { Toaster } from "sonner";

export { toast } from "sonner";

const LOOK =
  "flex w-full items-center gap-2.5 rounded-xl border bg-card px-4 py-3 font-sans shadow-float";

// At once, since the toaster misses a toast that comes before it is listening.
flushSync(() =>
  createRoot(document.body.appendChild(document.createElement("div"))).render(
    <Toaster position="top-center" toastOptions={{ unstyled: true, className: LOOK }} />,
  ),
);
