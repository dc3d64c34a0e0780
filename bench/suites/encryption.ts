import { runCommand } from "../harness/command.js";
import { type Engine, heddle } from "../harness/engines.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, table } from "../harness/tables.js";
import { compare, median, medianOf, report } from "../harness/trials.js";

const PAYLOADS = [
  { title: "8 B", length: 1, calls: 2000 },
  { title: "1 MiB", length: 2 ** 17, calls: 50 },
  { title: "64 MiB", length: 2 ** 23, calls: 1 },
];
/** Each executor takes itself for a host of its own, and so fetches the other's files through a socket. */
const APART = { NODE_OPTIONS: "--import=data:text/javascript,process.env.HEDDLE_EXECUTOR_HOST=process.pid" };

/** Loopback, in a spelling that Heddle takes for another machine, so only the encryption differs. */
const AS_IF_REMOTE = "::ffff:127.0.0.1";

/** The median milliseconds of one call, for each engine and then each payload. */
async function allreduce(session: Session, engines: readonly Engine[]): Promise<number[][]> {
  const work = PAYLOADS.flatMap(({ length, calls }) => [String(length), String(calls)]);
  const found: { name: string; length: number; seconds: number[] }[] = [];
  for (let run = 1; run <= session.runs; run++) {
    for (const { name, command } of engines) {
      console.error(`Allreduce, ${name}, run ${run} of ${session.runs}`);
      const { lines } = await runCommand(command("allreduce", ["2", ...work], session.scratch), session);
      for (const { text } of lines) if (text.startsWith("{")) found.push({ name, ...JSON.parse(text) });
    }
  }
  const runsOf = (name: string, length: number) => found.filter((one) => one.name === name && one.length === length);
  return engines.map(({ name }) =>
    PAYLOADS.map(({ length }) => 1000 * median(runsOf(name, length).map(({ seconds }) => median(seconds)))),
  );
}

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const engines = [
      { ...(await heddle(session)), name: "plain" },
      { ...(await heddle(session, ["--driver-host", AS_IF_REMOTE])), name: "encrypted" },
    ];
    const apart = engines.map((engine) => ({
      ...engine,
      env: APART,
      command: (job: string) => engine.command(job, [String(session.sizeMib)], session.scratch),
    }));
    const shuffle = await compare(session, { job: "shuffle", title: `Shuffle of ${session.sizeMib} MiB` }, apart);
    const start = await compare(session, { job: "tiny", title: "A tiny job" }, engines);
    const [plain = [], encrypted = []] = await allreduce(session, engines);
    const row = (title: string, before = Number.NaN, after = Number.NaN) => [
      title,
      figure(before, 3),
      figure(after, 3),
      figure(after / before),
    ];
    const rows = [
      row(`${shuffle.workload.title}, s`, ...engines.map(({ name }) => medianOf(shuffle, name, "jobSeconds"))),
      row("Start to first result, s", ...engines.map(({ name }) => medianOf(start, name, "firstResultSeconds"))),
      ...PAYLOADS.map(({ title }, at) => row(`Allreduce of ${title}, ms`, plain[at], encrypted[at])),
    ];
    return report([shuffle, start], engines, [table(["Two executors", "Plain", "Encrypted", "Ratio"], rows)]);
  },
};
