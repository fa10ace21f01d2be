export { default } from "shiki/langs/shellscript.mjs";
