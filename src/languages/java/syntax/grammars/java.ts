export { default } from "shiki/langs/java.mjs";
