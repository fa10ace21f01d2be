/** Stops the reading of a reply. The message is for the model that wrote it, and for the record. */
export class Unreadable extends Error {}

/** The reply is whole, and has no code. It may still move or delete files. */
export class NoCode extends Unreadable {}
