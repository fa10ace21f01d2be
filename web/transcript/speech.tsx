import { Fragment, type ReactNode, useMemo } from "react";
import { splitFences } from "../../src/core/read/replies/fences.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { Prose } from "../code/prose.tsx";

interface SpeechTextProps {
  text: string;
  growing?: boolean;
  /** What was taken from the reply's code. It stands in for all of that code. */
  extracted?: ReactNode;
}

export function SpeechText({ text, growing, extracted }: SpeechTextProps): ReactNode {
  const parts = useMemo(() => splitFences(text), [text]);
  const firstCode = parts.findIndex(({ kind }) => kind === "code");
  // With no fence, the whole reply was the code.
  if (extracted && firstCode < 0) return extracted;

  return parts.map((part, index) => {
    const last = growing && index === parts.length - 1;
    if (part.kind === "prose") return <Prose key={index} text={part.text} growing={last} />;
    if (extracted) return <Fragment key={index}>{index === firstCode && extracted}</Fragment>;
    return <CodeBlock key={index} code={part.code} language={part.language} growing={last} />;
  });
}
