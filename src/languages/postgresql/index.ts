import { npmDownload } from "../javascript/project/npm.ts";
import type { Language } from "../language.ts";
import { sqlLanguage } from "../sql/index.ts";

const PGLITE = "@electric-sql/pglite@0.6.4";

export default {
  ...sqlLanguage("postgresql"),
  ownMemoryMb: 1024,
  toolkit: {
    name: "PGlite",
    download: npmDownload(".jury/pglite", PGLITE),
    // Making the database takes seconds, so the layer holds an empty one.
    build: [
      "sh",
      "-ec",
      `cd .jury/pglite
      node -e 'import("@electric-sql/pglite").then(({ PGlite }) => PGlite.create("data")).then((made) => made.close())'`,
    ],
  },
} satisfies Language;
