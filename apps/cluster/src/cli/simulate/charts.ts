import { markup } from "@heddle/base";
import type { GoalResult, Sizing } from "@heddle/mock-scheduler";
import type { Block } from "./report.js";
import { amount, figuresOf, queuesOf, type Run, time } from "./values.js";

/** Okabe and Ito's colours, which stay apart for colour-blind readers. The last stands for all further queues. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999"];
const [BLUE, ORANGE] = COLOURS;
const PLOT = { width: 560, height: 190, left: 56, top: 10, bottom: 24, right: 28 };
const MOST_DOTS = 2000;

interface Axis {
  readonly top: number;
  label(value: number): string;
}

type Place = (value: number) => string;

const panels = (parts: readonly string[]): Block => ({
  html: `<div class="panels">${parts.map((part) => `<div>${part}</div>`).join("\n")}</div>`,
});
const svg = (title: string, height: number, content: string) =>
  `<h3>${markup(title)}</h3><svg role="img" aria-label="${markup(title)}" viewBox="0 0 ${PLOT.width} ${height}">${content}</svg>`;
const dot = (x: string, y: string, colour: string | undefined, title: string) =>
  `<circle cx="${x}" cy="${y}" r="3" fill="${colour}" fill-opacity=".7"><title>${markup(title)}</title></circle>`;
const highest = (values: readonly (number | null)[]) =>
  values.reduce<number>((most, value) => Math.max(most, value ?? 0), 0) || 1;

/** Axes that start at 0, around whatever `draw` places. */
function plot(title: string, across: Axis, up: Axis, draw: (x: Place, y: Place) => string): string {
  const { width, height, left, top, bottom, right } = PLOT;
  const x = (value: number) => (left + ((width - left - right) * value) / across.top).toFixed(1);
  const y = (value: number) => (height - bottom - ((height - top - bottom) * value) / up.top).toFixed(1);
  const axes = [0, 0.25, 0.5, 0.75, 1].map((share) => {
    const level = y(share * up.top);
    return `<line x1="${left}" x2="${width - right}" y1="${level}" y2="${level}"/>
<text x="${left - 6}" y="${level}" dy="4" text-anchor="end">${up.label(share * up.top)}</text>
<text x="${x(share * across.top)}" y="${height - 6}" text-anchor="middle">${across.label(share * across.top)}</text>`;
  });
  return svg(title, height, axes.join("") + draw(x, y));
}

/** The busiest queues, each with its own colour. */
function bandsOf(runs: readonly Run[]) {
  const held = (queue: string) => Math.max(...runs.map((run) => figuresOf(run, queue)?.utilisation.memory ?? 0));
  const queues = queuesOf(runs).sort((a, b) => held(b) - held(a));
  const own = queues.length > COLOURS.length ? COLOURS.length - 1 : queues.length;
  const bands = queues
    .slice(0, own)
    .sort()
    .map((queue) => ({ name: queue, queues: [queue] }));
  return own < queues.length ? [...bands, { name: `${queues.length - own} others`, queues: queues.slice(own) }] : bands;
}

/** What each queue held and waited for over time. All runs are drawn to one scale, so that they can be compared by eye. */
export function timelines(runs: readonly Run[]): Block[] {
  const bands = bandsOf(runs);
  const across = { top: highest(runs.map(({ seconds }) => seconds)), label: time };
  const mostWaiting = 4 * Math.ceil(highest(runs.flatMap((run) => run.cluster.timeline.waiting)) / 4);
  const stacked = (title: string, run: Run, series: "memory" | "waiting", up: Axis) =>
    plot(`${run.name}: ${title}`, across, up, (x, y) => {
      const { stepSeconds, memory } = run.cluster.timeline;
      const outline = (values: readonly number[]) =>
        values.flatMap((value, step) =>
          [step, step + 1].map((edge) => `${x(Math.min(run.seconds, edge * stepSeconds))},${y(value)}`),
        );
      let below = memory.map(() => 0);
      const areas = bands.map(({ name, queues }, index) => {
        const above = below.map((base, step) =>
          queues.reduce((sum, queue) => sum + (figuresOf(run, queue)?.timeline[series][step] ?? 0), base),
        );
        const points = [...outline(above), ...outline(below).reverse()].join(" ");
        below = above;
        return `<polygon fill="${COLOURS[index]}" points="${points}"><title>${markup(name)}</title></polygon>`;
      });
      return areas.join("");
    });
  const keys = bands.map(
    ({ name }, index) => `<span class="key"><i style="background:${COLOURS[index]}"></i>${markup(name)}</span>`,
  );
  const pairs = runs.map(
    (run) =>
      stacked("memory held", run, "memory", { top: 1, label: (share) => `${100 * share}%` }) +
      stacked("containers waiting", run, "waiting", { top: mostWaiting, label: String }),
  );
  return [{ html: `<p>${keys.join(" ")}</p>` }, panels(pairs)];
}

/** Each recorded job's simulated time against its actual one. A true replay lies on the dashed line. */
export function againstActual(runs: readonly Run[]): Block[] {
  const charts = runs.flatMap(({ jobs, name: run }) => {
    const known = jobs.flatMap(({ name, turnaround, actual }) =>
      actual && turnaround !== null ? { name, turnaround, real: actual.turnaround } : [],
    );
    const shown = known.filter((_, index) => index % Math.ceil(known.length / MOST_DOTS) === 0);
    const axis = { top: highest(shown.flatMap(({ turnaround, real }) => [turnaround, real])), label: time };
    const draw = (x: Place, y: Place) =>
      `<line class="goal" x1="${x(0)}" y1="${y(0)}" x2="${x(axis.top)}" y2="${y(axis.top)}"/>` +
      shown
        .map(({ name, turnaround, real }) =>
          dot(x(real), y(turnaround), BLUE, `${name}: ${time(turnaround)}, actually ${time(real)}`),
        )
        .join("");
    return shown.length > 0
      ? plot(`${run}: each job's simulated time (up) against its actual time`, axis, axis, draw)
      : [];
  });
  return charts.length > 0 ? [panels(charts)] : [];
}

/** Each goal's figure before and after, beside a dashed line at its limit. */
export function goalBars(goals: readonly GoalResult[]): Block {
  const charts = goals.map(({ goal, unit, limit, before, after }) => {
    const top = highest([limit, before, after]);
    const width = (value: number | null) => (400 * (value ?? top)) / top;
    const bars = Object.entries({ before, after }).map(([name, value], row) => {
      const y = 6 + 24 * row;
      return `<text x="${PLOT.left - 6}" y="${y + 13}" text-anchor="end">${name}</text>
<rect x="${PLOT.left}" y="${y}" width="${width(value).toFixed(1)}" height="18" fill="${row === 0 ? ORANGE : BLUE}"/>
<text x="${(PLOT.left + 6 + width(value)).toFixed(1)}" y="${y + 13}">${amount(value, unit)}</text>`;
    });
    const x = (PLOT.left + width(limit)).toFixed(1);
    return svg(goal, 56, `${bars.join("")}<line class="goal" x1="${x}" x2="${x}" y1="0" y2="56"/>`);
  });
  return panels(charts);
}

/** Each goal's figure by the number of nodes. */
export function sizeCurves({ goals, curve: tried, nodes: answer, current }: Sizing): Block {
  // A search that finds nothing ends at numbers that would squeeze all the others together.
  const curve = tried.filter(({ nodes }) => nodes <= 8 * Math.max(current, answer ?? 0));
  const across = { top: 4 * Math.ceil(highest(curve.map(({ nodes }) => nodes)) / 4), label: String };
  const charts = goals.map(({ goal, unit, limit }, index) => {
    const points = curve.flatMap(({ nodes, met, values }) =>
      typeof values[index] === "number" ? { nodes, met, value: values[index] } : [],
    );
    const up = {
      top: highest([limit, ...points.map(({ value }) => value)]),
      label: (value: number) => amount(value, unit),
    };
    return plot(`${goal}, by the number of nodes`, across, up, (x, y) =>
      [
        `<line class="goal" x1="${x(0)}" x2="${x(across.top)}" y1="${y(limit)}" y2="${y(limit)}"/>`,
        `<polyline fill="none" stroke="#999" points="${points.map(({ nodes, value }) => `${x(nodes)},${y(value)}`).join(" ")}"/>`,
        ...points.map(({ nodes, met, value }) =>
          dot(x(nodes), y(value), met ? BLUE : ORANGE, `${nodes} nodes: ${amount(value, unit)}`),
        ),
      ].join(""),
    );
  });
  return panels(charts);
}
