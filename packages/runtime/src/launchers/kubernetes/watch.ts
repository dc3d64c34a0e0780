import { backoff } from "@heddle/base";
import type { V1Pod, V1PodList } from "@kubernetes/client-node";
import { PACING } from "../engines/retry.js";
import type { Api } from "./api.js";
import { selectorOf } from "./reclaim.js";

/** The server ends a watch after this long, so a silence that is longer means a dead connection. */
const WATCH_SECONDS = 120;

export interface PodObserver {
  /** A list is about to be asked for. Returns what to do with it. */
  listing(): (pods: readonly V1Pod[]) => void;
  changed(pod: V1Pod, deleted: boolean): void;
  interrupted(error: Error): void;
}

async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** Follows an application's pods until `signal` aborts. However a watch ends, a fresh list covers the gap. */
export async function watchPods(api: Api, application: string, observer: PodObserver, signal: AbortSignal) {
  const selector = selectorOf(application);
  for (let failures = 0; !signal.aborted; await backoff(failures + 1, { ...PACING, signal })) {
    try {
      const listed = observer.listing();
      const { items, metadata } = await api.call<V1PodList>("GET", "pods", { query: selector, signal });
      listed(items);
      const from = { resourceVersion: metadata?.resourceVersion ?? "", timeoutSeconds: String(WATCH_SECONDS) };
      const query = { ...selector, watch: "true", ...from };
      const response = await api.send("GET", "pods", { query, signal, silenceMs: (WATCH_SECONDS + 15) * 1000 });
      for await (const line of linesOf(response.setEncoding("utf8"))) {
        const { type, object } = JSON.parse(line);
        if (type === "ERROR") throw new Error(`the watch of its pod has failed (${object.message})`);
        failures = 0;
        observer.changed(object, type === "DELETED");
      }
      failures = 0;
    } catch (error) {
      failures++;
      if (!signal.aborted && error instanceof Error) observer.interrupted(error);
    }
  }
}
