/** What sets C and C++ apart when they are run. */
export interface Dialect {
  name: string;
  compiler: string;
  /** The file that includes the code and its tests. Its ending tells the compiler the language. */
  unit: string;
  sourcePath: RegExp;
  /** Tried when the code does not compile under the compiler's usual standard. */
  newerStandard?: string;
  /** Added to the driver, which comes before the code. */
  driver?: string;
  /** Declares a variable of its value's type. */
  auto: string;
  /** Source for the end of the unit that makes this call before `main`. */
  start(call: string): string;
  /** Lines that declare the library's names which `source` uses and `code` does not provide. */
  libraryFor(source: string, code: string): string[];
}

const HEADERS: Record<string, RegExp> = {
  "assert.h": /^assert$/,
  "ctype.h": /^(?:is(?:al(?:pha|num)|x?digit|space|upper|lower|punct|print)|to(?:upper|lower))$/,
  "limits.h": /^U?(?:CHAR|SHRT|INT|L?LONG)_M(?:IN|AX)$/,
  "math.h": /^(?:(?:fabs|sqrt|pow|floor|ceil|round|fmod|fmin|fmax)f?|isnan|isinf|NAN|INFINITY)$/,
  "stdbool.h": /^(?:bool|true|false)$/,
  "stdint.h": /^(?:u?int\d+_t|U?INT\d+_M(?:IN|AX)|SIZE_MAX)$/,
  "stdio.h": /^(?:(?:f|sn?)?printf|[fs]?scanf|f?puts|fgets|[gp][eu]tchar|FILE|stderr|stdin)$/,
  "stdlib.h": /^(?:NULL|size_t|[mc]alloc|realloc|free|qsort|abs|atoi|exit|abort|EXIT_\w+)$/,
  "string.h": /^(?:str(?:len|n?cmp|n?cpy|n?cat|r?chr|str|dup|tok)|mem(?:cpy|cmp|set|move))$/,
};

export function wordsIn(code: string): Set<string> {
  return new Set(code.match(/\w+/g));
}

/** C's headers for the words in `source` that `code`, which may define its own, does not have. */
export function headersFor(source: string, code: string): string[] {
  const words = [...wordsIn(source).difference(wordsIn(code))];
  return Object.entries(HEADERS)
    .filter(([, names]) => words.some((word) => names.test(word)))
    .map(([header]) => `#include <${header}>`);
}
