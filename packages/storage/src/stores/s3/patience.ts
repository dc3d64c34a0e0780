import { retry } from "@heddle/base";

const PACING = { firstMs: 100, longestMs: 5000, jitter: true };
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
    // Otherwise each request of the clearing up after a failure would wait just as long again.
    if (performance.now() - this.#gaveUpAt < Math.min(DISTRUST, this.limit)) return request();
    return retry(request, { ...PACING, withinMs: this.limit, when: this.isPassing }).catch((error) => {
      if (this.isPassing(error)) this.#gaveUpAt = performance.now();
      throw error;
    });
  }
}
