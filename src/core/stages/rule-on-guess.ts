import { guessedReproductions } from "../case/guesses.ts";
import { closeHearing, openHearings } from "../case/hearing.ts";
import { rankingOf } from "../case/ranking.ts";
import { ORIGINAL, rulingOf, testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";

/**
 * Where only a juror's expectation makes the user's code wrong, the jury hears it before any
 * developer is made to fit it. Once one reproduction has stood a hearing, the rest are not heard.
 */
export function ruleOnGuess(state: CaseState): Fact[] {
  const isHeard = testsOfRank(state, "reproduction").some((test) => rulingOf(state, test));
  const [test] = guessedReproductions(state);
  // Jurors that share their mistakes would only repeat the guess.
  if (!test || isHeard || !state.strategy.errsIndependently) return [];
  const { ranked } = rankingOf(state);
  const original = state.proposals.get(ORIGINAL);
  if (!original || ranked.length === 0) return [];
  return (
    closeHearing(state, test) ?? openHearings(state, [{ test, parties: [...ranked, original] }])
  );
}
