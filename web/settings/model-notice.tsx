import { Download, ShieldAlert, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useRoute } from "wouter";
import type { ModelStatus } from "../../src/core/api/model-status.ts";
import { size } from "../../src/core/present/quantities.ts";
import { PlainText } from "../code/prose.tsx";
import { useHealth } from "../server/status.ts";
import { Notice } from "../ui/notice.tsx";

const PREPARING = { downloading: "Downloading", converting: "Converting", loading: "Loading" };

function SettingsLink({ children }: { children: string }): ReactNode {
  const [isThere] = useRoute("/settings/:tab?");
  if (isThere) return null;
  return (
    <Link href="/settings" className="link">
      {children}
    </Link>
  );
}

/** Says so when the server or its model cannot hear a case now. */
export function ModelNotice(): ReactNode {
  const { data, error } = useHealth();
  const model = data?.model;
  if (error) {
    return (
      <Notice tone="caution" icon={WifiOff}>
        {error.message}
      </Notice>
    );
  }
  if (!model || model.phase === "ready") return null;
  if (model.phase === "none") {
    return (
      <Notice>
        No model is connected, so the jury can only judge answers and changes that you bring.{" "}
        <SettingsLink>Connect a model</SettingsLink>
      </Notice>
    );
  }
  if (model.phase === "failed") {
    return (
      <Notice tone="error">
        <PlainText text={`${model.fault?.message ?? ""} ${model.fault?.remedy ?? ""}`} />{" "}
        <SettingsLink>Open settings</SettingsLink>
      </Notice>
    );
  }
  return <Preparing verb={PREPARING[model.phase]} model={model} />;
}

function Preparing({ verb, model }: { verb: string; model: ModelStatus }): ReactNode {
  const { progress } = model;
  return (
    <Notice icon={Download}>
      {verb} {model.name}. {model.note} A message that you send now waits for it.
      {progress && progress.total > 0 && (
        <span
          aria-live="off"
          className="mt-1 flex items-center gap-3 text-xs text-muted tabular-nums"
        >
          <progress
            aria-label={`${verb} the model`}
            value={progress.done}
            max={progress.total}
            className="bar flex-1"
          />
          {size(progress.done)} of {size(progress.total)}
        </span>
      )}
    </Notice>
  );
}

export function SmallModelAdvice(): ReactNode {
  const model = useHealth().data?.model;
  if (!model?.small || model.phase !== "ready") return null;
  return (
    <p className="text-xs leading-relaxed text-muted">
      The jurors run on {model.name}, a small model that manages short functions. {model.note} For
      harder work, <SettingsLink>connect Ollama or a provider</SettingsLink>.
    </p>
  );
}

/** Says so when code runs in less than a full sandbox, or cannot run. */
export function SandboxNotice(): ReactNode {
  const { backend, ready, gaps, untried } = useHealth().data?.sandbox ?? {};
  if (!backend || (ready && !gaps?.length && !untried)) return null;
  return (
    <Notice tone={ready ? "info" : "caution"} icon={ShieldAlert}>
      {ready
        ? `Code runs in the ${backend} sandbox, which has limits.`
        : "The sandbox is not ready, so no code can be run."}{" "}
      <Link href="/status" className="link">
        See what to do
      </Link>
    </Notice>
  );
}
