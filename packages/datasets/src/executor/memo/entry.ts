// An entry is a chain of segments, each named by where in the share's input it starts, so that any two which meet make
// sense together, whoever wrote them. `KEY.FROM` is a full block, `KEY.FROM~` a moment's progress that the next block
// replaces, and `KEY` the last.
import { randomUUID } from "node:crypto";
import type { Batch, FileStatus } from "@heddle/storage/internal";
import { Mark } from "../mark.js";
import type { Keeper } from "./keeper.js";
import type { Notes } from "./notes.js";
import { batchOf, decodeSegment, encodeSegment, type Frame, joinFrames, type Segment } from "./segment.js";

const BLOCK_BYTES = 2 ** 22;
/** Progress is also saved while the task waits for a slow call. */
const IDLE_SAVING_MS = 250;

/** The key of the temporary entry that holds a share's records until their totals are made. */
export const inputKeyOf = (key: string): string => `${key}-input`;

/** A share that has been begun has one of these files. */
export const firstNamesOf = (key: string, keys = [key, inputKeyOf(key)]): string[] =>
  keys.flatMap((each) => [`${each}.0`, `${each}.0~`]);

/** A place in an entry: in its input, among the present block's frames, and among its notes. */
interface Cursor {
  readonly position: number;
  readonly frames: number;
  readonly notes: number;
}

/** What is made of one share. */
export class Entry {
  isComplete = false;
  #frames: Frame[] = [];
  #bytes = 0;
  #block: Cursor;
  #saved: Cursor;
  #marked: Cursor;
  #progressFiles: string[] = [];
  #parts: string[] = [];
  readonly #links: string[] = [];
  #isAbandoned = false;
  /** Its writes happen in order, and end at the first that fails. */
  #writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly keeper: Keeper,
    private readonly key: string,
    private readonly notes: Notes,
  ) {
    this.#block = this.#saved = this.#marked = this.#cursorAt(0);
  }

  /** How many of the share's records it covers. */
  get position(): number {
    return this.#marked.position;
  }

  /** Yields as much as is kept and sound. `found` is its last segment's file. */
  async *replay(found: FileStatus | undefined): AsyncIterable<Batch> {
    const last = found && (await this.#load(this.key, found));
    while (!this.isComplete) {
      const name = `${this.key}.${this.position}`;
      const block = last?.from === this.position ? last : await this.#load(name);
      const segment = block ?? (await this.#load(`${name}~`));
      if (!segment) return;
      for (const part of segment.parts) {
        const { batches } = (await this.#load(part)) ?? {};
        if (!batches) throw new Error(`The entry ${part} was removed while it was being read.`);
        yield* batches;
      }
      yield* segment.batches;
      for (const noted of segment.noted) this.notes.add(noted);
      if (!block) for (const frame of segment.frames) this.#append(frame);
      this.#saved = this.#marked = this.#cursorAt(segment.to);
      if (!block) this.#progressFiles.push(`${name}~`);
      else this.#beginBlock(block === last ? [] : [name, ...block.parts]);
      this.isComplete = block !== undefined && block === last;
    }
  }

  /**
   * Keeps what follows `position`, up to the mark that ends the share, and yields it as a later run would find it.
   * An entry that `isTemporary` only guards against a kill, and is never completed.
   */
  async *record(batches: AsyncIterable<Batch>, mayKeep: () => boolean, isTemporary = false): AsyncIterable<Batch> {
    const timer = setInterval(() => this.#saveProgress(), IDLE_SAVING_MS).unref();
    try {
      for await (const batch of batches) {
        this.#isAbandoned ||= !mayKeep();
        if (batch instanceof Mark) await this.#mark(batch, isTemporary);
        else if (batch.length > 0) {
          const bytes = this.#isAbandoned ? undefined : this.keeper.encode(batch);
          if (bytes) this.#append({ bytes, length: batch.length });
          else this.#isAbandoned = true;
          if (this.#bytes >= 2 * BLOCK_BYTES) await this.#savePart();
          yield bytes && !isTemporary ? batchOf(this.keeper.decode(bytes)) : batch;
        }
      }
    } finally {
      clearInterval(timer);
      if (!isTemporary || !this.isComplete) this.#saveProgress();
      this.keeper.remove(this.#parts, Promise.allSettled([this.#writing]));
    }
  }

  /** Removes a temporary entry, once `successor` has been written. */
  discardAfter(successor: Entry): void {
    const names = [...this.#links, ...this.#progressFiles];
    if (successor.isComplete && names.length > 0)
      this.keeper.remove(names, Promise.all([this.#writing, successor.#writing]));
  }

  async #mark({ position, isEnd, setAside }: Mark, isTemporary: boolean): Promise<void> {
    for (const [ledger, findings] of setAside) this.notes.note(ledger, findings);
    if (this.#isAbandoned) return;
    this.#marked = this.#cursorAt(position);
    this.isComplete = isEnd;
    if (isEnd && !isTemporary) this.#saveBlock(this.key);
    const isFull = !isEnd && (this.#bytes >= BLOCK_BYTES || this.#parts.length > 0);
    if (isFull) this.#saveBlock(`${this.key}.${this.#block.position}`);
    if (!isFull && !this.keeper.isDue) return;
    this.#saveProgress();
    await this.keeper.settle();
  }

  #saveProgress(): void {
    if (this.#marked.position === this.#saved.position || this.#parts.length > 0) return;
    const name = `${this.key}.${this.#saved.position}~`;
    this.#put(name, this.#segmentFrom(this.#saved));
    this.#progressFiles.push(name);
    this.#saved = this.#marked;
  }

  #saveBlock(name: string): void {
    const segment = this.#segmentFrom(this.#block);
    this.#put(name, { ...segment, parts: this.#parts, frames: joinFrames(this.keeper, segment.frames) });
    this.keeper.remove(this.#progressFiles, this.#writing);
    this.#beginBlock([name, ...this.#parts]);
  }

  /** One record may make more than fits in memory, and a whole partition has no marks. */
  #savePart(): Promise<void> {
    this.#saveProgress();
    const name = `${this.key}.${randomUUID()}`;
    this.#put(name, { from: 0, to: 0, parts: [], noted: [], frames: this.#frames });
    this.#parts.push(name);
    [this.#frames, this.#bytes] = [[], 0];
    return this.keeper.settle();
  }

  #beginBlock(links: readonly string[]): void {
    this.#links.push(...links);
    [this.#frames, this.#bytes, this.#progressFiles, this.#parts] = [[], 0, [], []];
    this.#block = this.#saved = this.#marked = this.#cursorAt(this.position);
  }

  #append(frame: Frame): void {
    this.#frames.push(frame);
    this.#bytes += frame.bytes.length;
  }

  #cursorAt(position: number): Cursor {
    return { position, frames: this.#frames.length, notes: this.notes.all.length };
  }

  #segmentFrom({ position, frames, notes }: Cursor): Segment {
    const end = this.#marked;
    const noted = this.notes.all.slice(notes, end.notes);
    return { from: position, to: end.position, parts: [], noted, frames: this.#frames.slice(frames, end.frames) };
  }

  /** A segment only if all of it can be read, since what has been yielded cannot be taken back. */
  async #load(name: string, found?: FileStatus): Promise<(Segment & { batches: Batch[] }) | undefined> {
    const bytes = await this.keeper.get(name, found);
    if (!bytes) return undefined;
    const segment = decodeSegment(bytes);
    for (const part of segment.parts) if (!(await this.#load(part))) return undefined;
    try {
      return { ...segment, batches: segment.frames.map((frame) => batchOf(this.keeper.decode(frame.bytes))) };
    } catch {
      // It names a class in a package that has moved.
      return void this.keeper.reportDamage();
    }
  }

  #put(name: string, segment: Segment): void {
    const bytes = encodeSegment(segment);
    this.#writing = this.#writing.then(() => this.keeper.put(name, bytes));
    this.keeper.watch(this.#writing);
  }
}
