import { mean, type Row } from "./report.ts";

interface Point {
  tokens: number;
  /** In percent. */
  right: number;
}

const SIZE = { width: 640, height: 360 };
const MARGIN = { left: 52, right: 150, top: 44, bottom: 48 };
const CURVE_STEPS = 40;
const COLOURS = { jury: "#1f5c4d", baseline: "#9a6412", quiet: "#6b6b66", grid: "#e4e2dc" };

function pointOf(rows: Row[], method: string): Point {
  const scores = rows.flatMap(({ scores }) => scores[method] ?? []);
  const right = 100 * mean(scores.map((score) => score.right));
  return { right, tokens: mean(scores.map(({ tokens = 0 }) => tokens)) };
}

/** The filter with a smaller and smaller cap on a case's tokens. Past its cap it gives the greedy answer. */
function filterCurve(rows: Row[]): Point[] {
  const most = Math.max(...rows.map(({ scores }) => scores["example filter"]?.tokens ?? 0));
  return Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const cap = most * (step / CURVE_STEPS) ** 2;
    const capped = rows.map((row) => {
      const { "example filter": filter, "one greedy answer": greedy } = row.scores;
      const tokens = Math.max(cap, greedy?.tokens ?? 0);
      const isWithin = filter && (filter.tokens ?? 0) <= tokens;
      return {
        ...row,
        scores: { capped: isWithin ? filter : { right: greedy?.right ?? 0, tokens } },
      };
    });
    return pointOf(capped, "capped");
  });
}

/** Accuracy against tokens, for the jury and the baselines, as SVG. */
export function plot(title: string, rows: Row[]): string {
  const curve = filterCurve(rows);
  const [jury, perfect] = [pointOf(rows, "jury"), pointOf(rows, "perfect pick")];
  const tick = 10 ** Math.floor(Math.log10(Math.max(1, jury.tokens))) / 2;
  const stride = tick * Math.ceil(jury.tokens / tick / 6);
  const widest = stride * Math.ceil(jury.tokens / stride);
  const [right, bottom] = [SIZE.width - MARGIN.right, SIZE.height - MARGIN.bottom];
  const x = (tokens: number): number =>
    Math.round(MARGIN.left + ((right - MARGIN.left) * tokens) / widest);
  const y = (percent: number): number =>
    Math.round(bottom - ((bottom - MARGIN.top) * percent) / 100);
  const text = (at: number[], words: string, anchor = "middle", fill = COLOURS.quiet): string =>
    `<text x="${at[0]}" y="${at[1]}" text-anchor="${anchor}" fill="${fill}">${words}</text>`;
  const mark = (point: Point, name: string, colour: string, drop: number, fill = colour): string =>
    `<circle cx="${x(point.tokens)}" cy="${y(point.right)}" r="5" fill="${fill}" stroke="${colour}" stroke-width="2"/>` +
    text(
      [x(point.tokens) + 10, y(point.right) + drop],
      `${name}, ${point.right.toFixed(0)}%`,
      "start",
      colour,
    );

  const line = curve.map((point) => `${x(point.tokens)},${y(point.right)}`).join(" ");
  const ticks = Array.from({ length: widest / stride + 1 }, (_, at) => at * stride);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIZE.width} ${SIZE.height}" font-family="sans-serif" font-size="13">`,
    `<rect width="100%" height="100%" rx="8" fill="#fff"/>`,
    text([MARGIN.left, 26], title, "start", "#222"),
    ...[0, 25, 50, 75, 100].flatMap((percent) => [
      `<path d="M${MARGIN.left} ${y(percent)}H${right}" stroke="${COLOURS.grid}"/>`,
      text([MARGIN.left - 8, y(percent) + 4], `${percent}%`, "end"),
    ]),
    ...ticks.map((tokens) => text([x(tokens), bottom + 18], tokens.toLocaleString("en"))),
    text([x(widest / 2), bottom + 38], "Mean tokens a case, read and written"),
    `<polyline points="${line}" fill="none" stroke="${COLOURS.baseline}" stroke-width="2"/>`,
    mark(pointOf(rows, "one greedy answer"), "One greedy answer", COLOURS.quiet, 18),
    mark(pointOf(rows, "example filter"), "Example filter", COLOURS.baseline, 20),
    mark(perfect, "Perfect pick", COLOURS.jury, -6, "#fff"),
    mark(jury, "Jury", COLOURS.jury, 12),
    "</svg>\n",
  ].join("\n");
}
