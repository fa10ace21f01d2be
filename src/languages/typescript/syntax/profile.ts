import { javascript } from "../../javascript/syntax/profile.ts";
import type { Profile } from "../../profile.ts";

const EXTENSIONS = ["ts", "mts", "cts", "tsx"];

export const typescript: Profile = {
  ...javascript,
  name: "typescript",
  title: "TypeScript",
  extensions: EXTENSIONS,
  aliases: EXTENSIONS,
  defaultFile: "solution.ts",
  supersetOf: javascript.name,
  interpreter: undefined,
  typesFile: /\.d\.ts$/,
  mentions: { plain: "typescript|ts", extension: "ts" },
  signs:
    /(?:[(,] ?\w{1,40}\??|\)|\b(?:const|let|private|readonly) \w{1,40}): (?:string|number|boolean|void|any|unknown|T\b|(?:Promise|Array|Record|Map)<)|^(?:export )?(?:interface \w+|type \w+ =)|\.ts:\d+/m,
  isSuggestedBy: (prose) => /\(\w{1,40}\??: (?:string|number|boolean)\b/.test(prose),
};
