// What `tune` and `size` share: their executors, their progress, and how they tell of goals.
import { constants } from "node:fs";
import { access, realpath, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { counted, HeddleError, roughDuration } from "@heddle/base";
import { connect } from "@heddle/datasets";
import type { GoalResult, SearchOptions, SearchProgress, Sturdiness, Tuning } from "@heddle/mock-scheduler";
import type { Runner, runTrial } from "@heddle/mock-scheduler/internal";
import { TRIALS_ENTRY } from "../../own-packages.js";
import type { InputFlags } from "./inputs.js";
import { type Block, tableOf } from "./report.js";
import { amount, time } from "./values.js";

const PROGRESS_EVERY_MS = 5000;

export interface SearchFlags extends InputFlags {
  readonly goal: readonly string[];
  readonly budget?: number;
  readonly executors?: number;
}

/** Runs a search, each of whose replays is a task of a dataset job on this machine's cores. */
export async function onExecutors<Result>(
  { goal: goals, budget: budgetMs, executors }: SearchFlags,
  search: (options: SearchOptions, runner: Runner) => Promise<Result>,
): Promise<Result> {
  let [told, toldAt] = ["", 0];
  function onProgress({ replays, elapsedMs, budgetMs, best }: SearchProgress): void {
    if (elapsedMs < toldAt + (best === told ? PROGRESS_EVERY_MS : PROGRESS_EVERY_MS / 5)) return;
    [told, toldAt] = [best, elapsedMs];
    const line = `heddle: ${roughDuration(elapsedMs)} of ${roughDuration(budgetMs)}, ${counted(replays, "replay")}${best && `: ${best}`}.`;
    console.error(process.stderr.isTTY ? `\r\x1b[K${line}` : line);
  }
  // Executors are on this machine, so they load the simulator from this installation, and it need not travel.
  const entry = fileURLToPath(TRIALS_ENTRY);
  let context: ReturnType<typeof connect> | undefined;
  const open: Runner["open"] = (study) => {
    // Only now, since the first replay keeps this thread from its executors.
    const connected = connect({ cluster: "local", executors, speculation: false });
    context = connected;
    const shared = connected.then((ctx) => ctx.broadcast(study));
    return async (trials) => {
      const [ctx, handle] = await Promise.all([connected, shared]);
      return ctx
        .parallelize(trials, { partitions: trials.length })
        .map((trial) => (createRequire(entry)(entry).runTrial as typeof runTrial)(handle.value, trial))
        .collect();
    };
  };
  try {
    return await search({ goals, budgetMs, onProgress }, { parallelism: executors ?? availableParallelism(), open });
  } finally {
    await (await context)?.close();
  }
}

/** Refuses before a search what would fail after it, or would replace another of its files. */
export async function checkOutput(
  flag: string,
  file: string | undefined,
  others: readonly (string | undefined)[],
): Promise<void> {
  if (file === undefined) return;
  const refuse = (why: string) =>
    new HeddleError("FILE_UNWRITABLE", `${file} cannot be written: ${why}. Choose another ${flag}.`);
  const existing = await realpath(file).catch(() => undefined);
  for (const other of others)
    if (other !== undefined && (await realpath(other).catch(() => resolve(other))) === (existing ?? resolve(file)))
      throw refuse("the command has another use for it");
  if (existing && (await stat(existing)).isDirectory()) throw refuse("it is a folder");
  await access(existing ?? dirname(file), constants.W_OK).catch(({ code }) => {
    throw refuse(code === "ENOENT" ? "its folder does not exist" : code);
  });
}

export const goalTable = (goals: readonly GoalResult[]): Block =>
  tableOf(goals, {
    GOAL: ({ goal }) => goal,
    BEFORE: ({ before, unit }) => amount(before, unit),
    AFTER: ({ after, unit }) => amount(after, unit),
    MET: ({ met }) => (met ? "yes" : "no"),
  });

export function describeJitter({ copies, held }: Sturdiness): string {
  if (copies === 0)
    return "There was no time to check this on jittered copies of the workload. Give a larger --budget.";
  const count = `The goals also hold on ${held} of ${copies} jittered copies of the workload.`;
  return held >= 0.75 * copies
    ? count
    : `${count.replace("also hold on", "hold on only")} So they may well be missed on another day.`;
}

export const describeEffort = ({ replays, seconds, ranOut }: Pick<Tuning, "replays" | "seconds" | "ranOut">): string =>
  `The search took ${counted(replays, "replay")} and ${time(seconds)}.${ranOut ? " Its time ran out, so a larger --budget may find more." : ""}`;
