import { excerpt, HeddleError, invalid } from "@heddle/base";
import type { Store } from "@heddle/storage";
import { locate, Shelf } from "@heddle/storage/internal";
import { lend } from "../driver/lending.js";
import type { Session } from "../driver/session.js";
import { type Plan, planOf } from "../plan/plan.js";
import { captureValue } from "./arguments.js";

export interface MemoizeOptions {
  /** Where the work is kept, on any store. The driver and every executor must reach it. */
  readonly directory: string;
  /** Stands for what Heddle cannot see, such as a service's answers. Under another version, nothing is reused. */
  readonly version?: string | number;
  /** By default, the one that the directory's scheme names. */
  readonly fileSystem?: Store;
}

export interface MemoizeByKeyOptions<T> extends MemoizeOptions {
  /** Records with equal keys get the same answer. Default: the whole record. */
  readonly key?: (record: T) => unknown;
}

export function placeOf(options: MemoizeOptions | undefined): { shelf: Shelf; version: string | undefined } {
  const { directory, version, fileSystem } = options ?? {};
  if (typeof directory !== "string" || directory === "")
    throw new HeddleError(
      "INVALID_PATH",
      `memoize needs a directory, as in { directory: "cache" }, not ${excerpt(directory)}.`,
    );
  if (!["undefined", "string", "number"].includes(typeof version))
    throw invalid(`memoize's version must be a string or a number, not ${excerpt(version)}.`);
  const { store, path } = locate(directory, fileSystem);
  const shelf = new Shelf(store, path);
  lend(shelf);
  return { shelf, version: version?.toString() };
}

export function memoize({ planner }: Session, input: Plan, options: MemoizeOptions): Plan {
  const { shelf, version } = placeOf(options);
  const plan = planOf("memoize", { kind: "memoize", shelf: captureValue("memoize", shelf), version }, [input]);
  Object.assign(planner.stateOf(plan), { shelf, given: input });
  return plan;
}
