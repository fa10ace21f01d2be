export { default } from "shiki/langs/go.mjs";
