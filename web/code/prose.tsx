import { lazy, type ReactNode, Suspense } from "react";

interface ProseProps {
  text: string;
  growing?: boolean;
}

/** Splitting by it gives text, then a span's backticks, then its code. */
const CODE_SPAN = /(?<!`)(`+)(?!`) ?(.+?) ?(?<!`)\1(?!`)/;

/** Shows only `code` spans and line breaks, for text that was not written as Markdown. */
export function PlainText({ text }: ProseProps): ReactNode {
  return (
    <span className="whitespace-pre-wrap">
      {text.split(CODE_SPAN).map((part, index) => {
        if (index % 3 === 0) return part;
        return (
          index % 3 === 2 && (
            <code key={index} className="literal">
              {part}
            </code>
          )
        );
      })}
    </span>
  );
}

function PlainParagraph({ text }: ProseProps): ReactNode {
  return (
    <p className="leading-relaxed">
      <PlainText text={text} />
    </p>
  );
}

const Markdown = lazy(() => import("./markdown.tsx").catch(() => ({ default: PlainParagraph })));
const MARKUP = /[*#|~[\\]|^\s*(?:[->+]|\d+[.)]|```)|\n\n/m;

/** Markdown. Most replies use none, and then the parser is neither fetched nor run. */
export function Prose(props: ProseProps): ReactNode {
  if (!MARKUP.test(props.text)) return <PlainParagraph {...props} />;
  return (
    <Suspense fallback={<PlainParagraph {...props} />}>
      <Markdown {...props} />
    </Suspense>
  );
}
