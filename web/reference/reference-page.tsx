import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { PlainText } from "../code/prose.tsx";
import { useAnswer } from "../server/use-answer.ts";
import { Page, Section } from "../shell/page.tsx";
import { buttonClass } from "../ui/button.tsx";
import { Fold } from "../ui/fold.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Fields, NamedSchemas, type Schema, typeOf } from "./schema.tsx";

interface Payload {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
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
        <PlainText text="Made from the schemas that check each request. Where the server asks for sign-in, send a key as `Authorization: Bearer`. A field marked `?` may be absent." />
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
                    <Details operation={operation} />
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

function Details({ operation }: { operation: Operation }): ReactNode {
  const { description = "", parameters = [], requestBody, responses } = operation;
  const query = parameters.filter((parameter) => parameter.in === "query");
  const schema = {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
  return (
    <div className="space-y-3 pb-2 sm:pl-4">
      <PlainText text={description} />
      {query.length > 0 && <Part title="Query" content={{ "": { schema } }} />}
      {requestBody && <Part title="Body" content={requestBody.content} />}
      {Object.entries(responses).map(([status, response]) => (
        <Part
          key={status}
          title={status === "default" ? "Otherwise" : `Answer ${status}`}
          {...response}
        />
      ))}
    </div>
  );
}

function Part({ title, description = "", content = {} }: Payload & { title: string }): ReactNode {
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
    </div>
  );
}
