import type { SyntaxNode } from "@lezer/common";
import type { Coverage } from "../../core/record/evidence.ts";
import type { Change, Files } from "../../core/record/files.ts";
import {
  type ChangedCode,
  changedCode,
  heartOf,
  isReached,
} from "../../core/source/changed-code.ts";
import { lineFinder, type Replacement, replaceRanges } from "../../core/source/lines.ts";
import { descendants } from "../../core/source/syntax-tree.ts";
import type { Prober } from "../../languages/prober.ts";
import { Parsed } from "./nodes.ts";

const MOST_MARKS = 300;

/** A statement in a changed function, with the lines that have run when it does. */
interface Mark {
  path: string;
  lines: number[];
  isChanged: boolean;
}

/** A version of the code in which each statement of the changed functions notes that it runs. */
export class Marked {
  readonly files: Files = {};
  readonly changed: ChangedCode[];
  readonly #marks: Mark[] = [];

  constructor(prober: Prober, before: Files, change: Change) {
    this.changed = heartOf(changedCode(before, change));
    for (const [path, own] of Map.groupBy(this.changed, (code) => code.path)) {
      if (!prober.sourcePath.test(path)) continue;
      const file = { path, source: change.files[path] ?? "" };
      const edits = this.#markFile(prober, new Parsed(prober.grammar, file.source), path, own);
      if (edits.length === 0) continue;
      Object.assign(this.files, prober.marking?.(file), {
        [path]: replaceRanges(file.source, edits),
      });
    }
  }

  /** 2 for a run that came to a changed statement, and 1 for one that came to a changed function. */
  nearness(marks: number[]): number {
    return marks.some((id) => this.#marks[id]?.isChanged) ? 2 : Math.sign(marks.length);
  }

  changedAmong(marks: number[]): number[] {
    return marks.filter((id) => this.#marks[id]?.isChanged);
  }

  coverage(marks: Iterable<number>): Coverage[] {
    const hit = [...marks].flatMap((id) => this.#marks[id] ?? []);
    return [...Map.groupBy(hit, ({ path }) => path)].map(([path, own]) => ({
      path,
      covered: [...new Set(own.flatMap(({ lines }) => lines))].sort((a, b) => a - b),
      uncovered: [],
    }));
  }

  #markFile(prober: Prober, file: Parsed, path: string, changed: ChangedCode[]): Replacement[] {
    const lineAt = lineFinder(file.source);
    const steps = changed.flatMap(({ shownBy }) => shownBy);
    const functions = functionsIn(file, file.root);
    const holding = functions.filter(({ from, to }) =>
      steps.some(
        ({ runs: [first, last], isCalled }) =>
          isCalled && lineAt(from) <= last && first <= lineAt(to),
      ),
    );
    // What changes at a file's top level may show in any of its functions.
    const blocks = (holding.length > 0 ? holding : functions)
      .flatMap(descendants)
      .filter((node) => file.is(node, "block") && !isClassBody(node));
    return blocks.flatMap((block) =>
      file.statementsOf(block).flatMap((statement): Replacement[] => {
        const id = this.#marks.length;
        const isLabel = /^(CaseLabel|DefaultLabel)$/.test(statement.name);
        const text =
          isLabel || id === MOST_MARKS
            ? undefined
            : prober.mark(id, statement, { path, source: file.source });
        if (!text) return [];
        const end = file.find(statement, "block")[0]?.from ?? statement.to - 1;
        const [first, last] = [lineAt(statement.from), lineAt(end)];
        const lines = [
          lineAt(block.from),
          ...Array.from({ length: last - first + 1 }, (_, at) => first + at),
        ];
        const isChanged = changed.some((code) =>
          isReached(code, [{ path, covered: lines, uncovered: [] }]),
        );
        this.#marks.push({ path, lines, isChanged });
        return [{ from: statement.from, to: statement.from, text }];
      }),
    );
  }
}

function isClassBody({ parent }: SyntaxNode): boolean {
  return parent?.name === "ClassDefinition";
}

/** The outermost functions, and a class's methods in place of the class. */
function functionsIn(file: Parsed, node: SyntaxNode): SyntaxNode[] {
  return file
    .find(node, "function")
    .flatMap((each) =>
      /^(Class|Decorated|Impl)/.test(each.name) ? functionsIn(file, each) : each,
    );
}
