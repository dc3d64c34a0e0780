import { once } from "node:events";
import { Agent, get, type IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";

const YARN = "/ws/v1/cluster";
const EVERY_MS = 20;
/** One request in so many lists everything. */
const WHOLE_LIST_EVERY = 250;

export interface Sample {
  readonly route: string;
  readonly ms: number;
}

export const WHOLE_LIST = "/apps, all of them";

/** Reads the API 50 times a second, without waiting for earlier answers, so that a stall counts for all that it delays. */
export class Probe {
  readonly failures: string[] = [];
  readonly #agent = new Agent({ keepAlive: true, maxSockets: 16, scheduling: "fifo" });
  readonly #timer = setInterval(() => this.#ask(), EVERY_MS);
  #samples: Sample[] = [];
  #asked = 0;
  #stopped = false;
  /** The newest that a listing has shown. */
  #application = "";

  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  /** Those since the last call. */
  take(): Sample[] {
    return this.#samples.splice(0);
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#agent.destroy();
  }

  #next(): [route: string, path: string] {
    if (++this.#asked % WHOLE_LIST_EVERY === 0) return [WHOLE_LIST, `${YARN}/apps`];
    const routes = Object.entries({
      "/apps?limit=100": `${YARN}/apps?limit=100`,
      "/metrics": `${YARN}/metrics`,
      "/scheduler": `${YARN}/scheduler`,
      "/appstatistics": `${YARN}/appstatistics`,
      "/nodes/{id}": `${YARN}/nodes/node-0:1`,
      "Prometheus's /metrics": "/metrics",
      ...(this.#application && {
        "/apps/{id}": `${YARN}/apps/${this.#application}`,
        "/apps/{id}/state": `${YARN}/apps/${this.#application}/state`,
        "/apps/{id}/why": `/api/v1/apps/${this.#application}/why`,
      }),
    });
    return routes[this.#asked % routes.length] ?? ["/info", YARN];
  }

  async #ask(): Promise<void> {
    const [route, path] = this.#next();
    const sent = performance.now();
    try {
      const request = get(this.url + path, { agent: this.#agent, headers: { authorization: `Bearer ${this.token}` } });
      const [response] = (await once(request, "response")) as [IncomingMessage];
      let last: Buffer | undefined;
      await finished(response.on("data", (chunk) => (last = chunk)));
      this.#samples.push({ route, ms: performance.now() - sent });
      // An application may have been forgotten since it was listed.
      const isForgotten = response.statusCode === 404 && route.startsWith("/apps/");
      if (response.statusCode !== 200 && !isForgotten) this.failures.push(`${route} answered ${response.statusCode}.`);
      if (path.endsWith("limit=100"))
        this.#application =
          String(last)
            .match(/application_\d+_\d+(?=","user)/g)
            ?.at(-1) ?? this.#application;
    } catch (error) {
      if (!this.#stopped) this.failures.push(`${route} failed: ${error}.`);
    }
  }
}
