import type { Modules } from "../../analysis.ts";
import type { Profile } from "../../profile.ts";
import { asksForReact, usesPage, usesReact } from "./page.ts";
import { NODE_MODULES } from "./standard-library.ts";
import { moduleOf, nodesIn, parseScriptLoosely } from "./tree.ts";

/** What a component is tested with. */
const REACT_PACKAGES = [
  "jsdom",
  "react",
  "react-dom",
  "@testing-library/dom",
  "@testing-library/react",
];

export function modulesOf({ name: language, defaultFile }: Profile): Modules {
  const react = language === "typescript" ? [...REACT_PACKAGES, "@types/react"] : REACT_PACKAGES;
  return {
    importedBy(source) {
      const { tree } = parseScriptLoosely(language, source);
      return tree ? nodesIn(tree.program).flatMap((node) => moduleOf(node) ?? []) : [];
    },
    isStandard: (module) => module.startsWith("node:") || NODE_MODULES.has(module),
    stemOf: (module) => module.replace(/^.*\/|\.\w+$/g, ""),
    localFile: (module) => /^\.\/([\w-]+(?:\.[cm]?[jt]s)?)$/.exec(module)?.[1],
    packageOf: (module) => /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/|$)/.exec(module)?.[1],
    impliedBy(source) {
      if (usesReact(source)) return react;
      return usesPage(source) ? ["jsdom"] : [];
    },
    askedFor: (prose) => (asksForReact(prose) ? react : []),
    // Compilers read JSX only in a file that is named for it.
    defaultFileFor: (prose, code) =>
      asksForReact(prose) || code.some(usesReact) ? `${defaultFile}x` : undefined,
  };
}
