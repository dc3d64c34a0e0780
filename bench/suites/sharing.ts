import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BENCH, type Completed, runCommand } from "../harness/command.js";
import { HEDDLE } from "../harness/engines.js";
import { whileServing } from "../harness/serving.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { median } from "../harness/trials.js";

const WORKER = "memory=2Gi,vcores=1";
const QUEUES = "queues: { etl: 70%, adhoc: 30% }";
const WARNING_SECONDS = 15;
/** What the neighbour does, and how much longer the small job may take beside it. */
const NEIGHBOURS = [
  { title: "an idle job", args: ["idle"], mostSeconds: 3 },
  { title: "a job of 2 s tasks", args: ["busy", "1000", "2000"], mostSeconds: 2 },
  { title: "a job of 10 min tasks", args: ["busy", "1000", "600000"], mostSeconds: WARNING_SECONDS },
];

/** The `heddle` command, on one manager. */
class Cluster {
  constructor(
    private readonly session: Session,
    private readonly url: string,
    private readonly state: string,
  ) {}

  readonly job = (queue: string, ...args: string[]) => [
    "run",
    join(BENCH, "jobs", "neighbour.ts"),
    "--queue",
    queue,
    "--",
    ...args,
  ];

  run(args: readonly string[], signal = this.session.signal, onLine?: () => void): Promise<Completed> {
    const env = { HEDDLE_STATE: this.state, HEDDLE_CLUSTER: this.url };
    return runCommand([...HEDDLE, ...args], { scratch: this.session.scratch, signal, env, ...(onLine && { onLine }) });
  }

  /** Runs `use` once the command has printed a line, and then stops the command. */
  async beside<T>(args: readonly string[], use: (running: Promise<Completed>) => Promise<T>): Promise<T> {
    const stop = new AbortController();
    let spoke = () => {};
    const spoken = new Promise<void>((resolve) => (spoke = resolve));
    const running = this.run(args, AbortSignal.any([this.session.signal, stop.signal]), spoke);
    try {
      await Promise.race([spoken, running]);
      return await use(running);
    } finally {
      stop.abort();
      await running.catch(() => {});
    }
  }
}

async function onCluster<T>(session: Session, workers: number, use: (cluster: Cluster) => Promise<T>): Promise<T> {
  const config = join(await mkdtemp(join(session.scratch, "sharing-")), "queues.yaml");
  await writeFile(config, QUEUES);
  const args = ["up", "--workers", String(workers), "--worker-resources", WORKER, "--config", config];
  return whileServing(session, args, (url, state) => use(new Cluster(session, url, state)));
}

async function medianOf(session: Session, title: string, measure: () => Promise<number>): Promise<number> {
  const seconds: number[] = [];
  for (let run = 1; run <= session.runs; run++) {
    console.error(`${title}, run ${run} of ${session.runs}`);
    seconds.push(await measure());
  }
  return median(seconds);
}

function smallJobs(session: Session) {
  return onCluster(session, 2, async (cluster) => {
    const small = async (queue: string) => (await cluster.run(cluster.job(queue, "small"))).wallSeconds;
    const alone = await medianOf(session, "A small job alone", () => small("etl"));
    const beside = [];
    for (const { title: neighbour, args, mostSeconds } of NEIGHBOURS) {
      for (const queue of ["etl", "adhoc"]) {
        const title = `Beside ${neighbour}, in ${queue === "etl" ? "its queue" : "another queue"}`;
        const seconds = await medianOf(session, title, () =>
          cluster.beside(cluster.job("etl", ...args), () => small(queue)),
        );
        beside.push({ title, seconds, mostSeconds });
      }
    }
    const { lines } = await cluster.run(cluster.job("etl", "actions", "8", "1000"));
    const actions: number[] = JSON.parse(lines[0]?.text ?? "[]");
    return { alone, beside, actions };
  });
}

/** 48 tasks of 250 ms, on one worker, which a second may join after 2 s. */
function growing(session: Session, isJoined: boolean): Promise<number> {
  const secondsOf = async (running: Promise<Completed>) => Number((await running).lines.at(-1)?.text);
  return medianOf(session, isJoined ? "A worker joins" : "One worker", () =>
    onCluster(session, 1, (cluster) =>
      cluster.beside(cluster.job("etl", "growing", "48", "250"), async (running) => {
        if (!isJoined) return secondsOf(running);
        await sleep(2000);
        return cluster.beside(["worker", "--resources", WORKER], () => secondsOf(running));
      }),
    ),
  );
}

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const { alone, beside, actions } = await smallJobs(session);
    const [fixed, grown] = [await growing(session, false), await growing(session, true)];
    const markdown = [
      table(
        ["A small job", "Wall s"],
        [["Alone", figure(alone)], ...beside.map(({ title, seconds }) => [title, figure(seconds)])],
      ),
      table(
        ["A small action of a context", "Seconds"],
        ["Alone", "Beside an action of 1 s tasks"].map((title, at) => [title, figure(actions[at] ?? Number.NaN, 3)]),
      ),
      table(
        ["48 tasks of 250 ms", "Seconds"],
        [
          ["One worker", figure(fixed)],
          ["A second joins after 2 s", figure(grown)],
        ],
      ),
      ratioTable([
        ...beside.map(({ title, seconds, mostSeconds }) => ({
          title: `${title}: s more than alone`,
          value: seconds - alone,
          target: { atMost: mostSeconds },
        })),
        { title: "Speed-up as a worker joins", value: fixed / grown, target: { atLeast: 1.2 } },
      ]),
    ];
    const raw = { alone, beside, actions, fixed, grown };
    return { markdown, versions: [`Node ${process.versions.node}`], disagreements: [], raw };
  },
};
