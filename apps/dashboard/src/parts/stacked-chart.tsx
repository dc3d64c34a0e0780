import { Group, Paper } from "@mantine/core";
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { Key } from "./marks.js";
import { amount, clock, day, time } from "./words.js";

export interface Series {
  readonly name: string;
  readonly color: string;
}

/** It holds until the next. `values` are in the order of the series. */
export interface Step {
  readonly at: number;
  readonly capacity: number;
  readonly values: readonly number[];
}

interface ChartProps {
  readonly label: string;
  readonly kind: string;
  readonly series: readonly Series[];
  readonly steps: Step[];
  readonly from: number;
  readonly to: number;
}

const MINUTE_MS = 60_000;
const DAY_MS = 1440 * MINUTE_MS;
const TICK_MINUTES = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720];
export const AXIS = {
  tickLine: false,
  stroke: "var(--rule)",
  tick: { fill: "var(--mantine-color-dimmed)", fontSize: 12 },
};

/** Round times of the viewer's zone. */
function timeTicks(from: number, to: number): number[] {
  const step = TICK_MINUTES.map((minutes) => minutes * MINUTE_MS).find((ms) => (to - from) / ms <= 8) ?? DAY_MS;
  const ticks = [];
  for (let at = new Date(from).setHours(0, 0, 0, 0); at <= to; at += step) if (at >= from) ticks.push(at);
  return ticks;
}

/** Powers of two suit both memory and cores. */
function amountTicks(most: number): number[] {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(most / 5)));
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}

/** Amounts of a resource over time, stacked under a line for the capacity. */
export function StackedChart({ label, kind, series, steps, from, to }: ChartProps) {
  const heights = steps.map(({ capacity, values }) =>
    Math.max(
      capacity,
      values.reduce((a, b) => a + b, 0),
    ),
  );
  const yTicks = amountTicks(Math.max(1, ...heights));
  const isBrief = to - from <= 4 * MINUTE_MS;
  const tickName = (at: number) =>
    clock(at) === clock(new Date(at).setHours(0, 0)) && !isBrief ? day(at) : clock(at, isBrief);
  const describe = (step: Step | undefined) =>
    step && (
      <Paper withBorder shadow="sm" p="xs" className="chart-tip">
        <strong>{time(step.at, to - from < 60 * MINUTE_MS)}</strong>
        {series.map(({ name, color }, index) =>
          step.values[index] ? (
            <Key key={color} color={color}>
              {name}: {amount(kind, step.values[index])}
            </Key>
          ) : null,
        )}
        <span>Capacity: {amount(kind, step.capacity)}</span>
      </Paper>
    );
  const still = { type: "stepAfter", isAnimationActive: false, activeDot: false } as const;
  return (
    <figure className="chart" aria-label={label}>
      <ComposedChart responsive className="plot" data={steps} margin={{ top: 10, right: 16 }} aria-label={label}>
        <CartesianGrid vertical={false} stroke="var(--rule)" />
        <XAxis
          {...AXIS}
          dataKey="at"
          type="number"
          domain={[from, to]}
          allowDataOverflow
          ticks={timeTicks(from, to)}
          tickFormatter={tickName}
          minTickGap={16}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={58}
          domain={[0, yTicks.at(-1) ?? 1]}
          ticks={yTicks}
          tickFormatter={(value) => amount(kind, value)}
        />
        <Tooltip isAnimationActive={false} content={({ payload }) => describe(payload[0]?.payload)} />
        {series.map(({ color }, index) => (
          <Area
            {...still}
            key={color}
            stackId="all"
            dataKey={`values.${index}`}
            stroke="none"
            fill={color}
            fillOpacity={0.85}
          />
        ))}
        <Line {...still} dataKey="capacity" dot={false} stroke="var(--mantine-color-text)" strokeDasharray="5 4" />
      </ComposedChart>
      <Group component="figcaption" className="keys">
        {series.map(({ name, color }) => (
          <Key key={color} color={color}>
            {name}
          </Key>
        ))}
        <span className="key">
          <span className="dashes" />
          capacity
        </span>
      </Group>
    </figure>
  );
}
