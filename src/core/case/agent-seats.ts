/** A coding agent works in a copy of the code with tools of its own, where a model only answers. */
export function isAgent(model: string): boolean {
  return model.startsWith("agent:");
}
