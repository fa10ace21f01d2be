export { default } from "shiki/langs/rust.mjs";
