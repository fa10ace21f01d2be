import type { LeftOut, Project } from "../record/files.ts";
import { isSecretPath } from "../secrets/secret-files.ts";

export const LEFT_OUT_AS: Record<LeftOut["reason"], string> = {
  secret: "a file of secrets",
  ignored: "ignored",
  link: "a link",
  submodule: "in a submodule",
  large: "too large",
  absent: "not given in full by the diff",
};

/** The paths of a project that are there for its user, and that no change can carry. */
export function fixedPaths(project: Project | undefined): LeftOut[] {
  const links = Object.keys(project?.links ?? {}).map((path) => ({
    path,
    reason: "link" as const,
  }));
  const leftOut = project?.leftOut.filter(({ reason }) => reason !== "ignored") ?? [];
  return [
    ...links,
    ...leftOut.filter(({ path, reason }) => reason !== "secret" || isSecretPath(path)),
  ];
}

/** Why a change to this path cannot be carried, if it is one of these or lies under one. */
export function leftOutAt(fixed: LeftOut[], path: string): LeftOut | undefined {
  const found = fixed.find((each) => `${path}/`.startsWith(`${each.path}/`));
  return found && { path, reason: found.reason };
}
