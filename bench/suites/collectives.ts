import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BENCH, type Command, runCommand } from "../harness/command.js";
import { HEDDLE, heddle } from "../harness/engines.js";
import { PEERS, toolVersion } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { median } from "../harness/trials.js";

const SIZES = [2, 4];
const LARGEST = { title: "64 MiB", length: 2 ** 23, calls: 2, atMost: 1 };
const PAYLOADS = [
  { title: "8 B", length: 1, calls: 10_000, atMost: 4 },
  { title: "1 MiB", length: 2 ** 17, calls: 200, atMost: 2 },
  LARGEST,
];
const WORK = PAYLOADS.flatMap(({ length, calls }) => [String(length), String(calls)]);

interface Contender {
  readonly name: string;
  readonly version: string;
  command(size: number): Command;
}

/** One payload in one fresh run. */
interface Measurement {
  readonly engine: string;
  readonly size: number;
  readonly length: number;
  readonly checksum: number;
  /** The time of one call, in each batch. */
  readonly seconds: readonly number[];
  readonly extraBytes?: number;
}

async function openMpi(session: Session): Promise<Contender> {
  const remedy =
    "Install OpenMPI and a C compiler (openmpi-bin, libopenmpi-dev and gcc on Debian), or pass --engines heddle.";
  const version = await toolVersion(session, ["mpirun", "--version"], remedy);
  const program = join(session.scratch, "allreduce");
  await toolVersion(session, ["mpicc", "-O2", "-o", program, join(PEERS, "allreduce.c")], remedy);
  const settings = (size: number) => ({
    pml: "ob1",
    btl: "tcp,self",
    btl_tcp_if_include: "lo",
    oob_tcp_if_include: "lo",
    // Otherwise ranks that share a core poll through each other's time slices.
    mpi_yield_when_idle: size > availableParallelism() ? "1" : "0",
  });
  return {
    name: "openmpi",
    version: version.replace(/^mpirun \((.*)\)/, "$1"),
    command: (size) => [
      "mpirun",
      ...["--allow-run-as-root", "--oversubscribe", "-n", String(size)],
      ...Object.entries(settings(size)).flatMap((setting) => ["--mca", ...setting]),
      program,
      ...WORK,
    ],
  };
}

async function contenders(session: Session): Promise<Contender[]> {
  const peers = session.engines.includes("openmpi") ? [await openMpi(session)] : [];
  if (!session.engines.includes("heddle")) return peers;
  const { version } = await heddle(session);
  const job = join(BENCH, "jobs", "allreduce.ts");
  return [
    ...peers,
    { name: "heddle", version, command: (size) => [...HEDDLE, "run", job, "--", String(size), ...WORK] },
  ];
}

/** Each member's element i is i % 1000 + rank. */
function expectedChecksum({ length, size }: Measurement): number {
  const rest = length % 1000;
  const ramp = ((length - rest) / 1000) * 499_500 + (rest * (rest - 1)) / 2;
  return size * ramp + (length * size * (size - 1)) / 2;
}

export const suite: Suite = {
  engines: ["heddle", "openmpi"],
  async run(session) {
    const engines = await contenders(session);
    const raw: Measurement[] = [];
    for (let run = 1; run <= session.runs; run++) {
      for (const size of SIZES) {
        for (const { name, command } of engines) {
          console.error(`Allreduce, ${size} members, ${name}, run ${run} of ${session.runs}`);
          const { lines } = await runCommand(command(size), session);
          for (const { text } of lines) if (text.startsWith("{")) raw.push({ engine: name, size, ...JSON.parse(text) });
        }
      }
    }
    const found = (engine: string, size: number, length: number) =>
      raw.filter((one) => one.engine === engine && one.size === size && one.length === length);
    const ms = (...key: Parameters<typeof found>) => 1000 * median(found(...key).map(({ seconds }) => median(seconds)));
    const ratios = SIZES.flatMap((size) =>
      PAYLOADS.map(({ title, length, atMost }) => ({
        title: `${title}, ${size} members: heddle / openmpi`,
        value: ms("heddle", size, length) / ms("openmpi", size, length),
        target: { atMost },
      })),
    );
    const memory = SIZES.map((size) => {
      const payload = 8 * LARGEST.length;
      const extra = median(found("heddle", size, LARGEST.length).map(({ extraBytes = 0 }) => extraBytes));
      return {
        title: `${LARGEST.title}, ${size} members: heddle's extra memory, with the result / payload`,
        // During a call, the job still holds the result of the one before.
        value: (extra - payload) / payload,
        target: { atMost: 2 },
      };
    });
    return {
      markdown: [
        "Allreduce (sum of Float64), both over TCP loopback. Heddle's `allReduce(array, sum)` returns a new array from each call. OpenMPI's `MPI_Allreduce` writes into one that it reuses, by its default algorithms; it polls while it waits, and yields if ranks outnumber cores.",
        table(
          ["Members", "Engine", ...PAYLOADS.map(({ title }) => `${title}, ms`)],
          SIZES.flatMap((size) =>
            engines.map(({ name }) => [
              String(size),
              name,
              ...PAYLOADS.map(({ length }) => figure(ms(name, size, length), 3)),
            ]),
          ),
        ),
        ratioTable([...ratios, ...memory]),
      ],
      versions: engines.map(({ version }) => version),
      disagreements: raw
        .filter((one) => one.checksum !== expectedChecksum(one))
        .map((one) => `Allreduce of ${one.length}: ${one.engine} gave ${one.checksum}, not ${expectedChecksum(one)}`),
      raw,
    };
  },
};
