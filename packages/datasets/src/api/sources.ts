// The plans that have no input, and unions.
import { invalid } from "@heddle/base";
import { capture } from "@heddle/closures";
import type { InputFormat, Paths } from "@heddle/storage";
import type { Session } from "../driver/session.js";
import type { Read } from "../plan/operators.js";
import { type Plan, planOf } from "../plan/plan.js";
import { defaultSlices, requirePartitions, slicesOf } from "../plan/slices.js";

export function read(
  session: Session,
  format: InputFormat<unknown>,
  about?: Pick<Read, "request" | "settings" | "inherited">,
): Plan {
  const reader = capture(format, { label: "the input format" });
  const plan = planOf(format.name ?? "read", { kind: "read", reader, ...about });
  session.planner.stateOf(plan).format = format;
  return plan;
}

/** The options that say which files are read and how, but not what records they hold. */
const INCIDENTAL = ["fileSystem", "splitSize", "recursive", "badRecords", "version", "timestamp", "since"];

/** A store or a function among the options stays out of the plan, and with it any secret that it holds. */
export function requestOf(format: string, paths: Paths, given: object = {}): Pick<Read, "request" | "settings"> {
  const plain = (option: unknown): unknown =>
    Array.isArray(option) ? option.map(plain) : Object(option) === option ? { opaque: true } : option;
  const options = Object.fromEntries(Object.entries(given).map(([name, option]) => [name, plain(option)]));
  const bearing = Object.entries(given).filter(([name, option]) => option !== undefined && !INCIDENTAL.includes(name));
  const settings = capture(Object.fromEntries(bearing.sort(([a], [b]) => (a < b ? -1 : 1))), {
    label: "the input format",
  });
  return { request: { format, paths: [paths].flat(), options }, settings };
}

export function parallelize({ pool }: Session, values: readonly unknown[], partitions: number | undefined): Plan {
  const slices = slicesOf(values, partitions ?? defaultSlices(values.length, pool.parallelism));
  return planOf("parallelize", { kind: "parallelize", slices, isDefault: partitions === undefined });
}

export function range({ pool }: Session, start: number, end: number, step: number, given: number | undefined): Plan {
  const length = Math.max(0, Math.ceil((end - start) / step));
  if (![start, end, step].every(Number.isFinite) || step === 0 || !Number.isSafeInteger(length))
    throw invalid(
      `range(${start}, ${end}) with step ${step} has no end. Give finite numbers, and a step other than 0.`,
    );
  const partitions = requirePartitions(given ?? defaultSlices(length, pool.parallelism));
  return planOf("range", { kind: "range", start, step, length, partitions, isDefault: given === undefined });
}

/** A union built up in a loop stays one level deep. A cached one must stay itself, to be read from the cache. */
export function union({ planner }: Session, plans: readonly Plan[]): Plan {
  const inputs = plans.flatMap((plan) =>
    plan.operator.kind === "union" && !planner.isCached(plan) ? plan.inputs : plan,
  );
  return planOf("union", { kind: "union" }, inputs);
}
