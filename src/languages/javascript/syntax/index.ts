import type { Syntax } from "../../syntax.ts";
import { javascript } from "./profile.ts";
import { scriptSyntax } from "./script-syntax.ts";

const NODE_FRAME =
  /^(?:at|❯) (?:async |new )?(?:(?<name>[^\s(]+)(?: \[as \w+\])? \(?)?(?<path>[^()]+?):(?<line>\d+):\d+\)?(?: \{)?$/;
/** Firefox and Safari. */
const BROWSER_FRAME = /^(?<name>[\w$.]+)?@(?<path>\S+):(?<line>\d+):\d+$/;

export default {
  ...scriptSyntax(javascript),
  failures: {
    evidence: /^\s*(?:FAIL +\S+\.[jt]s|● \S|[\w$.]*@\S+:\d+:\d+$)/,
    framing: /^\s*(?:Node\.js v\d|❯ )|^Tests?(?: Suites)?: /,
    frames: [NODE_FRAME, BROWSER_FRAME],
    // Node gives the place of a syntax error only there.
    header: /^(?<path>\S.*\.[cm]?[jt]sx?):(?<line>\d+)$/,
    library: /^(?:node:|internal\/)|\/node_modules\//i,
  },
} satisfies Syntax;
