import { toolchain as go } from "./go/toolchain.ts";
import { toolchain as java } from "./java/toolchain.ts";
import { toolchain as node } from "./javascript/toolchain.ts";
import { toolchain as python } from "./python/toolchain.ts";
import { toolchain as rust } from "./rust/toolchain.ts";
import type { Toolchain } from "./toolchain.ts";

/**
 * Those that are often installed outside /usr, which every sandbox sees anyway. The sandbox's image
 * loads this with no package installed, so a toolchain imports none.
 */
export const TOOLCHAINS: Toolchain[] = [python, node, go, rust, java];
