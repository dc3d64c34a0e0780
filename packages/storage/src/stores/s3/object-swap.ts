import { json } from "node:stream/consumers";
import { mapAtOnce } from "../at-once.js";
import type { Commit, Replaced } from "../committer.js";
import { JOURNAL, type Journal, journalBytes, readJournal, SUCCESS, unfinishedOutput } from "../journal.js";
import { isWithin } from "../paths.js";
import type { S3Bucket } from "./bucket.js";
import type { Upload } from "./upload.js";

// A larger output would take longer to copy than a commit should.
const MOST_COPIED_BYTES = 2 ** 28;
const MOST_COPIED_OBJECTS = 256;

export interface SwapJournal extends Journal {
  /** One for each of `added`. */
  readonly uploads: readonly Pick<Upload, "id" | "tags">[];
  readonly hadSuccess: boolean;
  /** Set before the first new part is removed again, after which there is no going forward. */
  readonly isUndoing: boolean;
}

export const temporaryOf = (base: string): string => `${base}_temporary`;

/**
 * Replaces objects under `base`, which S3 cannot do in one step. Every old one goes before a new one comes, so that no
 * program ever lists both. Meanwhile `_SUCCESS` is away, and a journal lets anyone finish the work.
 */
export class ObjectSwap {
  /** Copies a small old output, so that the swap can be undone at any step. */
  static async prepare(bucket: S3Bucket, base: string, commit: Commit, files: readonly Upload[], replaced: Replaced) {
    const keyOf = ({ path }: { readonly path: string }) => path.slice(base.length);
    const present = replaced === "nothing" ? [] : await bucket.descendants(base.slice(0, -1));
    const folders = new Set(typeof replaced === "string" ? [] : replaced);
    const isReplaced = (key: string) =>
      replaced === "all" || [...key.matchAll(/\//g)].some(({ index }) => folders.has(key.slice(0, index + 1)));
    const old = present.filter(
      (object) =>
        !["", SUCCESS, JOURNAL].includes(keyOf(object)) &&
        !isWithin(object.path, temporaryOf(base)) &&
        isReplaced(keyOf(object)),
    );
    const swap = new ObjectSwap(bucket, base, {
      version: 1,
      job: commit.job,
      retired: old.map(keyOf),
      added: files.map(keyOf),
      uploads: files.map(({ id, tags }) => ({ id, tags })),
      hadSuccess: present.some((object) => keyOf(object) === SUCCESS),
      isUndoing: false,
      ...(commit.appender && replaced !== "nothing" && { isAppend: true }),
    });
    if (old.length <= MOST_COPIED_OBJECTS && old.reduce((sum, { size }) => sum + size, 0) <= MOST_COPIED_BYTES) {
      // An archived object cannot be copied, nor one that the job may not read. They can still be replaced.
      const copying = mapAtOnce(old, ({ path }, index) => bucket.copy(path, swap.#copyOf(index)));
      swap.#hasCopies = (await copying.catch(() => undefined)) !== undefined;
    }
    return swap;
  }

  readonly #path: string;
  #hasCopies = false;

  constructor(
    private readonly bucket: S3Bucket,
    private readonly base: string,
    private journal: SwapJournal,
  ) {
    this.#path = base + JOURNAL;
  }

  /** False, with nothing changed, if another journal stands, or if `mayStart` says no once this one does. */
  async run(mayStart: () => Promise<boolean>): Promise<boolean> {
    if (!(await this.bucket.claim(this.#path, journalBytes(this.journal)))) return false;
    let hasStarted: boolean;
    try {
      hasStarted = await mayStart();
      if (hasStarted) await this.#finish();
    } catch (cause) {
      await this.#undo().catch(() => Promise.reject(unfinishedOutput(this.#path, cause)));
      throw cause;
    }
    await this.#close();
    return hasStarted;
  }

  /** Finishes what another process began or, failing that, undoes it. */
  async settle(): Promise<void> {
    const undo = (reason?: unknown) =>
      this.#undo().catch((cause) => Promise.reject(unfinishedOutput(this.#path, reason ?? cause)));
    // Another process may have settled it meanwhile, and begun a commit of its own.
    const close = async () =>
      (await readJournal(this.bucket, this.base.slice(0, -1)))?.job === this.journal.job && this.#close();
    await (this.journal.isUndoing ? undo() : this.#finish().then(close, undo));
  }

  async #finish(): Promise<void> {
    const { bucket, base, journal } = this;
    // A lifecycle rule may have aborted one, and the old output must not go for nothing.
    if (!this.#hasCopies && journal.retired.length > 0)
      await mapAtOnce(this.#uploads(), (each) => bucket.requireAlive(each));
    if (journal.hadSuccess) await bucket.remove([base + SUCCESS]);
    await bucket.remove(journal.retired.map((key) => base + key));
    await mapAtOnce(this.#uploads(), (upload) => bucket.complete(upload));
    await bucket.put(base + SUCCESS);
  }

  #close(): Promise<void> {
    return this.bucket.remove([this.#path]).catch((cause) => Promise.reject(unfinishedOutput(this.#path, cause)));
  }

  async #undo(): Promise<void> {
    const { bucket, base, journal } = this;
    const list = async () => new Set((await bucket.descendants(base.slice(0, -1))).map(({ path }) => path));
    let present = await list();
    if (journal.retired.some((key, index) => !present.has(base + key) && !present.has(this.#copyOf(index))))
      throw new Error("The old output is gone.");
    // Another process may have settled it meanwhile.
    if (Object(await json(bucket.read(this.#path, 0))).job !== journal.job) return;
    this.journal = { ...journal, isUndoing: true };
    await bucket.put(this.#path, journalBytes(this.journal));
    // Aborted first, so that a request still on its way cannot complete one afterwards.
    await mapAtOnce(this.#uploads(), ({ path, id }) => bucket.abort(path, id));
    present = await list();
    const added = [...(journal.hadSuccess ? [] : [SUCCESS]), ...journal.added];
    await bucket.remove(added.map((key) => base + key).filter((path) => present.has(path)));
    await mapAtOnce(journal.retired, async (key, index) => {
      if (!present.has(base + key)) await bucket.copy(this.#copyOf(index), base + key);
    });
    if (journal.hadSuccess) await bucket.put(base + SUCCESS);
    await bucket.remove([this.#path]);
  }

  #uploads(): Upload[] {
    return this.journal.uploads.map((upload, index) => ({ ...upload, path: this.base + this.journal.added[index] }));
  }

  #copyOf(index: number): string {
    return `${temporaryOf(this.base)}/${this.journal.job}/old-${index}`;
  }
}
