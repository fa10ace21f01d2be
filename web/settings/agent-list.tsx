import type { ReactNode } from "react";
import type { CodingAgent, CodingAgents } from "../../src/core/api/agents.ts";
import { Prose } from "../code/prose.tsx";
import { useAnswer } from "../server/use-answer.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import type { FieldsProps } from "./draft.ts";

export function AgentList(props: FieldsProps): ReactNode {
  const { data, error } = useAnswer<CodingAgents>("/api/settings/agents");
  if (!data) return <ErrorNotice error={error} />;
  if (data.refusal) return <Notice>{data.refusal}</Notice>;
  return (
    <ul className="card divide-y">
      {data.agents.map((agent) => (
        <AgentRow key={agent.model} agent={agent} {...props} />
      ))}
    </ul>
  );
}

function AgentRow({ agent, saved, draft, edit }: FieldsProps & { agent: CodingAgent }): ReactNode {
  const { model, title, installed, remedy = "" } = agent;
  const developers = (draft.models.developer?.trim() || saved.defaults.model).split(/\s*,\s*/);
  const isSeated = developers.includes(model);

  function toggle(): void {
    // The embedded model would only take a seat from an agent.
    const others = developers.filter((each) => ![model, "none", "embedded"].includes(each));
    const developer = (isSeated ? others : [...others, model]).join(",");
    edit({ models: { developer } });
  }

  return (
    <li className="flex flex-wrap items-center gap-2 p-3">
      <div className="w-48">
        <div className="font-medium">{title}</div>
        <code className="text-xs text-muted">{model}</code>
      </div>
      <div className="min-w-0 flex-1 basis-48 text-[0.8125rem] text-muted">
        {installed ? (
          <>Installed{isSeated && ", and seated as a developer"}</>
        ) : (
          <Prose text={`Not installed. ${remedy}`} />
        )}
      </div>
      {(installed || isSeated) && (
        <Button aria-label={`${isSeated ? "Unseat" : "Seat"} ${title}`} onClick={toggle}>
          {isSeated ? "Unseat" : "Seat as a developer"}
        </Button>
      )}
    </li>
  );
}
