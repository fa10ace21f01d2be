export { default } from "shiki/langs/sql.mjs";
