const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 5000;
/** How long after giving up on a store its failures are taken at their word. */
const DISTRUST = 30_000;

/** Repeats the requests to one store while it is overloaded or away. */
export class Patience {
  #gaveUpAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly limit: number,
    private readonly isPassing: (error: unknown) => boolean,
  ) {}

  async try<T>(request: () => Promise<T>): Promise<T> {
    const start = performance.now();
    // Otherwise each request of the clearing up after a failure would wait just as long again.
    const isPatient = start - this.#gaveUpAt >= Math.min(DISTRUST, this.limit);
    for (let pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      try {
        return await request();
      } catch (error) {
        if (!isPatient || !this.isPassing(error)) throw error;
        if (performance.now() - start >= this.limit) {
          this.#gaveUpAt = performance.now();
          throw error;
        }
        // Of random length, so that requests that were refused together do not come back together.
        await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random() / 2)));
      }
    }
  }
}
