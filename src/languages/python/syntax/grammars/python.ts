export { default } from "shiki/langs/python.mjs";
