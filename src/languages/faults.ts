import { RUNNERS } from "./runners.ts";

/** For languages that run only through a project's test command. */
const WITHOUT_RUNNER: Record<string, string | undefined> = {
  svelte: RUNNERS.get("javascript")?.fault,
  vue: RUNNERS.get("javascript")?.fault,
  kotlin: 'if (true) throw Error("planted" + "fault")',
  scala: 'if (true) throw new Error("planted" + "fault")',
  "c#": 'if (System.Environment.ProcessorCount > 0) throw new System.Exception("planted" + "fault");',
  swift: 'if true { fatalError("planted" + "fault") }',
  dart: 'if (true) throw Exception("planted" + "fault");',
  php: 'throw new \\Error("planted" . "fault");',
  perl: 'die "planted" . "fault";',
  ruby: 'raise "planted" + "fault"',
  elixir: 'raise "planted" <> "fault"',
  lua: 'error("planted" .. "fault")',
  r: 'stop("planted", "fault")',
};

/** A statement that fails, as `Language.fault` describes it. */
export function faultIn(language: string): string | undefined {
  return RUNNERS.get(language)?.fault ?? WITHOUT_RUNNER[language];
}
