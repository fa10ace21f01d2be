import type { ReactNode } from "react";
import { CodeBlock } from "../code/code-block.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { useViewer } from "../viewer/context.ts";

/** Telling what a change does to each file takes text decoders and a hash, which are large. */
export const ProposalCode = onDemand(
  async () => (await import("./proposal-files.tsx")).ProposalFiles,
);

/** The stubs that run before every proposal of a pasted fragment. */
export function Harness({ source }: { source: string }): ReactNode {
  const { language } = useViewer().state.opening.intake;
  return <CodeBlock code={source} language={language} fold={12} title="The stubs" />;
}
