import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tuning, WorkloadResult } from "heddle/mock-scheduler";
import { BENCH, runCommand } from "../harness/command.js";
import { HEDDLE } from "../harness/engines.js";
import { planted } from "../harness/planted.js";
import { whileServing } from "../harness/serving.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";

const BUDGET_SECONDS = 120;

/** When it is submitted, in seconds; its queue and any further flags; and its steps, for jobs/staged.ts. */
type Arrival = readonly [at: number, flags: string, steps: string];

const hadoop = (properties: Readonly<Record<string, string>>) =>
  Object.entries({
    "root.queues": "etl,adhoc",
    "root.etl.capacity": "50",
    "root.adhoc.capacity": "50",
    "user-limit-factor": "2",
    "maximum-am-resource-percent": "0.5",
    "resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
    ...properties,
  })
    .map(([key, value]) => `${key.startsWith("yarn.") ? "" : "yarn.scheduler.capacity."}${key}=${value}\n`)
    .join("");

const MIXES: { title: string; vcores: number; file: string; queues: string; jobs: readonly Arrival[] }[] = [
  {
    title: "Sharing, with shuffles, pauses, a group and a detached job",
    vcores: 3,
    file: "queues.yaml",
    queues: "queues: { etl: 70%, adhoc: 30% }\n",
    jobs: [
      [0, "etl", "24x2000/6x1500 1500 12x800"],
      [2, "adhoc", "12x1000"],
      [4, "etl", "8x1500/4x1000"],
      [7, "adhoc --executors 2", "2x700 1000 2x700 1000 6x500"],
      [10, "adhoc", "2x2000g 4x500"],
      [13, "etl --detach", "9x1200"],
      [16, "adhoc", "3x3000"],
      [19, "etl", "40x200"],
    ],
  },
  {
    title: "Hadoop's rules, with preemption of long tasks",
    vcores: 2,
    file: "queues.properties",
    queues: hadoop({
      "yarn.resourcemanager.scheduler.monitor.enable": "true",
      "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill": "4000",
      "yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor": "1",
    }),
    jobs: [
      [0, "etl", "4x20000"],
      [3, "adhoc", "6x2000"],
      [9, "adhoc", "4x1000/2x1000"],
      [14, "etl", "6x1500"],
      [24, "adhoc", "8x1000"],
    ],
  },
  {
    title: "Tasks that compute",
    vcores: 1,
    file: "queues.yaml",
    queues: "queues: { etl: 70%, adhoc: 30% }\n",
    jobs: [
      [0, "etl", "16x800c/4x500c"],
      [2, "adhoc", "8x500c"],
      [5, "etl", "8x400c/2x400c"],
      [8, "adhoc", "2x1000c 500 4x300c"],
      [11, "adhoc", "6x500c"],
    ],
  },
];

/** A long job borrows everything, and nothing takes it back. */
const TO_MEND = {
  queues: hadoop({}),
  goal: "root.adhoc.job.max<15s",
  jobs: [
    [0, "etl", "64x2000"],
    [3, "adhoc", "4x1000"],
    [9, "adhoc", "4x1000"],
    [15, "adhoc", "2x1500/2x500"],
  ] satisfies Arrival[],
};

function commandsIn(session: Session, env = {}) {
  const run = (...args: string[]) =>
    runCommand([...HEDDLE, ...args], { scratch: session.scratch, signal: session.signal, env });
  const text = async (...args: string[]) => (await run(...args)).lines.map((line) => line.text).join("\n");
  return {
    run,
    text,
    json: async <Value>(...args: string[]): Promise<Value> => JSON.parse(await text(...args, "--json")),
  };
}

async function saved(session: Session, name: string, text: string): Promise<string> {
  const file = join(await mkdtemp(join(session.scratch, "tuning-")), name);
  await writeFile(file, text);
  return file;
}

/** Runs jobs on two workers, and gives the snapshot's file. `applied` first replaces the queues of the running cluster. */
function record(
  session: Session,
  config: string,
  vcores: number,
  jobs: readonly Arrival[],
  applied?: string,
): Promise<string> {
  const args = [
    "up",
    "--workers",
    "2",
    "--worker-resources",
    `memory=${vcores}Gi,vcores=${vcores}`,
    "--config",
    config,
  ];
  return whileServing(session, args, async (url, state) => {
    const { run, text } = commandsIn(session, { HEDDLE_STATE: state, HEDDLE_CLUSTER: url });
    if (applied) await run("queues", "apply", applied);
    const submit = async ([at, flags, steps]: Arrival) => {
      await sleep(1000 * at, undefined, { signal: session.signal });
      const said = await text(
        "run",
        join(BENCH, "jobs", "staged.ts"),
        "--queue",
        ...flags.split(" "),
        "--",
        ...steps.split(" "),
      );
      if (flags.includes("--detach")) await run("wait", /application_\w+/.exec(said)?.[0] ?? "");
    };
    await Promise.all(jobs.map(submit));
    return saved(session, "snapshot.json", await text("snapshot"));
  });
}

async function replay(session: Session, snapshot: string, config: string): Promise<WorkloadResult> {
  const { runs } = await commandsIn(session).json<{ runs: [WorkloadResult] }>(
    "simulate",
    "workload",
    snapshot,
    "--config",
    config,
  );
  return runs[0];
}

async function searches(session: Session) {
  const rows = [];
  for (const { title, workload, file, text, goals, mistake } of planted(24)) {
    console.error(title);
    const files = [
      await saved(session, "day.json", JSON.stringify(workload)),
      "--config",
      await saved(session, file, text),
    ];
    const { lines, wallSeconds } = await commandsIn(session).run(
      "simulate",
      "tune",
      ...files,
      ...goals.flatMap((goal) => ["--goal", goal]),
      "--json",
    );
    const { changes, jitter, replays }: Tuning = JSON.parse(lines.map((line) => line.text).join(""));
    const isKnown = changes.length === 1 && changes[0]?.property.endsWith(mistake);
    rows.push({ title, jobs: workload.jobs.length, changes, isKnown, jitter, replays, wallSeconds });
  }
  return rows;
}

async function replays(session: Session) {
  const rows = [];
  for (const { title, vcores, file, queues, jobs } of MIXES) {
    console.error(title);
    const config = await saved(session, file, queues);
    const snapshot = await record(session, config, vcores, jobs);
    const { accuracy, cluster, jobs: each } = await replay(session, snapshot, config);
    rows.push({ title, accuracy, cluster, jobs: each, snapshot: await readFile(snapshot, "utf8") });
  }
  return rows;
}

async function mended(session: Session) {
  console.error("An answer on a live cluster");
  const [config, tuned] = [
    await saved(session, "queues.properties", TO_MEND.queues),
    await saved(session, "tuned.properties", ""),
  ];
  const snapshot = await record(session, config, 2, TO_MEND.jobs);
  const tuning = await commandsIn(session).json<Tuning>(
    "simulate",
    "tune",
    snapshot,
    "--config",
    config,
    "--goal",
    TO_MEND.goal,
    "--out",
    tuned,
  );
  const again = await replay(session, await record(session, config, 2, TO_MEND.jobs, tuned), tuned);
  const queues = ["root.adhoc", "root.etl"].map((queue) => ({
    queue,
    before: tuning.before.queues[queue]?.actual?.turnaround.max ?? Number.NaN,
    predicted: tuning.after.queues[queue]?.turnaround.max ?? Number.NaN,
    after: again.queues[queue]?.actual?.turnaround.max ?? Number.NaN,
  }));
  return { changes: tuning.changes, queues };
}

const inWords = (changes: Tuning["changes"]) =>
  changes.map(({ property, after }) => `${property.replace("yarn.scheduler.capacity.", "")} = ${after}`).join(", ");

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const [found, mixes, live] = [await searches(session), await replays(session), await mended(session)];
    const [{ before = 0, predicted = 0, after = 0 } = {}] = live.queues;
    const markdown = [
      "A day on 20 nodes, with one mistake in its queues.",
      table(
        ["Mistake", "Jobs", "Answer", "Copies on which it holds", "Replays", "Wall s"],
        found.map(({ title, jobs, changes, jitter, replays, wallSeconds }) => [
          title,
          String(jobs),
          inWords(changes),
          `${jitter?.held} of ${jitter?.copies}`,
          String(replays),
          figure(wallSeconds, 1),
        ]),
      ),
      "Jobs that contend on a live cluster, against the replay of its snapshot.",
      table(
        [
          "Mix",
          "Jobs within 10% or 1 s",
          "Median error, s",
          "Median error, %",
          "Preempted, actual",
          "Preempted, replay",
        ],
        mixes.map(({ title, accuracy, cluster }) => [
          title,
          `${accuracy?.close} of ${accuracy?.jobs}`,
          figure(accuracy?.seconds ?? Number.NaN),
          figure(100 * (accuracy?.share ?? Number.NaN), 1),
          String(cluster.actual?.preempted.containers),
          String(cluster.preempted.containers),
        ]),
      ),
      `For ${TO_MEND.goal}, the answer ${inWords(live.changes)} was applied to a live cluster, and the jobs were run again.`,
      table(
        ["Longest job, s", "Before", "Predicted", "After"],
        live.queues.map(({ queue, ...times }) => [queue, ...Object.values(times).map((seconds) => figure(seconds))]),
      ),
      ratioTable([
        {
          title: "Slowest search / two minutes",
          value: Math.max(...found.map(({ wallSeconds }) => wallSeconds)) / BUDGET_SECONDS,
          target: { atMost: 1 },
        },
        {
          title: "Worst median error of a replay / 10% or one second",
          value: Math.max(
            ...mixes.map(({ accuracy }) => Math.min(10 * (accuracy?.share ?? Infinity), accuracy?.seconds ?? Infinity)),
          ),
          target: { atMost: 1 },
        },
        {
          title: "Live gain / predicted gain",
          value: (before - after) / (before - predicted),
          target: { atLeast: 0.9 },
        },
      ]),
    ];
    const disagreements = found.flatMap(({ title, isKnown }) =>
      isKnown ? [] : `${title}: the answer is not the known one.`,
    );
    return { markdown, versions: [`Node ${process.versions.node}`], disagreements, raw: { found, mixes, live } };
  },
};
