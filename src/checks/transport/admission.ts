const MOST_IN_A_LANE = 4;

/** Past this many running checks, only a lane with none running may start one. */
const MOST_SHARED = 8;

const MOST_FOR_AN_OWNER = 24;

/**
 * Which of the queued checks, given oldest first, start now. The lane with the fewest running goes
 * first, and some room is kept for idle lanes, so that one case's slow checks hold up no other.
 */
export function admissible<Check extends { ticket: { lane: string } }>(
  queued: readonly Check[],
  running: readonly Check[],
): Check[] {
  const load = new Map<string, number>();
  for (const { ticket } of running) load.set(ticket.lane, (load.get(ticket.lane) ?? 0) + 1);

  const admitted: Check[] = [];
  const lanes = Map.groupBy(queued, (check) => check.ticket.lane);
  for (let level = 0; level < MOST_IN_A_LANE; level++) {
    const room = level === 0 ? MOST_FOR_AN_OWNER : MOST_SHARED;
    for (const [lane, checks] of lanes) {
      if (running.length + admitted.length >= room) break;
      const next = (load.get(lane) ?? 0) === level ? checks.shift() : undefined;
      if (!next) continue;
      admitted.push(next);
      load.set(lane, level + 1);
    }
  }
  return admitted;
}
