import sql, { sqlPhrases } from "../../sql/syntax/index.ts";
import { defineSyntax } from "../../syntax.ts";
import { postgresql } from "./profile.ts";

export default defineSyntax(postgresql, {
  pieces: sql.pieces,
  testFunction: undefined,
  tables: sql.tables,
  failures: { diagnostic: /^ERROR: / },
  phrases: sqlPhrases(postgresql.title),
});
