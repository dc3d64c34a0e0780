import { readFileSync } from "node:fs";
import { mkdtemp, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type ApplicationFilter, type Client, createClient } from "heddle/client";
import { BENCH, runCommand } from "../harness/command.js";
import { whileServing } from "../harness/serving.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, percentile, ratioTable, table } from "../harness/tables.js";
import { APPLICATIONS, applicationAt, DAY_MS, QUEUE_FILE, RARE } from "../history/shape.js";

const PAGE = 50;
const REQUESTS = 100;
const TARGET_MS = 100;

type Made = ReturnType<typeof applicationAt>;
type Case = readonly [title: string, filter: ApplicationFilter, matches: (made: Made, number: number) => boolean];

function casesFor(rare: { id: string; startedTime: number }): Case[] {
  const before = rare.id.replace(/\d+$/, "1000");
  return [
    ["the newest", {}, () => true],
    ["99,000 deep", { before }, (_, number) => number < 1000],
    ["a user", { user: "user-0" }, ({ user }) => user === "user-0"],
    ["a queue", { queue: "q3" }, ({ queue }) => queue === "root.q3"],
    ["a state", { states: ["FAILED"] }, ({ status }) => status === "FAILED"],
    ["the last day", { startedTimeBegin: Date.now() - DAY_MS }, () => true],
    ["a name", { name: "report-7.ts" }, ({ name }) => name === "report-7.ts"],
    ["a rare user", { user: "rare" }, (_, number) => number === RARE],
    ["a rare queue", { queue: "rare" }, (_, number) => number === RARE],
    ["a rare state", { states: ["KILLED"] }, (_, number) => number === RARE],
    ["a rare age", { startedTimeEnd: rare.startedTime }, (_, number) => number <= RARE],
    ["a rare name", { name: "rare.ts" }, (_, number) => number === RARE],
    ["a rare type", { applicationTypes: ["rare"] }, (_, number) => number === RARE],
    ["either of two rare tags", { applicationTags: ["rare", "absent"] }, (_, number) => number === RARE],
    ["a user and a state that never meet", { user: "user-1", states: ["FAILED"] }, () => false],
  ];
}

async function timed<Result>(count: number, ask: () => Promise<Result>) {
  const [times, first] = [[] as number[], performance.now()];
  const result = await ask();
  for (times.push(performance.now() - first); times.length < count; ) {
    const began = performance.now();
    await ask();
    times.push(performance.now() - began);
  }
  return { result, p50: percentile(times, 0.5), p99: percentile(times, 0.99) };
}

async function pages(administrator: Client, url: string) {
  const [rare] = await administrator.applications({ user: "rare" });
  const { token } = await administrator.createToken({ role: "user", user: "user-0" });
  const callers = { administrator, "user-0": createClient({ cluster: url, token }) };
  const numbers = Array.from({ length: APPLICATIONS }, (_, index) => index + 1);
  const rows = [];
  for (const [title, filter, matches] of casesFor(rare ?? { id: "", startedTime: 0 })) {
    for (const [caller, client] of Object.entries(callers)) {
      const expected = numbers.filter((number) => {
        const made = applicationAt(number);
        return (client === administrator || made.user === caller) && matches(made, number);
      });
      const { result, ...times } = await timed(REQUESTS, () => client.applications({ ...filter, limit: PAGE }));
      const isRight = String(result.map(({ id }) => Number(id.split("_")[2]))) === String(expected.slice(-PAGE));
      rows.push({ title, caller, found: result.length, isRight, ...times });
    }
  }
  const { p50: usageMs } = await timed(5, () => administrator.usage({ stepMs: DAY_MS }));
  return { rows, usageMs };
}

/** Leaves out the pages of the store's file, which the system takes back as it needs them. */
function ownMib(state: string): number {
  const { pid } = JSON.parse(readFileSync(join(state, "manager.json"), "utf8"));
  return Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

async function serve<Result>(session: Session, folder: string, name: string, use: (url: string) => Promise<Result>) {
  const [state, began] = [join(folder, name), performance.now()];
  const measure = async (url: string) => {
    const [startMs, startMib] = [performance.now() - began, ownMib(state)];
    return { name, startMs, startMib, result: await use(url), endMib: ownMib(state) };
  };
  return whileServing(session, ["manager", "--config", join(folder, "queues.yaml")], measure, {}, state);
}

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const { scratch, signal } = session;
    const folder = await mkdtemp(join(scratch, "history-"));
    const state = join(folder, "full");
    await writeFile(join(folder, "queues.yaml"), QUEUE_FILE);
    const filler = [process.execPath, "--import", "tsx", join(BENCH, "history", "fill.ts"), state] as const;
    const { wallSeconds } = await runCommand(filler, { scratch, signal });
    const empty = await serve(session, folder, "empty", async () => {});
    const full = await serve(session, folder, "full", (url) => pages(createClient({ cluster: url, state }), url));
    const { rows, usageMs } = full.result;
    const { size } = await stat(join(state, "store", "data.mdb"));
    const markdown = [
      `${APPLICATIONS} ended applications, written in ${figure(wallSeconds, 0)} s into ${figure(size / 2 ** 20, 0)} MiB. ` +
        `Each page of ${PAGE} is asked for ${REQUESTS} times through the client. Half are user-0's. ` +
        `A month's usage by user and day takes ${figure(usageMs, 0)} ms.`,
      table(
        ["Page of", "As", "Found", "p50, ms", "p99, ms"],
        rows.map(({ title, caller, found, p50, p99 }) => [title, caller, `${found}`, figure(p50, 1), figure(p99, 1)]),
      ),
      table(
        ["History", "Start, ms", "Own memory at the start, MiB", "At the end, MiB"],
        [empty, full].map(({ name, startMs, startMib, endMib }) => [
          name,
          ...[startMs, startMib, endMib].map((each) => figure(each, 0)),
        ]),
      ),
      ratioTable([
        { title: "Worst p99, ms", value: Math.max(...rows.map(({ p99 }) => p99)), target: { atMost: TARGET_MS } },
      ]),
    ];
    const disagreements = rows.flatMap(({ title, caller, isRight }) =>
      isRight ? [] : `The page of ${title} is wrong for ${caller}.`,
    );
    return { markdown, versions: [`Node ${process.versions.node}`], disagreements, raw: { empty, full } };
  },
};
