import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { mapAtOnce } from "../stores/at-once.js";
import type { Store } from "../stores/file-system.js";
import { isAlive, isOwner, thisOwner } from "../stores/owner.js";
import { childOf, nameOf } from "../stores/paths.js";

const SIGN_EVERY_MS = 10 * 60_000;
/** Long enough for a driver that is busy or suspended, and for clocks that disagree. */
const LONGEST_SILENCE_MS = 86_400_000;
const SIGN = "alive-";

/**
 * Holds one output for as long as the process that made it lives, and is removed by a later one if that is killed. It is
 * named `KIND-v1-OWNER-TIME-JOB`. For other machines, which cannot ask about the owner, it holds a file `alive-TIME`.
 */
export class TemporaryFolder {
  /** Removes the folders of this kind whose processes are gone. It never fails: the next one tries again. */
  static async sweep(store: Store, directory: string, kind: string): Promise<void> {
    const prefix = `${kind}-v1-`;
    const removeIfAbandoned = async (path: string) => {
      const [owner = "", made, job] = nameOf(path).slice(prefix.length).split("-");
      if (!nameOf(path).startsWith(prefix) || !isOwner(owner) || !job || isAlive(owner)) return;
      if (isAlive(owner) === undefined) {
        const signs = (await store.list(path, SIGN)).map((sign) => Number(nameOf(sign.path).slice(SIGN.length)) || 0);
        if (!(Date.now() - Math.max(Number(made), ...signs) > LONGEST_SILENCE_MS)) return;
      }
      // Unfinished uploads are not among a folder's files.
      if ("committer" in store) {
        const committer = store.committer({ path: outputIn(path), isFile: false, job, partitions: 0 });
        await committer.resume?.();
        await committer.cleanUp();
      }
      await store.remove(path);
    };
    const folders = await store.list(directory, prefix).catch(() => []);
    await mapAtOnce(folders, ({ path }) => removeIfAbandoned(path).catch(() => {}));
  }

  /** The id that the job which writes `output` must have. */
  readonly job = randomBytes(4).toString("hex");
  readonly output: string;
  readonly #path: string;
  readonly #timer: NodeJS.Timeout;
  #signing: Promise<unknown> = Promise.resolve();
  #sign: string | undefined;

  constructor(
    private readonly store: Store,
    directory: string,
    kind: string,
  ) {
    this.#path = childOf(directory, `${kind}-v1-${thisOwner()}-${Date.now()}-${this.job}`);
    this.output = outputIn(this.#path);
    this.#timer = setInterval(() => {
      this.#signing = this.#signing.then(() => this.#signAgain()).catch(() => {});
    }, SIGN_EVERY_MS).unref();
  }

  async remove(): Promise<void> {
    clearInterval(this.#timer);
    await this.#signing;
    await this.store.remove(this.#path);
  }

  removeNow(): void {
    this.store.removeNow?.(this.#path);
  }

  async #signAgain(): Promise<void> {
    const [earlier, path] = [this.#sign, `${this.#path}/${SIGN}${Date.now()}`];
    await this.store.write(path, Readable.from([]));
    this.#sign = path;
    if (earlier) await this.store.remove(earlier);
  }
}

const outputIn = (folder: string) => `${folder}/output`;
