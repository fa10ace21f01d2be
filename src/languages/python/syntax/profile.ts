import { defineProfile } from "../../profile.ts";
import { assertion } from "./assertion.ts";

export const python = defineProfile({
  name: "python",
  extensions: ["py", "pyi"],
  aliases: ["py", "py3", "pycon", "ipython"],
  comment: "#",
  interpreter: "python",
  typesFile: /\.pyi$/,
  tag: /^(py|python)\d?$/,
  mentions: { plain: "python3?", extension: "py" },
  signs:
    /^[ \t]{0,40}(?:(?:async )?def .{1,200}[:(,]|from [\w.]+ import |class \w+(?:\(.{0,80}\))?:|import [\w.]+$|File ".{1,200}\.py")/m,
  weakSigns: /^assert |\b(?:print|input)\(/m,
  grammar: () => "python",
  testFramework: "pytest",
  assertion,
});
