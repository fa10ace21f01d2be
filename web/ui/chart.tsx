import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";

export interface Series {
  name: string;
  /** The name of one of the theme's colours. */
  colour: string;
  /** One for each label. Null leaves a gap. */
  values: (number | null)[];
  dashed?: boolean;
}

export interface ChartProps {
  title: string;
  labels: string[];
  series: Series[];
  format: (value: number) => string;
  /** Bars are stacked. */
  shape?: "lines" | "bars";
  /** The axis is logarithmic where the values span several powers of ten. */
  wide?: boolean;
}

const AXIS = {
  tick: { fill: "var(--color-muted)", fontSize: 11 },
  tickLine: false,
  stroke: "var(--color-edge)",
};
const TIP = {
  background: "var(--color-card)",
  border: "1px solid var(--color-line)",
  borderRadius: 8,
  fontSize: 12,
};

/** Powers of ten around the values, if a linear axis would flatten most of them. */
function decadesOf(values: number[]): number[] | undefined {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(least > 0 && most / least >= 100)) return undefined;
  const [from, to] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  return Array.from({ length: to - from + 1 }, (_, step) => 10 ** (from + step));
}

export default function Chart(props: ChartProps): ReactNode {
  const { title, labels, series, format, shape = "lines" } = props;
  const values = series.flatMap((one) => one.values).filter((value) => value !== null);
  const decades = props.wide ? decadesOf(values) : undefined;

  return (
    <figure className="min-w-0 rounded-lg border bg-card p-3">
      <figcaption className="mb-2 flex flex-wrap items-center gap-x-3 text-xs text-muted">
        <span className="mr-auto font-medium text-ink">
          {title}
          {decades && <span className="font-normal text-muted">, log scale</span>}
        </span>
        {series.map(({ name, colour }) => (
          <span key={name} className="flex items-center gap-1">
            <span
              className="size-2 rounded-full"
              style={{ background: `var(--color-${colour})` }}
            />
            {name}
          </span>
        ))}
      </figcaption>
      <ComposedChart
        responsive
        aria-label={`${title}. The arrow keys read its values.`}
        className="h-40 w-full"
        margin={{ top: 6, right: 8 }}
        data={labels.map((label, index) => ({ label, index }))}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis {...AXIS} dataKey="label" minTickGap={16} interval="preserveStartEnd" />
        <YAxis
          {...AXIS}
          width="auto"
          axisLine={false}
          allowDecimals={!values.every(Number.isInteger)}
          tickFormatter={(value: number) =>
            value === 0 ? "0" : format(value).replace(" ", "\u00a0")
          }
          {...(decades && {
            scale: "log",
            ticks: decades,
            domain: [Math.min(...decades), Math.max(...decades)],
          })}
        />
        <Tooltip
          isAnimationActive={false}
          contentStyle={TIP}
          itemStyle={{ padding: 0, color: "var(--color-ink)" }}
          cursor={{ stroke: "var(--color-edge)" }}
          formatter={(value) => format(Number(value))}
        />
        {series.map(({ name, colour, values, dashed }) => {
          const paint = `var(--color-${colour})`;
          const shared = {
            name,
            isAnimationActive: false,
            dataKey: ({ index }: { index: number }) => values[index],
          };
          return shape === "bars" ? (
            <Bar key={name} {...shared} stackId="all" maxBarSize={28} fill={paint} />
          ) : (
            <Line
              key={name}
              {...shared}
              stroke={paint}
              strokeWidth={2}
              strokeDasharray={dashed ? "4 3" : undefined}
              dot={{ r: 2.5, fill: paint, strokeWidth: 0 }}
            />
          );
        })}
      </ComposedChart>
    </figure>
  );
}
