// The plans that have no input, and unions.
import { invalid } from "@heddle/base";
import { capture } from "@heddle/closures";
import type { InputFormat, Paths } from "@heddle/storage";
import type { Session } from "../driver/session.js";
import type { Read } from "../plan/operators.js";
import { type Plan, planOf } from "../plan/plan.js";
import { requirePartitions, sliceStart } from "../plan/slices.js";

export function read(
  session: Session,
  format: InputFormat<unknown>,
  about?: Pick<Read, "request" | "inherited">,
): Plan {
  const reader = capture(format, { label: "the input format" });
  const plan = planOf(format.name ?? "read", { kind: "read", reader, ...about });
  session.planner.stateOf(plan).format = format;
  return plan;
}

/** A store or a function among the options stays out of the plan, and with it any secret that it holds. */
export function requestOf(format: string, paths: Paths, given: object = {}): Read["request"] {
  const plain = (option: unknown): unknown =>
    Array.isArray(option) ? option.map(plain) : Object(option) === option ? { opaque: true } : option;
  const options = Object.fromEntries(Object.entries(given).map(([name, option]) => [name, plain(option)]));
  return { format, paths: [paths].flat(), options };
}

/** The values are copied now, so that changing them later changes nothing. */
export function parallelize(values: readonly unknown[], partitions: number): Plan {
  const startOf = (index: number) => sliceStart(index, values.length, partitions);
  const slices = Array.from({ length: requirePartitions(partitions) }, (_, index) =>
    capture(values.slice(startOf(index), startOf(index + 1)), { label: "the values given to parallelize()" }),
  );
  return planOf("parallelize", { kind: "parallelize", slices });
}

export function range(start: number, end: number, step: number, partitions: number): Plan {
  const length = Math.max(0, Math.ceil((end - start) / step));
  if (![start, end, step].every(Number.isFinite) || step === 0 || !Number.isSafeInteger(length))
    throw invalid(
      `range(${start}, ${end}) with step ${step} has no end. Give finite numbers, and a step other than 0.`,
    );
  return planOf("range", { kind: "range", start, step, length, partitions: requirePartitions(partitions) });
}

/** A union built up in a loop stays one level deep. A cached one must stay itself, to be read from the cache. */
export function union({ planner }: Session, plans: readonly Plan[]): Plan {
  const inputs = plans.flatMap((plan) =>
    plan.operator.kind === "union" && !planner.isCached(plan) ? plan.inputs : plan,
  );
  return planOf("union", { kind: "union" }, inputs);
}
