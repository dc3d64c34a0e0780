import { withIdentities } from "@heddle/closures";
import { regionalEnv } from "@heddle/runtime";
import { type Batch, type Columns, type FileStatus, reasonOf } from "@heddle/storage/internal";
import type { Place } from "../../plan/operators.js";
import { ByteReader, ByteWriter } from "../../records/columns/bytes.js";
import { readColumns } from "../../records/columns/read-column.js";
import { writeRecords } from "../../records/columns/record-size.js";
import type { PartitionInfo, Restored } from "../partition.js";
import { shelfFor, type TaskShelf } from "./remote-shelf.js";

const WRITES_AT_ONCE = 16;
/** Progress is saved this often: as seldom within these bounds as it takes to spend a tenth of the time on it. */
const SAVING = { leastMs: 100, mostMs: 1000, share: 0.1 };

/** A task's use of one folder. What it cannot keep costs a later run, and never fails this one. */
export class Keeper {
  /** False once the program has moved to another time zone. */
  readonly isUsable: boolean;
  readonly #shelf: TaskShelf;
  readonly #scratch = new ByteWriter();
  readonly #writes = new Set<Promise<void>>();
  #removals: Promise<unknown> = Promise.resolve();
  #dueAt = performance.now() + SAVING.leastMs;

  constructor(
    private readonly task: PartitionInfo["task"],
    private readonly place: Restored<Place>,
  ) {
    this.isUsable = place.zone === regionalEnv().TZ;
    this.#shelf = shelfFor(place.shelf, task.facilities.executor);
  }

  /** Whether it is time to save progress, and to `settle`. */
  get isDue(): boolean {
    return performance.now() >= this.#dueAt || this.#writes.size >= WRITES_AT_ONCE;
  }

  list(): Promise<Map<string, FileStatus>> {
    return this.#shelf.list(this.place.folder);
  }

  find(name: string): Promise<FileStatus | undefined> {
    return this.#shelf.find(this.#nameOf(name));
  }

  get(name: string, found?: FileStatus): Promise<Uint8Array | undefined> {
    return this.#shelf.get(this.#nameOf(name), () => this.reportDamage(), found);
  }

  put(name: string, content: Uint8Array): Promise<void> {
    return this.#shelf.put(this.#nameOf(name), content);
  }

  /** Removes files if `replacing` succeeds. Only the `end` waits for that. */
  remove(names: readonly string[], replacing: Promise<unknown>): void {
    if (names.length === 0) return;
    const removal = replacing.then(() => this.#shelf.remove(names.map((name) => this.#nameOf(name))));
    this.#removals = Promise.allSettled([this.#removals, removal]).then(() => {});
  }

  /** Undefined for records that cannot be kept. */
  encode(batch: Batch): Uint8Array | undefined {
    try {
      this.#scratch.size = 0;
      withIdentities(this.place.identities, () => writeRecords(this.#scratch, batch, Number.POSITIVE_INFINITY));
      return Buffer.from(this.#scratch.written);
    } catch (error) {
      return void this.#report(error);
    }
  }

  decode(bytes: Uint8Array): Columns {
    return withIdentities(this.place.identities, () => readColumns(new ByteReader(bytes)));
  }

  /** Lets a write go on beside the task. */
  watch(write: Promise<unknown>): void {
    const watched: Promise<void> = write
      .catch((error) => this.#report(error))
      .then(() => void this.#writes.delete(watched));
    this.#writes.add(watched);
  }

  /** Waits for the writes, which a busy function would otherwise starve. */
  async settle(): Promise<void> {
    // Calls that go on meanwhile may hold the thread, and their time is not lost to saving.
    const start = performance.eventLoopUtilization();
    await Promise.all(this.#writes);
    const pause = performance.eventLoopUtilization(start).idle / SAVING.share;
    this.#dueAt = performance.now() + Math.min(Math.max(pause, SAVING.leastMs), SAVING.mostMs);
  }

  async end(): Promise<void> {
    await Promise.all([...this.#writes, this.#removals]);
  }

  reportDamage(): void {
    this.task.warnings.add(`A damaged entry in ${this.#shelf.directory} was not reused, and is computed again.`);
  }

  #report(error: unknown): void {
    // Without the file's name, all the failures of one cause are one warning.
    const reason = reasonOf(error).replace(/\/memo-[\w./~-]+/g, "");
    this.task.warnings.add(
      `Some work could not be kept in ${this.#shelf.directory}, and a later run will repeat it: ${reason}`,
    );
  }

  #nameOf(name: string): string {
    return `${this.place.folder}/${name}`;
  }
}
