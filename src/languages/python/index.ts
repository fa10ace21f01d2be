import { worldParts } from "../../core/source/staging.ts";
import { loadingOf } from "../loading.ts";
import { type Code, type Language, RUNNER_FOLDER, filesIn, type Runner } from "../language.ts";
import { pythonReader } from "./read.ts";
import { withDoctestsOf } from "./syntax/doctests.ts";
import { writePython } from "./write.ts";
import { idioms } from "./idioms.ts";
import { pythonWorld } from "./syntax/world.ts";

const FILES = filesIn(
  RUNNER_FOLDER,
  import.meta.glob<string>("./runner/*.py", { query: "?raw", import: "default", eager: true }),
);
const INSTALL_PYTEST =
  "-m pip install --quiet --only-binary :all: --retries 1 --target .jury/pytest pytest";

function runner(code: Code): Runner {
  const { mainFile, sources, coverage, fresh, shares, harness, place } = code;
  const paths = Object.keys(sources);
  const seedsItself = /^(?:\w+\.)*seed\(/m.test(sources[mainFile] ?? "");
  const loading = { ...loadingOf(code), seedsItself };
  const description = { mainFile, paths, coverage, fresh, shares, harness, ...loading, ...place };
  const command = ["python3", "-BS", `${RUNNER_FOLDER}/jury_main.py`];
  return {
    files: {
      ...FILES,
      [`${RUNNER_FOLDER}/jury_world.py`]: pythonWorld(worldParts(code.realTime)),
      [`${RUNNER_FOLDER}/code.json`]: JSON.stringify(description),
    },
    serve: [...command, "serve"],
    program: [...command, "program"],
    env: {
      TZ: place?.zone ?? "UTC",
      PYTHONUTF8: "1",
      // With one seed, proposals that walk a set of strings in the same way agree.
      PYTHONHASHSEED: fresh ? "random" : "0",
      // A fork takes no threads with it.
      OPENBLAS_NUM_THREADS: "1",
    },
  };
}

export default {
  toolchain: "Python 3.9 or newer",
  withTestsOf: withDoctestsOf,
  sourcePath: /\.py$/,
  testRunner: { name: "pytest", download: ["python3", ...INSTALL_PYTEST.split(" ")] },
  fault: 'raise RuntimeError("planted" + "fault")',
  idioms,
  runner,
  prepareTest: (body) => body,
  write: writePython,
  ...pythonReader,
} satisfies Language;
