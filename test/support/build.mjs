export { ensureBuild as setup } from "../../scripts/build.mjs";
