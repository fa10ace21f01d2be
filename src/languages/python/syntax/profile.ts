import { defineProfile } from "../../profile.ts";
import { assertion } from "./assertion.ts";

export const python = defineProfile({
  name: "python",
  extensions: ["py", "pyi"],
  aliases: ["py", "py3", "pycon", "ipython"],
  comment: "#",
  interpreter: "python",
  typesFile: /\.pyi$/,
  testName: /^(tests?|test[-_].*|.*[-_.](test|spec))\.py$/,
  testConfiguration: /^(conftest\.py|(site|user)customize\.py|\.?pytest\.(ini|toml)|tox\.ini)$/,
  tag: /^(py|python)\d?$/,
  mentions: { plain: "python3?", extension: "py" },
  signs:
    /^[ \t]{0,40}(?:(?:async )?def .{1,200}[:(,]|from [\w.]+ import |class \w+(?:\(.{0,80}\))?:|import [\w.]+$|File ".{1,200}\.py")/m,
  weakSigns: /^assert |\b(?:print|input)\(/m,
  isSuggestedBy: (prose) =>
    /\b(?:True|False|None|ValueError|KeyError|IndexError)\b|>>> /.test(prose),
  grammar: () => "python",
  testFramework: "pytest",
  assertion,
});
