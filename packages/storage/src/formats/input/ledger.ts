import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { checks, excerpt, HeddleError, requireInteger } from "@heddle/base";
import { reasonOf } from "../../messages.js";
import type { Store } from "../../stores/file-system.js";
import { locate } from "../../stores/standard.js";
import type { Findings, Tolerance } from "./rejects.js";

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
 * The account of one input's bad records. It knows how many it has had from each split, so that reading a split again
 * neither counts nor saves one twice.
 */
export class BadRecordLedger {
  count = 0;
  readonly limits: Omit<Tolerance, "ledger">;
  readonly #target: { readonly store: Store; readonly path: string } | undefined;
  readonly #seen = new Map<string, number>();
  readonly #seenIds = new Map<string, Map<number, number>>();
  readonly #failure = new AbortController();
  readonly #prefix = `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(4).toString("hex")}`;
  #files = 0;
  #unsaved: Buffer[] = [];
  #unsavedBytes = 0;
  #saving = Promise.resolve();

  /** `subject` names what has the bad records, for a message. */
  constructor(
    options: BadRecordOptions,
    private readonly subject = () => "The input",
  ) {
    checks.options("badRecords", options, { max: "any", saveTo: "any", fileSystem: "any" });
    const { max, saveTo } = options;
    if (max !== Number.POSITIVE_INFINITY) requireInteger("badRecords.max", max, 0);
    if (saveTo !== undefined && (typeof saveTo !== "string" || saveTo === "")) {
      throw new HeddleError("INVALID_PATH", `badRecords.saveTo must be a directory's path, not ${excerpt(saveTo)}.`);
    }
    this.#target = saveTo === undefined ? undefined : locate(saveTo, options.fileSystem);
    this.limits = { max, saves: saveTo !== undefined };
  }

  /** Where they are saved. */
  get directory(): string | undefined {
    return this.#target?.path;
  }

  /** Aborts, for good, when there are too many or they cannot be saved. */
  get signal(): AbortSignal {
    return this.#failure.signal;
  }

  add(readings: readonly Findings[]): void {
    for (const findings of readings) {
      const { count, lines } = findings.ids ? this.#newById(findings, findings.ids) : this.#newByCount(findings);
      if (count <= 0) continue;
      this.count += count;
      if (lines.length > 0) this.#keep(Buffer.from(`${lines.join("\n")}\n`));
      if (this.count <= this.limits.max) continue;
      const message =
        `${this.subject()} has at least ${this.count} bad records, and badRecords.max is ${this.limits.max}. ` +
        `One is ${findings.first}. Mend the input, or raise the limit.`;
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
        await store.makeDirectory?.(directory);
        await store.write(path, Readable.from(chunks));
      })
      .catch((cause) => {
        const message = `Cannot save bad records to ${path} (${reasonOf(cause)}). Check badRecords.saveTo.`;
        this.#failure.abort(new HeddleError("WRITE_FAILED", message, { cause }));
      });
    return this.#saving;
  }

  #newByCount({ split, count, lines }: Findings) {
    const seen = this.#seen.get(split) ?? 0;
    this.#seen.set(split, Math.max(seen, count));
    return { count: count - seen, lines: lines.slice(seen) };
  }

  /** A record that a split has twice is new if no earlier reading has met it twice. */
  #newById({ split, lines }: Findings, ids: readonly number[]) {
    const [seen, met] = [this.#seenIds.get(split) ?? new Map<number, number>(), new Map<number, number>()];
    this.#seenIds.set(split, seen);
    const isNew = ids.map((id) => {
      const times = (met.get(id) ?? 0) + 1;
      met.set(id, times);
      if (times <= (seen.get(id) ?? 0)) return false;
      seen.set(id, times);
      return true;
    });
    return { count: isNew.filter(Boolean).length, lines: lines.filter((_, at) => isNew[at]) };
  }

  #keep(chunk: Buffer): void {
    this.#unsaved.push(chunk);
    this.#unsavedBytes += chunk.length;
    if (this.#unsavedBytes > FILE_BYTES) void this.save();
  }
}
