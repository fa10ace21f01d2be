const REACT =
  /\buse(?:State|Effect|Reducer|Ref|Memo|Callback|Context)[(<]|\bReact\.\w+\(|(?:from |require\()["']react["']/;
const ELEMENT = /(?:\breturn|=>)\s{1,20}(?:\(\s{0,80})?<(?:[A-Za-z][\w.]*[\s/>]|>)/;
/** By their members, since `window` and `document` are ordinary names for variables too. */
const DOM =
  /(?<![\w$.])(?:document\.(?:querySelector|getElement|create[A-Z]|addEventListener|cookie|body\.(?:append|class|inner|style))|window\.(?:\w+EventListener|location|inner[A-Z]|scroll|set[A-Z]|\w+Storage)|(?:local|session)Storage\.)/;

export function asksForReact(prose: string): boolean {
  return /\bReact (?:\w+ )?(?:hook|component)\b/i.test(prose);
}

export function usesReact(source: string): boolean {
  return REACT.test(source) || (ELEMENT.test(source) && /<\/|\/>/.test(source));
}

/** Whether JavaScript or TypeScript source needs a DOM to run. */
export function usesPage(source: string): boolean {
  return DOM.test(source) || usesReact(source);
}
