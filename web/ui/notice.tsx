import { clsx } from "clsx";
import {
  CircleAlert,
  CircleCheck,
  Hourglass,
  Info,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Refusal } from "../../src/core/refusal.ts";
import { PlainText } from "../code/prose.tsx";

const TONES = {
  info: { icon: Info, colour: "text-muted" },
  good: { icon: CircleCheck, colour: "text-pass" },
  caution: { icon: TriangleAlert, colour: "text-brass" },
  limit: { icon: Hourglass, colour: "text-brass" },
  error: { icon: CircleAlert, colour: "text-fail" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  icon?: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", icon, action, children }: NoticeProps): ReactNode {
  const Icon = icon ?? TONES[tone].icon;
  return (
    <div
      role={tone === "error" || tone === "limit" ? "alert" : "status"}
      className={clsx(
        "tint flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg px-3 py-2.5 text-[0.8125rem]",
        TONES[tone].colour,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon className="mt-0.5" />
        <div className="min-w-0 flex-1 leading-5 text-ink">{children}</div>
      </div>
      {action && <div className="text-ink">{action}</div>}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  if (!error) return null;
  const message = <PlainText text={error.message} />;
  if (!(error instanceof Refusal && error.status === 429))
    return <Notice tone="error">{message}</Notice>;
  return (
    <Notice tone="limit">
      {message} Nothing is lost.{" "}
      <Link href="/status" className="link">
        See your limits
      </Link>
    </Notice>
  );
}
