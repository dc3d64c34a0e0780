import { markup, roughDuration } from "@heddle/base";
import { COLUMNS, describeProblem, figuresOf, nameOf, queuesOf, type Run, rowsOf, summaryOf } from "./figures.js";

/** Okabe and Ito's colours, which stay apart for colour-blind readers. The last stands for all further queues. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999"];
const PLOT = { width: 560, height: 190, left: 52, top: 10, bottom: 24, right: 24 };
const STYLE = `:root{color-scheme:light dark;font:15px/1.45 system-ui,sans-serif}body{max-width:1200px;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}th,td{padding:.3rem .6rem;text-align:left;border-bottom:1px solid #8884}
th{font-size:.75rem}.scroll{overflow-x:auto}.runs{display:grid;gap:2rem;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr))}
svg{width:100%;max-width:760px}svg text{font-size:11px;fill:currentColor}svg line{stroke:#8885}h3{font-size:.95rem;margin:1rem 0 0}
h1,h2,li{overflow-wrap:anywhere}.key{margin-right:1rem;white-space:nowrap}.key i{display:inline-block;width:.8em;height:.8em;margin-right:.3em}`;

interface Band {
  readonly name: string;
  readonly queues: readonly string[];
}

/** Both runs are drawn to one scale, so that they can be compared by eye. */
interface Scale {
  readonly seconds: number;
  readonly top: number;
  label(value: number): string;
}

/** The busiest queues, each with its own colour. */
function bandsOf(runs: readonly Run[]): Band[] {
  const held = (queue: string) => Math.max(...runs.map((run) => figuresOf(run, queue)?.utilisation.memory ?? 0));
  const queues = queuesOf(runs).sort((a, b) => held(b) - held(a));
  const own = queues.length > COLOURS.length ? COLOURS.length - 1 : queues.length;
  const bands = queues
    .slice(0, own)
    .sort()
    .map((queue) => ({ name: queue, queues: [queue] }));
  return own < queues.length ? [...bands, { name: `${queues.length - own} others`, queues: queues.slice(own) }] : bands;
}

function stackedPlot(
  title: string,
  run: Run,
  bands: readonly Band[],
  series: "memory" | "waiting",
  scale: Scale,
): string {
  const { width, height, left, top, bottom, right } = PLOT;
  const x = (seconds: number) => (left + ((width - left - right) * seconds) / scale.seconds).toFixed(1);
  const y = (value: number) => (height - bottom - ((height - top - bottom) * value) / scale.top).toFixed(1);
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
  const axes = [0, 0.25, 0.5, 0.75, 1].map((share) => {
    const level = y(share * scale.top);
    return `<line x1="${left}" x2="${width - right}" y1="${level}" y2="${level}"/>
<text x="${left - 6}" y="${level}" dy="4" text-anchor="end">${scale.label(share * scale.top)}</text>
<text x="${x(share * scale.seconds)}" y="${height - 6}" text-anchor="middle">${roughDuration(1000 * share * scale.seconds)}</text>`;
  });
  return `<h3>${title}</h3><svg role="img" aria-label="${title}" viewBox="0 0 ${width} ${height}">${axes.join("")}${areas.join("")}</svg>`;
}

/** One HTML file with no script and nothing to fetch. */
export function page(title: string, runs: readonly Run[], notes: readonly string[]): string {
  const bands = bandsOf(runs);
  const seconds = Math.max(1, ...runs.map((run) => run.seconds));
  const mostWaiting = 4 * Math.ceil(Math.max(1, ...runs.flatMap((run) => run.cluster.timeline.waiting)) / 4);
  const items = (texts: readonly string[]) =>
    texts.length > 0 ? `<ul>${texts.map((text) => `<li>${markup(text)}</li>`).join("")}</ul>` : "";
  const sections = runs.map(
    (
      run,
    ) => `<section><h2>${markup(nameOf(run))}</h2><p>${markup(summaryOf(run))}</p>${items(run.problems.map(describeProblem))}
${stackedPlot("Memory held", run, bands, "memory", { seconds, top: 1, label: (share) => `${100 * share}%` })}
${stackedPlot("Containers waiting", run, bands, "waiting", { seconds, top: mostWaiting, label: String })}</section>`,
  );
  const rows = rowsOf(runs).map(
    (row) =>
      `<tr>${Object.values(COLUMNS)
        .map((cell) => `<td>${markup(cell(row))}</td>`)
        .join("")}</tr>`,
  );
  const keys = bands.map(
    ({ name }, index) => `<span class="key"><i style="background:${COLOURS[index]}"></i>${markup(name)}</span>`,
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${markup(title)}: simulated</title><style>${STYLE}</style></head>
<body><h1>${markup(title)}</h1>${items(notes)}
<div class="scroll"><table><tr>${Object.keys(COLUMNS)
    .map((name) => `<th>${name}</th>`)
    .join("")}</tr>
${rows.join("\n")}</table></div>
<p>${keys.join(" ")}</p><div class="runs">${sections.join("\n")}</div></body></html>
`;
}
