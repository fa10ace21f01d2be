import { KINDS } from "../kinds/kinds.ts";
import type { Seat } from "../record/debate.ts";
import type { Opening } from "../record/event.ts";
import { capable } from "./capable.ts";
import { small, smallDrafting } from "./small.ts";
import type { JurorStyle, Strategy } from "./strategy.ts";

/** One capable juror is enough for the whole jury to work as a capable one. */
export function strategyFor({ intake, project }: Opening, seats: Seat[]): Strategy {
  if (seats.some((seat) => !seat.small)) return capable;
  const { writes, followsTask } = KINDS[intake.kind];
  return writes === "code" && followsTask && !project ? smallDrafting : small;
}

export function styleOf(seat: Seat): JurorStyle {
  return (seat.small ? small : capable).juror;
}
