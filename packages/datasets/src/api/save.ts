import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import type { Store } from "@heddle/storage";
import { locate, outputFor, savingOf } from "@heddle/storage/internal";
import type { ActionOptions } from "../driver/actions/results.js";
import { save } from "../driver/actions/save.js";
import type { Session } from "../driver/session.js";
import { CheckpointFormat, CheckpointOutput } from "../executor/checkpoint-file.js";
import { builtin, classesOf, type Plan, planOf } from "../plan/plan.js";
import { read } from "./sources.js";
import { aggregate } from "./summarize.js";

/** A call of a save method. A format that depends on all the records has them cached, so that they are computed once. */
export async function saveAs(session: Session, plan: Plan, ...call: Parameters<typeof savingOf>): Promise<void> {
  const saving = savingOf(...call);
  const [{ planner }, { name, signal }] = [session, saving];
  const { survey, format } = outputFor(saving);
  if (!survey) return void (await save(session, plan, async () => format(), saving));
  const kept = planner.isCached(plan) ? plan : planOf(name, { kind: "map", fn: builtin("itself") }, [plan]);
  planner.cache(kept);
  try {
    await save(
      session,
      kept,
      async () => format(await aggregate(session, kept, { ...survey, name }, { signal })),
      saving,
    );
  } finally {
    if (kept !== plan) planner.uncache(kept);
  }
}

export interface CheckpointOptions extends ActionOptions {
  /** Every executor must see it. Default: the driver's `TMPDIR`, which serves where all run on one machine. */
  readonly directory?: string;
  /** By default, the one that the directory's scheme names. */
  readonly fileSystem?: Store;
}

/** Writes the dataset to files, and returns a plan that reads them and has no lineage. */
export async function checkpoint(session: Session, plan: Plan, options: CheckpointOptions = {}): Promise<Plan> {
  const { store, path: directory } = locate(options.directory ?? tmpdir(), options.fileSystem);
  const path = `${directory}/heddle-checkpoint-${randomUUID()}`;
  session.leftovers.add({ remove: () => store.remove(path), removeNow: () => store.removeNow?.(path) });
  const files = await save(session, plan, async () => new CheckpointOutput(), {
    name: "checkpoint",
    path,
    fileSystem: store,
    signal: options.signal,
    mode: "error",
    singleFile: false,
    codec: undefined,
    partitionBy: [],
  });
  const run = await session.planner.runOf(plan);
  const { last } = run.stage;
  const inherited = { hashed: last.hashed === true, keyKinds: run.keyKindsOf(last), classes: classesOf(plan) };
  return read(session, new CheckpointFormat(store, files), { inherited });
}
