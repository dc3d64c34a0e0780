// Describes the record that a task has failed on.
import { inspect, isDeepStrictEqual } from "node:util";
import { oneLine } from "@heddle/base";
import { encodeValue } from "@heddle/closures";
import { fuse, Pass } from "./fuse.js";
import type { Culprit, ShownRecord } from "./messages.js";
import type { RunStep, Suspect } from "./tracing/trace.js";

const MAX_TEXT_LENGTH = 1000;
const MAX_COPY_BYTES = 2 ** 16;
const SHOWING = { depth: 4, maxArrayLength: 20, maxStringLength: 200, breakLength: Infinity, compact: true };

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function shown(record: unknown): ShownRecord {
  const text = attempt(() => inspect(record, SHOWING)) ?? "(unprintable)";
  const copy = attempt(() => encodeValue(record));
  return {
    text: oneLine(text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text),
    copy: copy && copy.length <= MAX_COPY_BYTES ? copy : undefined,
  };
}

/** Whether `part` is what could be left of `whole` without some of its fields. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (part === undefined || isDeepStrictEqual(part, whole)) return true;
  const isHolder = Array.isArray(part) || (Object(part) === part && Object.getPrototypeOf(part) === Object.prototype);
  return (
    isHolder &&
    Object(whole) === whole &&
    Object.entries(part as object).every(([name, field]) => isPartOf(field, Object(whole)[name]))
  );
}

/** What `steps` make of a whole input record, if there is no doubt which of those `given` stands for. */
function madeAgain(source: unknown, steps: readonly RunStep[], given: unknown): [unknown] | undefined {
  const made: unknown[] = [];
  const sink = { takesPairs: false, add: (record: unknown) => made.push(record) < 0 };
  // A record that comes after the one at fault may fail in an earlier step.
  attempt(() => [...fuse(steps, false)([source], sink, [], { hasEffects: false }, new Pass(steps))]);
  const isAlone = steps.every(({ kind }) => !kind.startsWith("flatMap"));
  const fitting = isAlone ? made : made.filter((each) => attempt(() => isPartOf(given, each)));
  return fitting.length > 0 && fitting.every((each) => isDeepStrictEqual(each, fitting[0])) ? [fitting[0]] : undefined;
}

/** Never fails: a file that cannot be read again only leaves the record without a place. */
export async function describeSuspect({ record, lead, isPruned = false }: Suspect): Promise<Culprit> {
  const { record: source, ...place } = (await lead?.locate().catch(() => undefined)) ?? {};
  if (!("path" in place)) return { record: shown(record), isPruned };
  const input = { ...place, record: shown(source) };
  const whole = lead?.steps && madeAgain(source, lead.steps, record);
  return { record: shown(whole ? whole[0] : record), isPruned: isPruned && !whole, input };
}
