import type { Transform } from "sucrase";
import { usesPage } from "./syntax/page.ts";
import { writtenSource } from "../../core/source/show-test.ts";
import { worldParts } from "../../core/source/staging.ts";
import { loadingOf } from "../loading.ts";
import { type Code, type Language, RUNNER_FOLDER, filesIn, type Runner } from "../language.ts";
import { type Preparation, prepareModule } from "./prepare-module.ts";
import { prepareHarness, prepareTest } from "./prepare-test.ts";
import { scriptReader } from "./read.ts";
import { writeJavaScript } from "./write.ts";
import { idioms } from "./idioms.ts";
import { SCRIPT_EXPECT, scriptWorld } from "./syntax/world.ts";

const FILES = filesIn(
  RUNNER_FOLDER,
  import.meta.glob<string>("./runner/*.mjs", { query: "?raw", import: "default", eager: true }),
);

function runnerFor(code: Code, isTyped: boolean): Runner {
  const { mainFile, hasProgramTests, timeoutMs, fresh, harness, place } = code;
  const markedLines: Preparation["markedLines"] = code.coverage ? [] : null;
  const { runsDemos, testLines } = loadingOf(code);
  const modules = Object.entries(code.sources).map(([path, source]) => {
    const preparation = {
      path,
      isMain: path === mainFile,
      markedLines,
      hasProgramTests,
      runsDemos,
    };
    return [path, prepareModule(source, preparation)] as const;
  });
  const description = {
    mainFile,
    timeoutMs,
    fresh,
    testLines,
    guessesFiles: isTyped || !isForPlainNode(code),
    locale: place?.locale,
    harness: harness && prepareHarness(harness, isTyped ? ["typescript"] : []),
    needsPage: [harness ?? "", ...Object.values(code.sources)].some(usesPage),
    modules: Object.fromEntries(modules),
    markedLines: markedLines ?? [],
    // TypeScript is often compiled to CommonJS, where `export` and `require` go together.
    mixesModules: isTyped,
  };
  const node = ["node", "--no-warnings"];
  const reporter = `--test-reporter=./${RUNNER_FOLDER}/reporter.mjs`;
  return {
    files: {
      ...FILES,
      [`${RUNNER_FOLDER}/expect.mjs`]: SCRIPT_EXPECT,
      [`${RUNNER_FOLDER}/world.mjs`]: `${scriptWorld(worldParts(code.realTime))}export { world };`,
      [`${RUNNER_FOLDER}/code.json`]: JSON.stringify(description),
    },
    serve: [...node, reporter, `${RUNNER_FOLDER}/serve.mjs`],
    program: [...node, "--import", `./${RUNNER_FOLDER}/program.mjs`, `./${mainFile}`],
    env: { TZ: place?.zone ?? "UTC" },
  };
}

/** Node wants a file's full name in an import. Bundlers and other test frameworks do not. */
function isForPlainNode({ bodies, sources }: Code): boolean {
  const written = bodies.flatMap((body) => (body.isUsers && writtenSource(body)) || []);
  const isBundled = Object.keys(sources).some((path) => !/\.[cm]?js$/.test(path));
  return written.length > 0 && !isBundled && !written.some((source) => source.includes("expect("));
}

export function scriptLanguage(name: "javascript" | "typescript"): Language {
  const transforms: Transform[] = name === "typescript" ? ["typescript"] : [];
  return {
    toolchain: "Node.js 24",
    sourcePath: /\.[cm]?[jt]sx?$/,
    fault: 'if (Date.now()) throw new Error("planted".concat("fault"));',
    idioms,
    runner: (code) => runnerFor(code, name === "typescript"),
    prepareTest: (body) => prepareTest(body, transforms),
    write: writeJavaScript,
    ...scriptReader(name),
  };
}

export default scriptLanguage("javascript");
