import type { Files } from "../../core/record/files.ts";
import type { ChangedCode } from "../../core/source/changed-code.ts";
import { indentOf } from "../../core/source/lines.ts";
import { sourceLanguage } from "../../languages/index.ts";

/** What a planted fault says. Its source spells it in two parts, so that a linter's quotation is not it. */
export const FAULT_TEXT = "plantedfault";

const SCRIPT = 'if (Date.now()) throw new Error("planted".concat("fault"));';
const C = 'if (1) { __builtin_printf("planted" "fault\\n"); __builtin_exit(97); }';

/** A statement that fails. Its condition keeps a compiler from calling the code after it unreachable. */
const FAULTS: Record<string, string> = {
  python: 'raise RuntimeError("planted" + "fault")',
  javascript: SCRIPT,
  typescript: SCRIPT,
  svelte: SCRIPT,
  vue: SCRIPT,
  go: 'if true { panic("planted" + "fault") }',
  rust: 'if true { panic!("planted{}", "fault"); }',
  java: 'if (true) throw new Error("planted" + "fault");',
  kotlin: 'if (true) throw Error("planted" + "fault")',
  scala: 'if (true) throw new Error("planted" + "fault")',
  csharp:
    'if (System.Environment.ProcessorCount > 0) throw new System.Exception("planted" + "fault");',
  swift: 'if true { fatalError("planted" + "fault") }',
  dart: 'if (true) throw Exception("planted" + "fault");',
  php: 'throw new \\Error("planted" . "fault");',
  perl: 'die "planted" . "fault";',
  ruby: 'raise "planted" + "fault"',
  elixir: 'raise "planted" <> "fault"',
  lua: 'error("planted" .. "fault")',
  r: 'stop("planted", "fault")',
  bash: 'echo "planted""fault" >&2; exit 97',
  c: C,
  cpp: C,
};

/** The changed files, made to fail wherever this code is reached. Empty where no fault can be planted. */
export function withFaults(files: Files, changed: ChangedCode[]): Files {
  const faulty: Files = {};
  for (const [path, own] of Map.groupBy(changed, (code) => code.path)) {
    const fault = FAULTS[sourceLanguage(path, files[path]) ?? ""];
    const places = new Set(
      own.flatMap(({ shownBy }) => shownBy.flatMap(({ insertAt }) => insertAt ?? [])),
    );
    if (!fault || places.size === 0) continue;
    faulty[path] = (files[path] ?? "")
      .split("\n")
      .flatMap((line, index) => (places.has(index + 1) ? [indentOf(line) + fault, line] : line))
      .join("\n");
  }
  return faulty;
}
