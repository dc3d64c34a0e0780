import { defineMethod } from "@heddle/transport";
import * as pb from "../../gen/progress.js";
import type { Trace } from "./trace.js";
import type { Work } from "./work.js";

/** A manager keeps no larger description of an application's work. */
export const MAX_WORK_BYTES = 2 ** 19;

export const reportProgress = defineMethod("reportProgress", pb.Progress);

const laterHalf = <Item>(list: readonly Item[]) => list.slice(Math.ceil(list.length / 2));

export function encodeWork(work: Work): Uint8Array {
  // The generated types ask for arrays that can be changed, though encoding changes none.
  const bytes = pb.Work.encode(work as unknown as pb.Work.$Properties).finish();
  if (bytes.length <= MAX_WORK_BYTES || work.spans.length + work.stages.length === 0) return bytes;
  return encodeWork({ ...work, spans: laterHalf(work.spans), stages: laterHalf(work.stages) });
}

/** Undefined for bytes that are not a Work. */
export function decodeWork(bytes: Uint8Array): Work | undefined {
  try {
    const work = pb.Work.decode(bytes);
    for (const part of [work, ...work.stages]) part.totals ??= new pb.WorkTotals();
    return withDefaults(work) as Work;
  } catch {
    return undefined;
  }
}

/** One that is too large is cut down to what will not pass for a trace, since a part of it would mislead. */
export function encodeTrace(trace: Trace): Uint8Array {
  const bytes = pb.Trace.encode(trace as unknown as pb.Trace.$Properties).finish();
  return bytes.length <= MAX_WORK_BYTES ? bytes : pb.Trace.encode({ worked: 1 }).finish();
}

/** It is only the driver's word, and has yet to be checked. */
export function decodeTrace(bytes: Uint8Array): unknown {
  try {
    return withDefaults(pb.Trace.decode(bytes));
  } catch {
    return undefined;
  }
}

/** A decoded message inherits the fields that were not sent, so JSON would leave them out. */
function withDefaults(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withDefaults);
  if (typeof value !== "object" || value === null) return value;
  const plain: Record<string, unknown> = {};
  for (const key in value) plain[key] = withDefaults(Reflect.get(value, key));
  return plain;
}
