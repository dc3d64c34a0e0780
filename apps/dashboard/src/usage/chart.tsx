import { Group, Paper } from "@mantine/core";
import { memo } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import type { UsageView } from "../manager/views.js";
import { Key, seriesColor } from "../parts/marks.js";
import { AXIS } from "../parts/stacked-chart.js";
import { clock, day, number, shortQueue, time } from "../parts/words.js";

export const UNITS = { vcoreSeconds: "vcore-seconds", memorySeconds: "MiB-seconds" };

const DAY_MS = 86_400_000;
const compact = new Intl.NumberFormat(undefined, { notation: "compact", maximumSignificantDigits: 3 });

interface Props extends Pick<UsageView, "period" | "series"> {
  readonly kind: keyof typeof UNITS;
}

/** A bar for each step of the period, stacked by user or queue. */
export const UsageChart = memo(({ period: { by, from, stepMs, steps }, series, kind }: Props) => {
  const keys = series.map(({ name }, index) => ({
    name: (by === "queue" ? shortQueue(name) : name) || "others",
    color: name ? seriesColor(index) : "var(--mantine-color-gray-5)",
  }));
  const bars = Array.from({ length: steps }, (_, index) => ({
    at: from + index * stepMs,
    values: series.map((each) => each.steps[index]?.[kind] ?? 0),
  }));
  // By its middle, since a change of the clocks moves the days before it by an hour.
  const dayOf = (at: number) => day(at + stepMs / 2);
  const isOneDay = steps * stepMs <= DAY_MS;
  const ticks = bars.map(({ at }) => at).filter((at) => isOneDay || dayOf(at) !== dayOf(at - stepMs));
  const describe = (bar: (typeof bars)[number] | undefined) =>
    bar && (
      <Paper withBorder shadow="sm" p="xs" className="chart-tip">
        <strong>{stepMs < DAY_MS ? `${time(bar.at)} to ${clock(bar.at + stepMs)}` : dayOf(bar.at)}</strong>
        {keys.map(({ name, color }, index) =>
          bar.values[index] ? (
            <Key key={color} color={color}>
              {name}: {number(bar.values[index])} {UNITS[kind]}
            </Key>
          ) : null,
        )}
      </Paper>
    );
  const label = `${UNITS[kind]} over time, by ${by}`;
  return (
    <figure className="chart" aria-label={label}>
      <BarChart responsive className="plot" data={bars} margin={{ top: 10, right: 16 }} aria-label={label}>
        <CartesianGrid vertical={false} stroke="var(--rule)" />
        <XAxis
          {...AXIS}
          dataKey="at"
          ticks={ticks}
          tickFormatter={(at) => (isOneDay ? clock(at) : dayOf(at))}
          minTickGap={16}
        />
        <YAxis {...AXIS} axisLine={false} width={58} tickFormatter={(value) => compact.format(value)} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: "var(--rule)" }}
          content={({ payload }) => describe(payload[0]?.payload)}
        />
        {keys.map(({ color }, index) => (
          <Bar key={color} stackId="all" dataKey={`values.${index}`} fill={color} isAnimationActive={false} />
        ))}
      </BarChart>
      <Group component="figcaption" className="keys">
        {keys.map(({ name, color }) => (
          <Key key={color} color={color}>
            {name}
          </Key>
        ))}
      </Group>
    </figure>
  );
});
