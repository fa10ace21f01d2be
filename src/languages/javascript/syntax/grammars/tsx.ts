export { default } from "shiki/langs/tsx.mjs";
