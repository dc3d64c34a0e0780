import { type Disk, VERSION } from "../records.js";

/** The journal, as far as a shelf needs it. */
export interface Pending {
  note(key: string, build: () => string | undefined): void;
  /** What is to be written under each key, and is not known to be durable. The later of two comes first. */
  readonly unstored: readonly ReadonlyMap<string, () => unknown>[];
}

/** Sorts after every key that has the same beginning. */
const LAST = "~";

/** A user's text, of up to 256 characters, as part of a key. */
export const keyPart = (text: string): string => Buffer.from(text, "utf16le").toString("base64url");
/** Times, as parts of keys, sort as they do as numbers. */
export const timePart = (time: number): string => String(Math.max(0, Math.floor(time))).padStart(14, "0");

/** Records that stay on the disk, and are read only when they are wanted. A read sees every earlier write. */
export class Shelf {
  constructor(
    private readonly disk: Disk,
    private readonly journal: Pending,
  ) {}

  text(key: string): string | undefined {
    const build = this.journal.unstored.find((batch) => batch.has(key))?.get(key);
    return build ? (build() as string | undefined) : this.disk.get(key);
  }

  get<Stored>(key: string): Stored | undefined {
    const text = this.text(key);
    return text === undefined ? undefined : JSON.parse(text);
  }

  /** Undefined removes it. Nothing waits for it, but it is durable no later than what is written after it. */
  putText(key: string, text: string | undefined): void {
    this.journal.note(key, () => text);
  }

  /** Returns its size in bytes. */
  put(key: string, record: object | undefined): number {
    const text = record && JSON.stringify({ ...record, version: VERSION });
    this.putText(key, text);
    return text ? Buffer.byteLength(text) : 0;
  }

  /** In order, those that begin with `prefix`, and go on with something from `from` up to but not including `to`. */
  keys(prefix: string, { from = "", to = LAST, limit = Infinity } = {}): string[] {
    const [start, end] = [prefix + from, prefix + to];
    const changed = new Set<string>();
    for (const batch of this.journal.unstored)
      for (const key of batch.keys()) if (key.startsWith(prefix) && start <= key && key < end) changed.add(key);
    const stored = this.disk.keys(start, end, limit + changed.size).filter((key) => !changed.has(key));
    const written = [...changed].filter((key) => this.text(key) !== undefined);
    return [...stored, ...written].sort().slice(0, limit);
  }
}
