import { tmpdir } from "node:os";
import type { Store } from "@heddle/storage";
import { fileOutput, locate, TemporaryFolder } from "@heddle/storage/internal";
import type { ActionOptions } from "../driver/actions/results.js";
import type { Session } from "../driver/session.js";
import { typingOf } from "../driver/typing.js";
import { CheckpointFormat, CheckpointOutput } from "../executor/checkpoint-file.js";
import { classesOf, type Plan } from "../plan/plan.js";
import { Saves } from "./saves.js";
import { read } from "./sources.js";

export interface CheckpointOptions extends ActionOptions {
  /** Every executor must see it. Default: the driver's `TMPDIR`, which serves where all run on one machine. */
  readonly directory?: string;
  /** By default, the one that the directory's scheme names. */
  readonly fileSystem?: Store;
}

const KIND = "heddle-checkpoint";

/** Removes the checkpoints that killed runs have left in the default directory, while this one goes on. */
export function sweepCheckpoints(session: Session): void {
  const { store, path } = locate(tmpdir(), undefined);
  const sweeping = TemporaryFolder.sweep(store, path, KIND);
  session.leftovers.add({ remove: () => sweeping, removeNow() {} });
}

/** Writes the dataset to files, and returns a plan that reads them and has no lineage. */
export async function checkpoint(session: Session, plan: Plan, options: CheckpointOptions = {}): Promise<Plan> {
  const { store, path: directory } = locate(options.directory ?? tmpdir(), options.fileSystem);
  await TemporaryFolder.sweep(store, directory, KIND);
  const folder = new TemporaryFolder(store, directory, KIND);
  session.leftovers.add(folder);
  const { signal } = options;
  const parts = { mode: "error", singleFile: false, fileSize: 0, codec: undefined, partitionBy: [] } as const;
  const destination = { ...parts, name: "checkpoint", path: folder.output, fileSystem: store, signal };
  const format = fileOutput(destination, { encoder: () => new CheckpointOutput() }, folder.job);
  const { files } = await new Saves(session, plan).save(format, { signal });
  const run = session.planner.runOf(plan, await session.planner.list(plan));
  const { last } = run.stage;
  const inherited = { hashed: last.hashed === true, keyKinds: run.keyKindsOf(last), classes: classesOf(plan) };
  return read(session, new CheckpointFormat(store, files, await typingOf(session, plan)), { inherited });
}
