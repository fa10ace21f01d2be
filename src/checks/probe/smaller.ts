import { type Random, shuffled } from "../../core/random.ts";
import type { ProbeSource } from "../../languages/prober.ts";
import { between } from "../search/dice.ts";
import { literalLike, numberOf, textOf } from "./literals.ts";
import { listOf, type Parts, type Span } from "./parts.ts";

export function sizeOf({ setup, call }: ProbeSource): number {
  return [...setup, call].join("\n").length + 10 * setup.length;
}

/** Probes with one part cut, and some with several, since each round costs a run. */
export function smallerThan<Probe extends ProbeSource>(
  probe: Probe,
  partsOf: (line: string) => Parts,
  count: number,
  random: Random,
): Probe[] {
  const cutsOf = (each: Probe): Probe[] => shuffled(cutsIn(each, partsOf, random), random);
  const single = cutsOf(probe).slice(0, count / 2);
  const several = single.flatMap((first) => {
    let cut = first;
    for (let more = between(random, 1, 3); more > 0; more--) cut = cutsOf(cut)[0] ?? cut;
    return cut;
  });
  return [...single, ...several].filter((each) => sizeOf(each) < sizeOf(probe));
}

function cutsIn<Probe extends ProbeSource>(
  probe: Probe,
  partsOf: (line: string) => Parts,
  random: Random,
): Probe[] {
  const lines = [...probe.setup, probe.call];
  const edited = lines.flatMap((line, at) =>
    editsIn(partsOf(line), random).map(({ from, to, text }) =>
      lines.with(at, line.slice(0, from) + text + line.slice(to)),
    ),
  );
  const shortened = probe.setup.map((_, at) => lines.toSpliced(at, 1));
  return [...shortened, ...edited].map((each) => ({
    ...probe,
    setup: each.slice(0, -1),
    call: each.at(-1) ?? "",
  }));
}

function editsIn({ literals, lists }: Parts, random: Random): Span[] {
  const ofLists = lists.flatMap((list) => {
    const items = list.items.map(({ text }) => text);
    const droppable = [...items.keys()].filter((at) => {
      const item = list.items[at];
      return (
        list.kind !== "arguments" ||
        (at > 0 && (at === items.length - 1 || item?.from !== item?.value.from))
      );
    });
    const halves =
      list.kind !== "arguments" && items.length > 3
        ? [items.slice(0, items.length / 2), items.slice(items.length / 2)]
        : [];
    const kept = [...halves, ...droppable.map((at) => items.toSpliced(at, 1))];
    return kept.map((each) => ({ ...list, text: listOf(list, each) }));
  });
  const ofLiterals = literals.flatMap((literal) => {
    const number = literal.kind === "number" ? numberOf(literal.text) : undefined;
    if (number) {
      const values = [1, 2, 4].map((digits) => `${Number(number.value.toPrecision(digits))}`);
      const typed = values.map(
        (each) => (number.isFloat && !/[.e]/.test(each) ? `${each}.0` : each) + number.suffix,
      );
      return typed.map((text) => ({ ...literal, text }));
    }
    const tokens = textOf(literal.text)?.match(/\p{L}+|\d+|\s+|[^]/gu) ?? [];
    const cuts =
      tokens.length < 2
        ? []
        : Array.from({ length: Math.min(12, 2 * tokens.length) }, () =>
            tokens.toSpliced(
              between(random, 0, tokens.length - 1),
              between(random, 1, Math.ceil(tokens.length / 2)),
            ),
          );
    return cuts.map((kept) => ({ ...literal, text: literalLike(literal.text, kept.join("")) }));
  });
  return [...ofLists, ...ofLiterals];
}
