import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";

/** Copying a token's state is at least this many times quicker than computing it. */
const COPY_SPEEDUP = 40;

/** Leaves `sequence` holding the longest start of `tokens` that it or any other has computed. */
export async function adoptPrefix(
  sequence: LlamaContextSequence,
  others: LlamaContextSequence[],
  tokens: Token[],
): Promise<void> {
  const shared = (one: LlamaContextSequence): number =>
    one.compareContextTokens(tokens).firstDifferentIndex;
  const worth = (donor: LlamaContextSequence): number =>
    shared(donor) - donor.nextTokenIndex / COPY_SPEEDUP;
  const [donor] = others.toSorted((one, other) => worth(other) - worth(one));
  if (donor && worth(donor) > shared(sequence)) {
    // With no room for the file, the prompt is merely read again.
    await copyState(donor, sequence).catch(() => sequence.clearHistory());
  }
  await sequence.adaptStateToTokens(tokens, false);
}

/** node-llama-cpp can copy a sequence only through a file. */
async function copyState(from: LlamaContextSequence, to: LlamaContextSequence): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "code-jury-state-"));
  try {
    const path = join(folder, "state");
    await from.saveStateToFile(path);
    await to.clearHistory();
    await to.loadStateFromFile(path, { acceptRisk: true });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
