import type { Calling } from "../../plan/operators.js";

/** A batch that is not full waits this long for records that are already on their way to it. */
const LINGER_MS = 5;

/** Whether more records are coming: yes; only once some that have come are answered; or never. */
export type Supply = "flowing" | "blocked" | "ended";

interface Waiting {
  readonly record: unknown;
  resolve(answer: unknown): void;
  reject(reason: unknown): void;
}

/** Gathers records into calls, and keeps at most `concurrency` of those going. */
export class Batcher {
  readonly #waiting: Waiting[] = [];
  #running = 0;
  #supply: Supply = "flowing";
  #linger: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: Pick<Calling, "batch" | "concurrency">,
    private readonly call: (records: readonly unknown[]) => Promise<readonly unknown[]>,
  ) {}

  answer(record: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ record, resolve, reject });
      this.#review();
    });
  }

  expect(supply: Supply): void {
    if (supply === this.#supply) return;
    this.#supply = supply;
    this.#review();
  }

  #review(): void {
    const { batch = 1, concurrency } = this.settings;
    clearTimeout(this.#linger);
    while (this.#running < concurrency && this.#waiting.length >= batch) void this.#send(batch);
    // The end of a call may be what lets more records come.
    const isLast = this.#supply === "ended" || (this.#supply === "blocked" && this.#running === 0);
    if (isLast && this.#running < concurrency && this.#waiting.length > 0)
      this.#linger = setTimeout(() => this.#send(batch), LINGER_MS);
  }

  async #send(most: number): Promise<void> {
    const sent = this.#waiting.splice(0, most);
    this.#running++;
    try {
      const answers = await this.call(sent.map(({ record }) => record));
      for (const [at, { resolve }] of sent.entries()) resolve(answers[at]);
      this.#running--;
      this.#review();
    } catch (error) {
      // The task has failed, so its place is given to no other call.
      for (const { reject } of sent) reject(error);
    }
  }
}
