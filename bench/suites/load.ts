import { readFileSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createClient } from "heddle/client";
import { BENCH, runCommand } from "../harness/command.js";
import { whileServing } from "../harness/serving.js";
import type { Report, Session, Suite } from "../harness/suite.js";
import { figure, percentile, ratioTable, table } from "../harness/tables.js";
import { Probe, type Sample, WHOLE_LIST } from "../load/probe.js";
import { APPLICATIONS, type PhaseEnd, QUEUE_FILE, ROUNDS, WORKERS } from "../load/shape.js";

function memoryOf(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const mib = (name: string) => Number(RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
  return { residentMib: mib("VmRSS"), peakMib: mib("VmHWM") };
}

async function measure({ scratch, signal }: Session, state: string, url: string): Promise<Report> {
  const { pid } = JSON.parse(readFileSync(join(state, "manager.json"), "utf8"));
  const phases: (PhaseEnd & ReturnType<typeof memoryOf> & { seconds: number; samples: Sample[] })[] = [];
  let probe: Probe | undefined;
  let began = performance.now();
  await runCommand([process.execPath, "--import", "tsx", join(BENCH, "load", "cluster.ts")], {
    scratch,
    signal,
    env: { HEDDLE_STATE: state, TSX_TSCONFIG_PATH: join(BENCH, "load", "tsconfig.json") },
    onLine(line) {
      const seconds = (performance.now() - began) / 1000;
      phases.push({ ...JSON.parse(line), ...memoryOf(pid), seconds, samples: probe?.take() ?? [] });
      probe ??= new Probe(url, readFileSync(join(state, "token"), "utf8").trim());
      began = performance.now();
    },
  }).finally(() => probe?.stop());

  const { appsCompleted, appsFailed } = await createClient({ cluster: url, state }).metrics();
  const disagreements = [...new Set(probe?.failures)];
  if (appsCompleted !== ROUNDS * APPLICATIONS)
    disagreements.push(`${appsCompleted} applications succeeded, and ${appsFailed} failed.`);
  const reads = (samples: readonly Sample[]) => samples.flatMap(({ route, ms }) => (route === WHOLE_LIST ? [] : ms));
  const all = phases.flatMap(({ samples }) => samples);
  const spread = (times: readonly number[]) => [0.5, 0.99].map((part) => figure(percentile(times, part), 0));
  const [before, last] = phases.slice(-2).map(({ residentMib }) => residentMib);
  const markdown = [
    `${WORKERS} simulated workers on real sockets, and ${ROUNDS} rounds of ${APPLICATIONS} applications. ` +
      "The API is read 50 times a second. Times are in ms, for one request; a write is stored before it is answered.",
    table(
      ["Phase", "Seconds", "Read p50", "Read p99", "Write p50", "Write p99", "Manager MiB"],
      phases.map(({ phase, seconds, samples, submitMs, residentMib }) => [
        ...[phase, figure(seconds, 1), ...spread(reads(samples)), ...spread(submitMs), figure(residentMib, 0)],
      ]),
    ),
    table(
      ["Route", "p50", "p99"],
      [...new Set(all.map(({ route }) => route))].map((name) => [
        name,
        ...spread(all.flatMap(({ route, ms }) => (route === name ? ms : []))),
      ]),
    ),
    ratioTable([
      {
        title: "p99 of all reads, ms",
        value: percentile(
          all.map(({ ms }) => ms),
          0.99,
        ),
        target: { atMost: 100 },
      },
      {
        title: "p99 of writes, ms",
        value: percentile(
          phases.flatMap(({ submitMs }) => submitMs),
          0.99,
        ),
        target: { atMost: 100 },
      },
      { title: "The manager's peak, MiB", value: memoryOf(pid).peakMib, target: { atMost: 512 } },
      { title: "Its memory: third round / second", value: Number(last) / Number(before), target: { atMost: 1.1 } },
    ]),
  ];
  return { markdown, versions: [`Node ${process.versions.node}`], disagreements, raw: phases };
}

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const queues = join(await mkdtemp(join(session.scratch, "queues-")), "queues.yaml");
    await writeFile(queues, QUEUE_FILE);
    return whileServing(session, ["manager", "--config", queues], (url, state) => measure(session, state, url));
  },
};
