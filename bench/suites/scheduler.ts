import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { hadoopChurner } from "../churn/hadoop.js";
import { HeddleChurner } from "../churn/heddle.js";
import { type Audit, type Churner, type Meter, type Shape, shapeOf } from "../churn/shape.js";
import { ROOT, runCommand } from "../harness/command.js";
import { toolVersion } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";

const TARGET = 5;
const CASES = [
  { depth: 1, nodes: 100 },
  { depth: 3, nodes: 1000 },
  { depth: 3, nodes: 10_000 },
].flatMap((cluster) => [1, 4].map((sizes) => ({ ...cluster, sizes })));

/** The allocations of one of Hadoop's turns. Heddle's have `TARGET` times as many, so that they last about as long. */
const TURN = 20_000;
const TURNS_EACH_RUN = 2;
const MOST_WARMING_TURNS = 30;
const SLACK = 0.03;
/** With four sizes Hadoop keeps about a tenth of the cluster for containers that do not fit yet. */
const LEAST_FULLNESS = 0.8;

interface Side {
  readonly engine: string;
  readonly churner: Churner;
}

interface Result {
  readonly engine: string;
  readonly rate: number;
  readonly wasWarm: boolean;
  readonly meters: readonly Meter[];
  readonly audit: Audit;
}

const rateBetween = (from: Meter | undefined, to: Meter | undefined): number =>
  from && to ? (to.allocations - from.allocations) / (to.cpuSeconds - from.cpuSeconds) : Number.NaN;

/** Whether the last turn was hardly quicker than the one before, and hardly anything was compiled in either. */
function isWarm(meters: readonly Meter[]): boolean {
  const [first, second, last] = meters.slice(-3);
  if (!first || !last) return false;
  const compiling = (last.compilingSeconds ?? 0) - (first.compilingSeconds ?? 0);
  return (
    rateBetween(second, last) < (1 + SLACK) * rateBetween(first, second) &&
    compiling < SLACK * (last.cpuSeconds - first.cpuSeconds)
  );
}

/** The sides take turns, so that a slow spell of the machine falls on both. */
async function measure({ runs, signal }: Session, sides: readonly Side[], shape: Shape) {
  const trials: (Side & { meters: Meter[] })[] = [];
  for (const side of sides) trials.push({ ...side, meters: [await side.churner.fill(shape)] });
  const turn = async () => {
    await breathe(undefined, { signal });
    for (const { engine, churner, meters } of trials)
      meters.push(await churner.churn(engine === "hadoop" ? TURN : TURN * TARGET));
  };
  const cold = new Set(trials);
  for (let count = 0; count < MOST_WARMING_TURNS && cold.size > 0; count++) {
    await turn();
    for (const trial of cold) if (isWarm(trial.meters)) cold.delete(trial);
  }
  const turns = TURNS_EACH_RUN * runs;
  for (let count = 0; count < turns; count++) await turn();

  const results: Result[] = [];
  for (const trial of trials) {
    const { engine, churner, meters } = trial;
    results.push({
      wasWarm: !cold.has(trial),
      engine,
      rate: rateBetween(meters.at(-1 - turns), meters.at(-1)),
      meters,
      audit: await churner.audit(),
    });
  }
  return results;
}

function faultsOf({ applications, wanted }: Shape, { wasWarm, audit }: Result): string[] {
  const { given, running, waiting, fullness } = audit;
  const all = applications.length * wanted;
  return [
    !wasWarm && `was still warming up after ${MOST_WARMING_TURNS} turns`,
    given !== running && `counts ${running} running containers, but has handed out ${given}`,
    running + waiting !== all && `has ${running} containers running and ${waiting} waiting, but was asked for ${all}`,
    !(fullness >= LEAST_FULLNESS && fullness <= 1) && `fills ${figure(100 * fullness, 1)}% of the cluster`,
  ].filter((fault) => fault !== false);
}

async function compare(session: Session, sides: readonly Side[]) {
  const rows = [];
  for (const { depth, nodes, sizes } of CASES) {
    const title = `${10 ** depth} leaves, ${nodes} nodes, ${sizes === 1 ? "one size" : `${sizes} sizes`}`;
    const shape = shapeOf(depth, nodes, sizes);
    const results = await measure(session, sides, shape);
    console.error(`${title}: ${results.map(({ engine, rate }) => `${engine} ${figure(rate, 0)}`).join(", ")}`);
    const faults = results.flatMap((result) =>
      faultsOf(shape, result).map((it) => `${title}: ${result.engine} ${it}.`),
    );
    rows.push({ title, nodes, sizes, results, faults });
  }
  return rows;
}

export const suite: Suite = {
  engines: ["heddle", "hadoop"],
  async run(session) {
    const versions = [`Node ${process.versions.node}`];
    if (session.engines.includes("hadoop")) {
      const java = await toolVersion(session, ["java", "--version"], "Install a JDK, or pass --engines heddle.");
      await runCommand([join(ROOT, "interop", "install.sh"), "hadoop"], session);
      versions.push(`Hadoop 3.4.2 on ${java}`);
    }
    const sides = session.engines.map((engine) => ({
      engine,
      churner: engine === "hadoop" ? hadoopChurner() : new HeddleChurner(),
    }));
    const rows = await compare(session, sides).finally(() => Promise.all(sides.map(({ churner }) => churner.stop())));

    const rateOf = (row: (typeof rows)[number] | undefined, name: string) =>
      row?.results.find(({ engine }) => engine === name)?.rate ?? Number.NaN;
    const versus = rows.map((row) => ({
      title: `${row.title}: heddle / hadoop`,
      value: rateOf(row, "heddle") / rateOf(row, "hadoop"),
      target: { atLeast: TARGET },
    }));
    const growth = rows
      .filter(({ nodes }) => nodes === 10_000)
      .map((row) => {
        const smaller = rows.find(({ nodes, sizes }) => nodes === 1000 && sizes === row.sizes);
        const value = rateOf(smaller, "heddle") / rateOf(row, "heddle");
        return { title: `${row.title}: heddle's cost / with 1000 nodes`, value, target: { atMost: 2 } };
      });
    return {
      markdown: [
        "A full cluster, with ten applications in each leaf queue. Each allocation includes a request and a release. " +
          "Seconds are the whole process's CPU time.",
        table(
          ["Cluster", "Engine", "Allocations a second", "Running", "Full %", "Reserved nodes"],
          rows.flatMap(({ title, results }) =>
            results.map(({ engine, rate, audit: { running, fullness, reservedNodes } }) => [
              title,
              engine,
              figure(rate, 0),
              String(running),
              figure(100 * fullness, 1),
              String(reservedNodes),
            ]),
          ),
        ),
        ratioTable([...versus, ...growth]),
      ],
      versions,
      disagreements: rows.flatMap(({ faults }) => faults),
      raw: rows,
    };
  },
};
