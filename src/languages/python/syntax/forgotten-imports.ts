import { isDefinition } from "../../../core/source/statement.ts";
import { hasError } from "../../../core/source/syntax-tree.ts";
import { unboundNames } from "../../../core/source/unbound-names.ts";
import { outlinePython } from "./outline.ts";
import { isGlobal } from "./standard-library.ts";
import { parsePython } from "./tree.ts";

/** Python modules, each with the names that can hardly mean anything but its own. */
const PROVIDERS = Object.entries({
  bisect: "bisect_left bisect_right",
  collections: "Counter OrderedDict defaultdict deque namedtuple",
  functools: "cmp_to_key lru_cache reduce",
  hashlib: "",
  heapq: "heapify heappop heappush",
  itertools: "accumulate combinations groupby permutations zip_longest",
  json: "",
  math: "ceil floor gcd isqrt sqrt",
  operator: "itemgetter",
  random: "",
  re: "",
  statistics: "",
  string: "ascii_lowercase ascii_uppercase",
  sys: "",
  typing: "Any Callable Dict List Optional Set Tuple Union",
});

/** A reply that was begun for the model, inside its function, had no chance to import at the top. */
export function withForgottenImports(source: string): string {
  if (hasError(parsePython(source))) return source;
  const statements = outlinePython(source);
  const missing = unboundNames(source, statements, isGlobal);
  const imports = PROVIDERS.flatMap(([module, own]) => {
    const names = own.split(" ").filter((name) => missing.includes(name));
    const isUsed = missing.includes(module) && source.includes(`${module}.`);
    return [
      ...(isUsed ? [`import ${module}`] : []),
      ...(names.length > 0 ? [`from ${module} import ${names.join(", ")}`] : []),
    ];
  });
  if (imports.length === 0) return source;
  const first = statements.find((each) => each.kind === "import" || isDefinition(each));
  const lines = source.split("\n");
  const added =
    first?.kind === "import"
      ? lines.toSpliced(first.endLine, 0, ...imports)
      : lines.toSpliced((first?.startLine ?? 1) - 1, 0, ...imports, "", "");
  return added.join("\n");
}
