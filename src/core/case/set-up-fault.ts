import { inlineCode } from "../present/text.ts";
import type { SuiteRun } from "../record/evidence.ts";

const ERROR_LINE =
  /\b\w*(Error|Exception)\b:|^error\b|^\[ERROR\] \S|command not found|: not found$|^panic: |^fatal\b/i;
/** The first that fits. */
const REMEDIES: [RegExp, string][] = [
  [
    /No module named|Cannot find (module|package)|PackageNotFound|unrecognized arguments|not found$/,
    "List what is missing among the project's test dependencies, or install it in the project's own .venv or node_modules, which runs on your computer then use.",
  ],
  [
    /name resolution|getaddrinfo|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|Connection refused|unreachable|UnknownHost|offline/i,
    "Tests have no network and no services here. Give a test command for those that need neither.",
  ],
  [
    /No such file|ENOENT/,
    "Runs have only the files that git tracks. Commit the file, check out its submodule, or make it in the test command.",
  ],
];

/** Why none of a suite's tests passes on the untouched code, if none does. */
export function setUpFault({
  results,
  output,
  notes = [],
}: SuiteRun): { cause?: string; remedy: string } | undefined {
  const failures = results.filter(({ status }) => status === "fail");
  if (failures.length === 0 || results.some(({ status }) => status === "pass")) return undefined;
  const lines = failures.flatMap(({ message }) => errorLineOf(message ?? output) ?? []);
  const groups = [...Map.groupBy(lines, (line) => line).values()];
  const [commonest] = groups.toSorted((one, other) => other.length - one.length)[0] ?? [];
  const remedy =
    REMEDIES.find(([sign]) => sign.test(commonest ?? ""))?.[1] ??
    "Check that the test command passes in a fresh clone with no network.";
  return { cause: commonest && inlineCode(commonest), remedy: [...notes, remedy].join(" ") };
}

/** A traceback ends with its cause, and a build tool begins with it. */
function errorLineOf(message: string): string | undefined {
  const lines = message
    .split("\n")
    .map((line) => line.replace(/^E {2,}/, "").trim())
    .filter((line) => line !== "" && line.length < 1000);
  const errors = lines.filter((line) => ERROR_LINE.test(line));
  const telling = errors.findLast((line) => REMEDIES.some(([sign]) => sign.test(line)));
  return (telling ?? errors[0] ?? lines.at(-1))?.slice(0, 300);
}
