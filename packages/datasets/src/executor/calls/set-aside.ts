// The records on which a user's function has failed, under `badRecords`.
import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { excerpt, HeddleError } from "@heddle/base";
import { type Findings, MOST_HELD_BYTES, type Tolerance } from "@heddle/storage/internal";
import { frameLineOf } from "../../error.js";
import type { Mark } from "../mark.js";
import type { PartitionInfo } from "../partition.js";
import type { Failure } from "./failure.js";

/** Stands in the place of a record's answer. */
export class SetAside {
  constructor(
    readonly record: unknown,
    readonly failure: Failure,
  ) {}
}

const open = new WeakMap<object, Map<Tolerance, Map<number, Findings>>>();

function openOf(task: object, tolerance: Tolerance): Map<number, Findings> {
  const ofTask = open.get(task) ?? new Map<Tolerance, Map<number, Findings>>();
  const partitions = ofTask.get(tolerance) ?? new Map<number, Findings>();
  open.set(task, ofTask.set(tolerance, partitions));
  return partitions;
}

/**
 * What a task's present reading of a partition has set aside. They count when the task succeeds. Once the operator has
 * ended, a further reading gets new ones.
 */
function findingsOf(task: object, tolerance: Tolerance, partition: number): Findings {
  const partitions = openOf(task, tolerance);
  const findings = partitions.get(partition) ?? { split: `${partition}`, count: 0, first: "", lines: [], ids: [] };
  if (!partitions.has(partition)) tolerance.ledger.add([findings]);
  partitions.set(partition, findings);
  return findings;
}

const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Number.POSITIVE_INFINITY };

/** JSON, with what that would lose or refuse in a form that it has. */
function textOf(record: unknown): string {
  const replace = (_: string, value: unknown) => {
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    return value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)
      ? [...(value as Iterable<unknown>)]
      : value;
  };
  try {
    return JSON.stringify(record, replace) ?? "null";
  } catch {
    return JSON.stringify(inspect(record, WHOLE));
  }
}

/** Where an operator puts the bad records of one reading of a partition, in their order. */
export class Rejections {
  #count = 0;
  #heldBytes = 0;

  constructor(
    private readonly name: "map" | "mapAsync",
    private readonly tolerance: Tolerance,
    private readonly partition: PartitionInfo,
  ) {}

  add({ record, failure: { problem, status, cause } }: SetAside): void {
    const { name, tolerance, partition } = this;
    const findings = findingsOf(partition.task, tolerance, partition.index);
    const refusal = (advice: string) =>
      new HeddleError(
        "TOO_MANY_BAD_RECORDS",
        `${name}() failed on the record ${excerpt(record)}: ${problem}${frameLineOf(cause)}\n  ${advice}`,
        { cause },
      );
    if (++this.#count > tolerance.max)
      throw refusal(`That is more bad records than badRecords.max (${tolerance.max}).`);
    const text = textOf(record);
    findings.count++;
    findings.first ||= `${excerpt(record)}: ${problem}`;
    findings.ids?.push(createHash("sha1").update(text).digest().readUIntBE(0, 6));
    if (!tolerance.saves) return;
    const code = name === "map" ? "MAP_FAILED" : "MAP_ASYNC_FAILED";
    const about = JSON.stringify({ version: 1, partition: partition.index, code, problem, status });
    findings.lines.push(`${about.slice(0, -1)},"record":${text}}`);
    this.#heldBytes += about.length + text.length;
    if (this.#heldBytes > MOST_HELD_BYTES)
      throw refusal("One partition has over 64 MiB of bad records to save. Use more partitions, or leave out saveTo.");
  }

  /** Hands over what has been set aside so far, to be kept with the records and counted from there. */
  giveTo(mark: Mark): void {
    const findings = openOf(this.partition.task, this.tolerance).get(this.partition.index);
    if (!findings?.count) return;
    const { lines, ids } = findings;
    mark.setAside.push([this.tolerance.ledger, { ...findings, lines: lines.splice(0), ids: ids?.splice(0) }]);
    Object.assign(findings, { count: 0, first: "" });
  }

  end(): void {
    openOf(this.partition.task, this.tolerance).delete(this.partition.index);
  }
}
