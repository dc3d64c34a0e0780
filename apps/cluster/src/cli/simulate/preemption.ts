import { pipeline } from "node:stream/promises";
import { plainText, table } from "@heddle/base";
import {
  loadScenario,
  type PreemptionResult,
  parseScenario,
  type Scenario,
  simulatePreemption,
  type Victim,
} from "@heddle/mock-scheduler";

export async function preemption(file: string, { json }: { readonly json?: boolean }): Promise<void> {
  const scenario = parseScenario(await loadScenario(file));
  const result = simulatePreemption(scenario);
  const notes = [...new Set([...scenario.notes, ...result.notes])];
  for (const note of notes) console.error(`heddle: warning: ${plainText(note)}`);
  if (json) await pipeline(asJson({ ...result, notes }), process.stdout, { end: false });
  else console.log(plainText(report(scenario, result)));
}

/** A victim a line. A million of them would not fit in one string. */
function* asJson({ victims, ...rest }: PreemptionResult): Generator<string> {
  yield `${JSON.stringify(rest).slice(0, -1)},"victims":[`;
  for (const [index, victim] of victims.entries()) yield `${index > 0 ? "," : ""}\n${JSON.stringify(victim)}`;
  yield "]}\n";
}

function report({ apps }: Scenario, { preempted, victims, unreserve, moves }: PreemptionResult): string {
  const rows = apps.map((app, index) => ({ ...app, id: index + 1 }));
  const summary = table(rows, {
    APP: ({ id }) => id,
    QUEUE: ({ queue }) => queue,
    CONTAINERS: ({ groups }) => groups.reduce((sum, { count }) => sum + count, 0),
    PREEMPTED: ({ id }) => preempted[id] ?? 0,
  });
  return [
    summary,
    victims.length === 0 && "No container is preempted.",
    victims[0]?.action === "observe" && "observe_only is on, so these are chosen but not marked.",
    ...byExplanation(victims),
    unreserve.length > 0 && `Reservations cancelled: ${ranges(unreserve)}`,
    ...moves.map(({ containerId, toNodeId }) => `Reservation ${containerId} moves to ${toNodeId}.`),
  ]
    .filter((paragraph) => paragraph !== false)
    .join("\n\n");
}

/** One paragraph for each reason, with the containers that share it, node by node. */
function byExplanation(victims: readonly Victim[]): string[] {
  const reasons = new Map<string, Map<string, string[]>>();
  for (const { explanation, nodeId, containerId } of victims) {
    const nodes = reasons.get(explanation) ?? new Map<string, string[]>();
    if (!nodes.has(nodeId)) nodes.set(nodeId, []);
    nodes.get(nodeId)?.push(containerId);
    reasons.set(explanation, nodes);
  }
  return [...reasons].map(([explanation, nodes]) =>
    [explanation, ...[...nodes].map(([host, ids]) => `  ${ids.length} on ${host}: ${ranges(ids)}`)].join("\n"),
  );
}

/** Shortens `1#3, 1#4, 1#5` to `1#3-5`. */
function ranges(ids: readonly string[]): string {
  const runs: { app: number; first: number; last: number }[] = [];
  const numbered = ids.map((id) => id.split("#").map(Number));
  for (const [app = 0, number = 0] of numbered.sort(([a = 0, m = 0], [b = 0, n = 0]) => a - b || m - n)) {
    const run = runs.at(-1);
    if (run?.app === app && run.last === number - 1) run.last = number;
    else runs.push({ app, first: number, last: number });
  }
  return runs.map(({ app, first, last }) => `${app}#${first}${last > first ? `-${last}` : ""}`).join(", ");
}
