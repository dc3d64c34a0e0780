import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import type { Store } from "@heddle/storage";
import { locate } from "@heddle/storage/internal";
import type { ActionOptions } from "../driver/actions/results.js";
import { save } from "../driver/actions/save.js";
import type { Session } from "../driver/session.js";
import { CheckpointFormat, CheckpointOutput } from "../executor/checkpoint-file.js";
import { classesOf, type Plan } from "../plan/plan.js";
import { read } from "./sources.js";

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
  const run = session.planner.runOf(plan, await session.planner.list(plan));
  const { last } = run.stage;
  const inherited = { hashed: last.hashed === true, keyKinds: run.keyKindsOf(last), classes: classesOf(plan) };
  return read(session, new CheckpointFormat(store, files), { inherited });
}
