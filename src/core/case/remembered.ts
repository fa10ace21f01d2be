import type { CaseState } from "./state.ts";

/** Keeps a view of a case until its next event. A view may also depend on one proposal or test. */
export function remembered<Subject extends [] | [object], View>(
  compute: (state: CaseState, ...subject: Subject) => View,
): (state: CaseState, ...subject: Subject) => View {
  const known = new WeakMap<CaseState, { seq: number; views: Map<object | undefined, View> }>();
  return (state, ...subject) => {
    let entry = known.get(state);
    if (entry?.seq !== state.lastSeq) {
      entry = { seq: state.lastSeq, views: new Map() };
      known.set(state, entry);
    }
    const [key] = subject;
    const view = entry.views.get(key) ?? compute(state, ...subject);
    entry.views.set(key, view);
    return view;
  };
}
