import * as fc from "fast-check";
import { expect, test } from "vitest";
import { deliveredPatch } from "../../../../src/core/patch/delivered-patch.ts";
import { makePatch } from "../../../../src/core/patch/make-patch.ts";
import { patchForFile } from "../../../../src/core/patch/pasted.ts";
import { withoutMaskedContext } from "../../../../src/core/secrets/masked-patch.ts";
import { ProjectFolder } from "../../../support/project-folder.ts";

const OLD = "def area(self):\n    side = self.side\n    return side + side\n";
const NEW = OLD.replace("+", "*");
const intake = {
  isPasted: true,
  mainFile: "solution.py",
  fragment: { missing: [], indent: "    " },
};
const PASTED = deliveredPatch(
  { intake },
  { files: { "solution.py": OLD }, formats: {} },
  { files: { "solution.py": NEW } },
);

/** The method in its class, after one that ends as it does. */
function inClass(method, after) {
  const methods = [OLD.replace("area", "double"), method].join("\n").replaceAll(/^(?=.)/gm, "    ");
  return `# café\nclass Square:\n${methods}${after}`;
}

test.for([
  ["in the middle of a file", (method) => Buffer.from(inClass(method, "\nunit = Square()\n"))],
  ["with CRLF", (method) => Buffer.from(inClass(method, "\nx = 1\n").replaceAll("\n", "\r\n"))],
  ["with no final newline", (method) => Buffer.from(inClass(method, "").trimEnd())],
  ["in Latin-1", (method) => Buffer.from(inClass(method, ""), "latin1")],
])("a pasted method's patch is made for its file %s", ([, bytesWith]) => {
  using folder = new ProjectFolder({ "shapes.py": bytesWith(OLD) });
  folder.write({ "fix.patch": patchForFile([PASTED], "shapes.py", bytesWith(OLD)) });
  expect(folder.sh("git apply fix.patch; cat shapes.py")).toEqual(bytesWith(NEW));
});

test("a file that lacks the pasted code is named", () => {
  expect(() => patchForFile([PASTED], "other.py", Buffer.from("x = 1\n"))).toThrow(
    "not in other.py",
  );
});

test("a file that has the pasted code twice is not guessed at", () => {
  const twice = Buffer.from(inClass(OLD, "") + inClass(OLD, ""));
  expect(() => patchForFile([PASTED], "shapes.py", twice)).toThrow("more than once");
});

test("with its own name, pasted code's patch applies in the middle of a file", () => {
  using folder = new ProjectFolder({
    "solution.py": inClass(OLD, "\nx = 1\n"),
    "fix.patch": PASTED,
  });
  expect(folder.sh("git apply --unidiff-zero fix.patch; cat solution.py").toString()).toBe(
    inClass(NEW, "\nx = 1\n"),
  );
});

test.for([
  ["a package that is a repository", "shop", "", "shop/"],
  ["a package deep in a repository", ".", "", "shop/"],
  ["a project in a repository", ".", "shop/", ""],
])("the patch of %s applies in the folder that was dropped", ([, repository, root, prefix]) => {
  using folder = new ProjectFolder({ "lib/shop/a.py": OLD, "lib/shop/gone.py": "x\n" });
  const before = { files: { [`${prefix}a.py`]: OLD, [`${prefix}gone.py`]: "x\n" }, formats: {} };
  const files = { [`${prefix}a.py`]: NEW, [`${prefix}new.py`]: "x\n" };
  const project = { dropped: { folder: "shop/", root } };
  const change = { files, removed: [`${prefix}gone.py`] };
  folder.write({ "fix.patch": deliveredPatch({ intake: {}, project }, before, change) });
  const applied = folder.sh(
    `git init -q lib/${repository}; cd lib/shop; git apply ../../fix.patch; ls; cat a.py`,
  );
  expect(applied.toString()).toBe(`a.py\nnew.py\n${NEW}`);
});

test("a masked patch applies to the real file, or says what it needs", async () => {
  const line = fc.constantFrom("same", "same", "secret", "changed", "removed", "added");
  using folder = new ProjectFolder();
  const applies = (kinds) => {
    const textOf = (side, secret) =>
      kinds
        .map(
          (kind, at) =>
            ({
              same: `a${at}\n`,
              secret: `key${at} = "${secret}"\n`,
              changed: `${side}${at}\n`,
              removed: side === "old" ? `gone${at}\n` : "",
              added: side === "new" ? `added${at}\n` : "",
            })[kind],
        )
        .join("");
    const masked = (side) => ({ files: { "a.py": textOf(side, "SECRET_1_HIDDEN") }, formats: {} });
    const { patch, caution } = withoutMaskedContext(makePatch(masked("old"), masked("new")));
    fc.pre(patch !== "");
    folder.write({ "a.py": textOf("old", "real"), "fix.patch": patch });
    const applied = folder.sh(`git apply ${caution ? "--unidiff-zero" : ""} fix.patch; cat a.py`);
    expect(applied.toString()).toBe(textOf("new", "real"));
  };
  await fc.assert(fc.property(fc.array(line, { minLength: 3, maxLength: 14 }), applies), {
    seed: 3,
    numRuns: 80,
  });
});
