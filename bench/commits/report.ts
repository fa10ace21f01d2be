import { causeOf, FALSE_CLAIMS, OTHER_RESULTS, type Result } from "./claims.ts";
import { FORMS, type Observation } from "./observe.ts";

export interface Row extends Observation {
  repository: string;
  commit: string;
  subject: string;
  result: Result;
}

const FALSE: Result[] = Object.values(FALSE_CLAIMS);

export const isFalse = ({ result }: Row): boolean => FALSE.includes(result);

function table(heading: string, groups: Iterable<[string, Row[]]>): string {
  const lines = [
    [heading, ...FORMS],
    ["---", ...FORMS.map(() => "---")],
    ...Array.from(groups, ([name, rows]) => [
      name,
      ...FORMS.map((form) => rows.filter((row) => row.form === form).length),
    ]),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Markdown. */
export function reportOn(rows: Row[], version: string): string {
  const having = (result: Result): Row[] => rows.filter((row) => row.result === result);
  const distinct = (key: "commit" | "repository"): number =>
    new Set(rows.map((row) => row[key])).size;
  const [wrong, unclaimed] = [rows.filter(isFalse), having(OTHER_RESULTS.none)];
  const results = [...FALSE, ...Object.values(OTHER_RESULTS)];
  const seconds = Math.round(rows.reduce((sum, { review }) => sum + review.seconds, 0));
  const unchecked = rows.filter(({ reach }) => reach === "no statement changed").length;
  return [
    `Code Jury ${version}: ${rows.length} reviews of ${distinct("commit")} commits from ${distinct("repository")} repositories, in ${seconds} s.`,
    `False claims: ${wrong.length}. No claim: ${unclaimed.length}. Successes with no changed statement to check for reach: ${unchecked}.`,
    table(
      "Result",
      results.map((result) => [result, having(result)]),
    ),
    unclaimed.length > 0 && table("Why there was no claim", Map.groupBy(unclaimed, causeOf)),
    ...wrong.map(
      ({ repository, commit, form, result, review }) =>
        `${repository} ${commit.slice(0, 7)}, ${form}. ${result}:\n${review.verdict?.explanation.replaceAll(/^/gm, "> ")}`,
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}
