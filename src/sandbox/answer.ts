import { SandboxFault } from "./contract.ts";

/** An outcome as plain data, because an error loses its class between processes and over RPC. */
export type Answer<T> = { value: T } | { fault: string };

export async function answer<T>(work: () => Promise<T>): Promise<Answer<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { fault: asFault(error).message };
  }
}

/** Any failure to get an answer is the sandbox's fault too. */
export async function unwrap<T>(ask: () => Promise<Answer<T>>): Promise<T> {
  const answered = await ask().catch((error: unknown) => {
    throw asFault(error);
  });
  if ("fault" in answered) throw new SandboxFault(answered.fault);
  return answered.value;
}

function asFault(error: unknown): SandboxFault {
  if (error instanceof SandboxFault) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new SandboxFault(`The sandbox failed (${cause}). Try again.`);
}
