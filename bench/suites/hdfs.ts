import { join } from "node:path";
import { startHdfs } from "../../interop/hdfs.js";
import { tool } from "../../interop/tools.js";
import { BENCH, type Command, ROOT, runCommand } from "../harness/command.js";
import { type Engine, HEDDLE, heddle } from "../harness/engines.js";
import { PEERS } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { compare, medianOf, report } from "../harness/trials.js";

type Hdfs = Awaited<ReturnType<typeof startHdfs>>;

const TARGET = 1.5;
const WARM_PASSES = 4;

/** Each client in a fresh process, and again once its compiler has had a pass to warm up. */
async function enginesOf(session: Session, mib: number): Promise<Engine[]> {
  const clients: { name: string; version: string; start: Command }[] = [
    { ...(await heddle(session)), start: [...HEDDLE, "run", join(BENCH, "jobs", "hdfs-stream.ts"), "--"] },
    {
      name: "hadoop",
      version: "Hadoop 3.4.2",
      start: ["java", "-XX:-UsePerfData", "-cp", tool("hadoop", "lib/*"), join(PEERS, "HdfsStream.java")],
    },
  ];
  return clients
    .filter(({ name }) => session.engines.includes(name))
    .flatMap(({ name, version, start }) =>
      [false, true].map((warm) => ({
        name: warm ? `${name}-warm` : name,
        version,
        warm,
        command: (verb, [, path = ""]) => [...start, `${warm ? WARM_PASSES : 1}`, verb, path, `${mib}`],
      })),
    );
}

async function measure(session: Session, { ask, place }: Hdfs) {
  const mib = 4 * session.sizeMib;
  const engines = await enginesOf(session, mib);
  const [input, output] = [await place(), await place()];

  // One request at a time, though a trial asks about all its passes at once.
  let queue = Promise.resolve<unknown>(undefined);
  const checksumOf = (path: unknown) => {
    queue = queue.then(async () => [...(await ask("checksum", `${path}`)), ...(await ask("remove", `${path}`))]);
    return queue;
  };
  // This makes the input, and warms the servers.
  const [first] = engines;
  const once = { ...session, runs: 1 };
  await compare(once, { job: "write", title: "Making the input", argument: input }, first ? [first] : []);
  const reading = { job: "read", title: `Reading ${mib} MiB`, argument: `${input}-0` };
  await compare(once, { ...reading, title: "Warming the datanode" }, first ? [first] : []);

  const writing = { job: "write", title: `Writing ${mib} MiB`, argument: output, answer: checksumOf };
  const comparisons = [await compare(session, reading, engines), await compare(session, writing, engines)];
  const ratios = comparisons.flatMap((each) =>
    ["", "-warm"].map((state) => ({
      title: `${each.workload.title}: heddle${state} / hadoop${state}`,
      value: medianOf(each, `heddle${state}`, "jobSeconds") / medianOf(each, `hadoop${state}`, "jobSeconds"),
      target: { atMost: TARGET },
    })),
  );
  const rows = comparisons.flatMap((each) =>
    engines.map(({ name }) => [
      each.workload.title,
      name,
      figure(medianOf(each, name, "jobSeconds")),
      figure(medianOf(each, name, "peakMib"), 0),
    ]),
  );
  return report(comparisons, engines, [table(["Job", "Engine", "Job s", "Peak MiB"], rows), ratioTable(ratios)]);
}

export const suite: Suite = {
  engines: ["heddle", "hadoop"],
  async run(session) {
    await runCommand([join(ROOT, "interop", "install.sh"), "hadoop"], session);
    // With one copy the servers do least, so the clients' share of the time is largest.
    const settings = { "dfs.blocksize": "128m" };
    const hdfs = await startHdfs({ scheme: "hdfs", hosts: ["localhost"], settings, isTuned: true });
    return measure(session, hdfs).finally(hdfs.stop);
  },
};
