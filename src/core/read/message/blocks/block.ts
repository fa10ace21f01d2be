/** A part of a message: `prose` is one paragraph, and a `label` is a heading such as "Answer 2". */
export interface Block {
  kind: "prose" | "code" | "report" | "patch" | "label";
  /** The content, without a fence or a margin. */
  text: string;
  /** As it goes back into the task. */
  raw: string;
  /** The word after an opening fence. */
  tag?: string;
  /** The file that the user says it is. */
  path?: string;
}
