import type { Mapping } from "./value.ts";

/**
 * How the checks write small programs in a language: to call code that nothing is known to call, to
 * grow its inputs, and to make a failure happen again. Without them, only known inputs are run.
 */
export interface Idioms {
  /** What ends a statement. */
  end: string;
  bind(name: string, value: string): string;
  /** What to call for an instance of a class. */
  maker(className: string): string;
  lambda(parameters: string, body: string): string;
  /** A function that returns its first argument. */
  identity: string;
  /** Optional arguments are passed by name. */
  hasKeywords: boolean;
  /** A record is a dictionary, whose fields cannot be read with a dot. */
  hasDictRecords: boolean;
  /** A caller can tell 2 from 2.0. */
  tellsFloats: boolean;
  /** A caller can see the order of this mapping's keys. */
  isOrdered(mapping: Mapping): boolean;
  /** Scripts that each load one of these modules as if it were the first. */
  firstImports(paths: string[]): string[];
  /** The paths, without their endings, that an import may mean. `bound` holds the names that the file imports. */
  importedPaths(importer: string, module: string, bound: string[]): string[];

  /** Defines `__probe`, which measures a call at each size. */
  probe: string;
  /** These build a value of size `n`, which is cheaper than parsing one. `i` counts the items. */
  list(item: string): string;
  text(piece: string): string;
  letter(number: string): string;
  word(number: string): string;
  collect(type: string, list: string): string;
}
