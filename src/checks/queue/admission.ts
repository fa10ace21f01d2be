/** A lane may start its first, second, third or fourth check while its owner runs fewer than these. */
const ROOM_BY_LOAD = [24, 20, 16, 12];

/**
 * Which of the queued checks, given oldest first, start now. The lane with the fewest running goes
 * first, and room is kept for lanes that run less, so that one case's slow checks hold up no other.
 */
export function admissible<Check extends { ticket: { lane: string } }>(
  queued: readonly Check[],
  running: readonly Check[],
): Check[] {
  const load = new Map<string, number>();
  for (const { ticket } of running) load.set(ticket.lane, (load.get(ticket.lane) ?? 0) + 1);

  const admitted: Check[] = [];
  const lanes = Map.groupBy(queued, (check) => check.ticket.lane);
  for (const [level, room] of ROOM_BY_LOAD.entries()) {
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
