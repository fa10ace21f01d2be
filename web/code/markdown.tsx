import type { ReactNode } from "react";
import { type Components, type ExtraProps, Streamdown } from "streamdown/core";
import { EvidenceLink } from "../viewer/evidence-link.tsx";
import { CodeBlock } from "./code-block.tsx";

type Node = NonNullable<ExtraProps["node"]>;

function textOf(node: Node["children"][number]): string {
  return "children" in node ? node.children.map(textOf).join("") : node.value;
}

function Heading({ children }: { children?: ReactNode } & ExtraProps): ReactNode {
  return <p className="font-semibold">{children}</p>;
}

const UNSTYLED = "p ul ol li strong blockquote hr table thead tbody tr th td";

// The author is a model, so it gets no image, no link in disguise and no place in the outline.
const COMPONENTS: Components = {
  img: ({ alt }) => `[image: ${alt ?? ""}]`,
  a: ({ href = "", node, children }) => {
    const address = href && node && !href.includes(textOf(node)) && ` (${href})`;
    return (
      <EvidenceLink
        href={href}
        otherwise={
          <>
            {children}
            {address}
          </>
        }
      >
        {children}
      </EvidenceLink>
    );
  },
  input: ({ checked }) => (checked ? "☑" : "☐"),
  pre: ({ node }) => (
    <div className="my-2">
      <CodeBlock code={node ? textOf(node) : ""} language={null} />
    </div>
  ),
  code: ({ children }) => <code className="literal">{children}</code>,
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
  ...Object.fromEntries(UNSTYLED.split(" ").map((tag) => [tag, tag])),
};
const NO_PLUGINS: [] = [];

/** Streamdown's core has no HTML parser: a tag in the text is shown as the characters that spell it. */
export default function Markdown({
  text,
  growing,
}: {
  text: string;
  growing?: boolean;
}): ReactNode {
  return (
    <Streamdown
      mode={growing ? "streaming" : "static"}
      components={COMPONENTS}
      rehypePlugins={NO_PLUGINS}
      controls={false}
      className="prose"
    >
      {text}
    </Streamdown>
  );
}
