export const LOGS =
  /^(print|traceback\.print_exc|warnings\.warn|sys\.stderr\.write|(\w+\.)?_?(console|log|logger|logging)\.\w+)$/i;

/** The handlers that discard their error, and the code's other statements without their layout. */
export interface ErrorHandling {
  discarding: number;
  statements: string[];
}

export function squeezed(source: string): string {
  return source.replace(/[\s;]/g, "").replaceAll("'", '"');
}
