import { Download, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ModelStatus } from "../../src/core/api/model-status.ts";
import { size } from "../../src/core/export/quantities.ts";
import { useModelStatus } from "../server/status.ts";
import { Notice } from "../ui/notice.tsx";

const PREPARING = { downloading: "Downloading", converting: "Converting", loading: "Loading" };

function SettingsLink({ children }: { children: string }): ReactNode {
  return (
    <Link href="/settings" className="link">
      {children}
    </Link>
  );
}

/** Says so when the server or its model cannot hear a case now. */
export function ModelNotice(): ReactNode {
  const { data: model, error } = useModelStatus();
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
        No model is connected, so the jury can only judge answers that you bring.{" "}
        <SettingsLink>Connect a model</SettingsLink>
      </Notice>
    );
  }
  if (model.phase === "failed") {
    return (
      <Notice tone="error">
        {model.fault?.message} {model.fault?.remedy} <SettingsLink>Open settings</SettingsLink>
      </Notice>
    );
  }
  return <Preparing verb={PREPARING[model.phase]} model={model} />;
}

function Preparing({ verb, model }: { verb: string; model: ModelStatus }): ReactNode {
  const { progress } = model;
  return (
    <Notice icon={Download}>
      {verb} {model.name}. A case filed now waits for it.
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
  const { data: model } = useModelStatus();
  if (!model?.small || model.phase !== "ready") return null;
  return (
    <p className="text-xs leading-relaxed text-muted">
      The jurors run on {model.name}, a small model that manages short functions. {model.note} For
      harder work, <SettingsLink>connect Ollama or a provider</SettingsLink>.
    </p>
  );
}
