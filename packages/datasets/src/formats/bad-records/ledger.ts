import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { HeddleError, requireInteger } from "@heddle/base";
import { locate, type Store } from "../../file-systems/resolve.js";
import { S3FileSystem } from "../../file-systems/s3/file-system.js";
import { contributorsTo, type PlanNode } from "../../plan/node.js";
import { excerpt } from "../../records/keys/key-writer.js";
import { DriverAccumulator } from "../../sharing/accumulator.js";
import { type Findings, joinFindings, type Tolerance } from "./rejects.js";

export interface BadRecordOptions {
  /** How many the whole input may have. One more fails the job. */
  readonly max: number;
  /** A directory to which files of them are added, as JSON Lines. Without it they are only counted. */
  readonly saveTo?: string;
  /** Where `saveTo` is. By default, the one that its scheme names. */
  readonly fileSystem?: Store;
}

const FILE_BYTES = 16 * 2 ** 20;

/**
 * The driver's account of one input's bad records. It hears of them from tasks that have succeeded, and knows how many
 * it has had from each split, so that neither a retry nor a second action counts or saves one again.
 */
export class BadRecordLedger extends DriverAccumulator<readonly Findings[]> {
  count = 0;
  readonly tolerance: Tolerance;
  readonly #target: { readonly store: Store; readonly path: string } | undefined;
  readonly #counted: (count: number) => void;
  readonly #seen = new Map<string, number>();
  readonly #failure = new AbortController();
  readonly #prefix = `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(4).toString("hex")}`;
  #files = 0;
  #unsaved: Buffer[] = [];
  #unsavedBytes = 0;
  #saving = Promise.resolve();

  constructor(options: BadRecordOptions, counted: (count: number) => void) {
    super({ zero: [], merge: joinFindings, repeatable: true });
    const { max, saveTo } = options;
    if (max !== Number.POSITIVE_INFINITY) requireInteger("badRecords.max", max, 0);
    if (saveTo !== undefined && (typeof saveTo !== "string" || saveTo === "")) {
      throw new HeddleError("INVALID_PATH", `badRecords.saveTo must be a directory's path, not ${excerpt(saveTo)}.`);
    }
    this.#target = saveTo === undefined ? undefined : locate(saveTo, options.fileSystem);
    this.tolerance = { max, saves: saveTo !== undefined, ledger: this };
    this.#counted = counted;
  }

  /** Where they are saved. */
  get directory(): string | undefined {
    return this.#target?.path;
  }

  /** Aborts, for good, when there are too many or they cannot be saved. */
  get signal(): AbortSignal {
    return this.#failure.signal;
  }

  override add(readings: readonly Findings[]): void {
    for (const { split, count, first, lines } of readings) {
      const seen = this.#seen.get(split) ?? 0;
      if (count <= seen) continue;
      this.#seen.set(split, count);
      this.count += count - seen;
      this.#counted(count - seen);
      if (lines.length > 0) this.#keep(Buffer.from(`${lines.slice(seen).join("\n")}\n`));
      if (this.count <= this.tolerance.max) continue;
      const message =
        `The input has at least ${this.count} bad records, and badRecords.max is ${this.tolerance.max}. ` +
        `One is ${first}. Mend the input, or raise the limit.`;
      this.#failure.abort(new HeddleError("TOO_MANY_BAD_RECORDS", message));
    }
  }

  /** Resolves when all that is known has been written, or `signal` says why not. */
  save(): Promise<void> {
    const chunks = this.#unsaved;
    if (!this.#target || chunks.length === 0) return this.#saving;
    const { store, path: directory } = this.#target;
    const path = `${directory}/${this.#prefix}-${String(this.#files++).padStart(5, "0")}.jsonl`;
    this.#unsaved = [];
    this.#unsavedBytes = 0;
    this.#saving = this.#saving
      .then(async () => {
        if (store instanceof S3FileSystem) return (await store.bucketOf(path)).put(path, Buffer.concat(chunks));
        await store.makeDirectory(directory);
        await store.write(path, Readable.from(chunks));
      })
      .catch((cause) => {
        const message = `Cannot save bad records to ${path} (${cause?.message}). Check badRecords.saveTo.`;
        this.#failure.abort(new HeddleError("WRITE_FAILED", message, { cause }));
      });
    return this.#saving;
  }

  #keep(chunk: Buffer): void {
    this.#unsaved.push(chunk);
    this.#unsavedBytes += chunk.length;
    if (this.#unsavedBytes > FILE_BYTES) void this.save();
  }
}

/** The ledgers of the inputs that `node` is made from. */
export function ledgersOf(node: PlanNode): BadRecordLedger[] {
  const handles = contributorsTo(node).flatMap(({ code }) => code.flatMap(({ handles }) => handles));
  return handles.filter((handle) => handle instanceof BadRecordLedger);
}

/** Runs a job that fails as soon as an input has too many bad records, and ends only when they have been saved. */
export async function mindingBadRecords(
  node: PlanNode,
  signal: AbortSignal | undefined,
  job: (signal: AbortSignal | undefined) => Promise<void>,
): Promise<void> {
  const ledgers = ledgersOf(node);
  if (ledgers.length === 0) return job(signal);
  try {
    await job(AbortSignal.any([...(signal ? [signal] : []), ...ledgers.map((ledger) => ledger.signal)]));
  } finally {
    await Promise.all(ledgers.map((ledger) => ledger.save()));
  }
  for (const ledger of ledgers) ledger.signal.throwIfAborted();
}
