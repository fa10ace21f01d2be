/** A request that cannot be carried out. The message names the cause and the remedy. */
export class Refusal extends Error {
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** An error loses its class when it crosses a Durable Object's boundary, so refusals travel as values. */
export type Refusable<Value> =
  { value: Value } | { refused: { code: string; message: string; status: number } };

export async function refusable<Value>(
  work: () => Value | Promise<Value>,
): Promise<Refusable<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refused: { code: error.code, message: error.message, status: error.status } };
  }
}

export function granted<Value>(answer: Refusable<Value>): Value {
  if ("value" in answer) return answer.value;
  throw new Refusal(answer.refused.code, answer.refused.message, answer.refused.status);
}
