export { default } from "shiki/langs/typescript.mjs";
