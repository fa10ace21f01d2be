const REACT =
  /\buse(?:State|Effect|Reducer|Ref|Memo|Callback|Context)\b[(<]|\bReact\.|["']react["']|(?:return|=>|\()\s*<(?:[A-Za-z][\w.]*[\s/>]|>)[^]*(?:<\/|\/>)/;
const DOM =
  /(?<![\w$.])(?:document\.(?:query|get|create|add|body|cookie|title)|window\.\w|(?:local|session)Storage\.)/;

export function usesReact(source: string): boolean {
  return REACT.test(source);
}

/** Whether JavaScript or TypeScript source needs a DOM to run. */
export function usesPage(source: string): boolean {
  return DOM.test(source) || usesReact(source);
}
