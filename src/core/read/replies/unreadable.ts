/** Stops the reading of a reply. The message is for the model that wrote it, and for the record. */
export class Unreadable extends Error {}
