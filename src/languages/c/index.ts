import { headersFor } from "./dialect.ts";
import { languageOf } from "./language.ts";

export default languageOf({
  name: "c",
  compiler: "gcc",
  unit: "jury_unit.c",
  sourcePath: /\.[ch]$/,
  auto: "__auto_type",
  start: (call) => `__attribute__((constructor)) static void jury_begin(void) { ${call}; }`,
  libraryFor: headersFor,
});
