/** One word, so that it can stand in a string, an address, YAML or a command without quoting. */
export function placeholderOf(number: number): string {
  return `SECRET_${number}_HIDDEN`;
}

/** For a piece or an encoding of a secret. It never maps back. */
export function partOf(placeholder: string): string {
  return placeholder.replace("HIDDEN", "PART");
}

export const PLACEHOLDER = /SECRET_\d+_HIDDEN/g;

/** A placeholder, or what a model may make of one. */
export const LIKE_PLACEHOLDER =
  /secret[_ -]?\d+[_ -]?(?:hidden|part)|SECRET_\w{0,3}HIDDEN|\bSECRET_\d+\b(?=["'@])/gi;
