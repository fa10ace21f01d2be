/** What only git's own form of a patch can say. */
const NEEDS_GIT_FORM =
  /^(?:old mode|rename from|GIT binary patch|new file mode 100755|(?:new|deleted) file mode \d+\n(?!--- ))/m;

/**
 * Git reads the paths of its own form from the repository's root, and in a folder below that it skips
 * them. It reads those of a plain diff from wherever it is run.
 */
export function relativeToFolder(patch: string): string {
  if (NEEDS_GIT_FORM.test(patch)) return patch;
  return patch.replaceAll(/(?<=^|\n)diff --git .*\n(?:(?:new|deleted) file mode .*\n)?/g, "");
}
