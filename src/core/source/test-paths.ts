import { LANGUAGES } from "../../languages/index.ts";

const TEST_FOLDER = /(^|\/)(tests?|specs?|testdata|__(tests|snapshots|mocks|fixtures)__)\//;
/** Tests whose runners give no report by file, and the results that tests are compared with. */
const OTHER_TEST_NAME =
  /(^|\/)(tests?\.rs|(test[-_][^/]*|[^/]*[-_](tests?|spec))\.(rs|sh|rb|c|cc|cpp|exs|lua))$|\.(bats|snap|snapshot|golden)$/;

/** Tests, with their data and the configuration that serves only them. */
export function isTestFile(path: string): boolean {
  return (
    TEST_FOLDER.test(path) ||
    isTestModule(path) ||
    OTHER_TEST_NAME.test(path) ||
    LANGUAGES.some(({ testConfiguration }) => testConfiguration?.test(baseName(path)))
  );
}

/** A file that a test runner would take for tests, by its name. */
export function isTestModule(path: string): boolean {
  return LANGUAGES.some(({ testName }) => testName?.test(baseName(path)));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A file's name without its folders and its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/\.\w+$/, "");
}
