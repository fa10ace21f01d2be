/** A reason not to start that the user can mend. The message names the cause and the remedy. */
export class LaunchError extends Error {}
