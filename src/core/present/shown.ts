/** What a link or an export shows, in the words of the share dialog, the export menu and the command. */
const SHOWN = {
  firstCase:
    "the request, its code, the tests, the debate and the verdict, and nothing of any other case",
  abridged:
    "this follow-up's request and your remarks, its outcome, and the whole files that it ended with, including any code that they keep from the earlier case. The debate, the tests and any answer in words are left out, since they can repeat the earlier case",
  withEarlier:
    "this follow-up whole, with what it took over: your earlier requests in this thread, their code and tests, the earlier case's id, and any answer about that case's verdict",
};

export function whatIsShown(isFollowUp: boolean, withEarlier: boolean): string {
  if (!isFollowUp) return SHOWN.firstCase;
  return withEarlier ? SHOWN.withEarlier : SHOWN.abridged;
}

/** For the reader of an abridged copy. */
export const ABRIDGED =
  "This is a follow-up to a case that is not shown. The debate and the tests draw on that case, so they are left out too.";
