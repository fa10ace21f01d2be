import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { JsonSchema as Schema } from "../../src/core/json-schema.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { PlainText } from "../code/prose.tsx";
import { useAnswer } from "../server/use-answer.ts";
import { Page, Section } from "../shell/page.tsx";
import { buttonClass } from "../ui/button.tsx";
import { Fold } from "../ui/fold.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Fields, NamedSchemas, typeOf } from "./schema.tsx";

interface Payload {
  description?: string;
  content?: Record<string, { schema?: Schema; example?: unknown }>;
}

interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: {
    name: string;
    in: string;
    description?: string;
    required?: boolean;
    schema: Schema;
  }[];
  requestBody?: Payload;
  responses: Record<string, Payload>;
}

interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
  components?: { schemas?: Record<string, Schema> };
}

const DOCUMENT = "/api/openapi.json";

export default function ReferencePage(): ReactNode {
  const { data, error } = useAnswer<OpenApi>(DOCUMENT);
  const routes = Object.entries(data?.paths ?? {}).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  // The largest groups are what the API is for.
  const groups = [...Map.groupBy(routes, ({ operation }) => operation.tags?.[0] ?? "Other")].sort(
    ([, first], [, second]) => second.length - first.length,
  );
  const tools = (
    <a download href={DOCUMENT} className={buttonClass("plain")}>
      <Download />
      OpenAPI document
    </a>
  );
  return (
    <Page title="API reference" tools={tools}>
      <p className="-mt-6 leading-relaxed text-muted">
        <PlainText text="Made from the schemas that check each request. Where the server asks for sign-in, send a key as `Authorization: Bearer`. A field marked `?` may be absent, and times are in milliseconds since 1970." />
      </p>
      <ErrorNotice error={error} />
      <NamedSchemas value={data?.components?.schemas ?? {}}>
        {groups.map(([tag, group]) => (
          <Section key={tag} title={tag}>
            <ul className="card divide-y">
              {group.map(({ path, method, operation }) => (
                <li key={method + path} className="px-3 py-2">
                  <Fold
                    label={
                      <span className="min-w-0">
                        <code className="block text-xs leading-5 wrap-anywhere text-ink">
                          <span className="font-semibold text-developer">
                            {method.toUpperCase()}
                          </span>{" "}
                          {path}
                        </code>
                        <PlainText text={operation.summary ?? ""} />
                      </span>
                    }
                  >
                    <Details path={path} method={method} operation={operation} />
                  </Fold>
                </li>
              ))}
            </ul>
          </Section>
        ))}
      </NamedSchemas>
    </Page>
  );
}

interface Route {
  path: string;
  method: string;
  operation: Operation;
}

function curlOf({ path, method, operation: { requestBody } }: Route): string {
  const { example } = requestBody?.content?.["application/json"] ?? {};
  const address =
    location.origin + path.replaceAll(/\{(\w+)\}/g, (_, name: string) => `$${name.toUpperCase()}`);
  const lines = [
    `curl -X ${method.toUpperCase()} "${address}"`,
    '-H "Authorization: Bearer $JURY_KEY"',
  ];
  if (example) lines.push(`-d '${JSON.stringify(example, null, 2)}'`);
  else if (requestBody) lines.push("--data-binary @FILE");
  return lines.join(" \\\n  ");
}

function Details(route: Route): ReactNode {
  const { operation } = route;
  const { description = "", parameters = [], requestBody, responses } = operation;
  const query = parameters.filter((parameter) => parameter.in === "query");
  const schema = {
    properties: Object.fromEntries(
      query.map(({ name, schema, description }) => [name, { ...schema, description }]),
    ),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
  return (
    <div className="space-y-3 pb-2 sm:pl-4">
      <PlainText text={description} />
      {!route.path.endsWith("/socket") && (
        <CodeBlock code={curlOf(route)} language={null} title="Example" />
      )}
      {query.length > 0 && <Part title="Query" content={{ "": { schema } }} />}
      {requestBody && <Part title="Body" content={requestBody.content} />}
      {Object.entries(responses).map(([status, response]) => (
        <Part
          key={status}
          title={status === "default" ? "Otherwise" : `Answer ${status}`}
          {...response}
          example={response.content?.["application/json"]?.example}
        />
      ))}
    </div>
  );
}

function Part({
  title,
  description = "",
  content = {},
  example,
}: Payload & { title: string; example?: unknown }): ReactNode {
  const [schema] = Object.values(content).flatMap((media) => media.schema ?? []);
  const types = [schema?.$ref && typeOf(schema), ...Object.keys(content)].filter(Boolean);
  return (
    <div className="space-y-1.5 text-[0.8125rem]">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <span className="eyebrow">{title}</span>
        <PlainText text={description} />
        <code className="text-xs text-muted">{types.join(" · ")}</code>
      </p>
      {schema && <Fields schema={schema} />}
      {example !== undefined && (
        <Fold label="An example">
          <CodeBlock code={JSON.stringify(example, null, 2)} language={null} />
        </Fold>
      )}
    </div>
  );
}
