export { default } from "shiki/langs/c.mjs";
