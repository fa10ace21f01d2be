const TEST_FOLDER = /(^|\/)(tests?|specs?|testdata|__(tests|snapshots|mocks|fixtures)__)\//;
const TEST_NAME =
  /(^|\/)(tests?\.(py|[cm]?[jt]s)|test[-_][^/]*\.(py|[cm]?[jt]sx?)|[^/]*[-_.](test|spec)\.(py|go|[cm]?[jt]sx?))$/;
/** Tests whose runners give no report by file, and the results that tests are compared with. */
const OTHER_TEST_NAME =
  /(^|\/)(tests?\.rs|(test[-_][^/]*|[^/]*[-_](tests?|spec))\.(rs|sh|rb|c|cc|cpp|exs|lua))$|\.(bats|snap|snapshot|golden)$/;
const TEST_CONFIGURATION =
  /(^|\/)(conftest\.py|(site|user)customize\.py|\.?pytest\.(ini|toml)|tox\.ini|\.mocharc\.\w+|mocha\.opts|(jest|vitest?)\.(config|setup|workspace)\.\w+|setupTests\.\w+)$/;

/** Tests, with their data and the configuration that serves only them. */
export function isTestFile(path: string): boolean {
  return (
    [TEST_FOLDER, TEST_NAME, OTHER_TEST_NAME].some((form) => form.test(path)) ||
    isTestConfiguration(path)
  );
}

/** A file that a test runner would take for tests, by its name. */
export function isTestModule(path: string): boolean {
  return TEST_NAME.test(path);
}

function isTestConfiguration(path: string): boolean {
  return TEST_CONFIGURATION.test(path);
}
