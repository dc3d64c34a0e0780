import { poll } from "@heddle/base";
import type { V1PodList } from "@kubernetes/client-node";
import { persist } from "../engines/retry.js";
import { type Api, hasStatus } from "./api.js";

/** A pod on a node that is out of reach stays until the node is given up. */
const PATIENCE_MS = 20_000;
/** The server deletes a collection one pod after another, and gives up by itself after a minute. */
const DELETION_MS = 70_000;

export const INSTANCE_LABEL = "app.kubernetes.io/instance";

export const selectorOf = (application: string) => ({ labelSelector: `${INSTANCE_LABEL}=${application}` });

/** Deletes an object that may be gone already. */
export const remove = (api: Api, path: string): Promise<unknown> =>
  persist(() => api.call("DELETE", path)).catch((error) => {
    if (!hasStatus(error, 404)) throw error;
  });

/** Deletes an application's secret and pods, and waits for them to go. */
export async function reclaim(api: Api, application: string): Promise<void> {
  const query = selectorOf(application);
  await remove(api, `secrets/${application}`);
  async function deleteLive(): Promise<boolean> {
    const { items } = await persist(() => api.call<V1PodList>("GET", "pods", { query }));
    if (items.some(({ metadata }) => !metadata?.deletionTimestamp))
      await persist(() => api.call("DELETE", "pods", { query, silenceMs: DELETION_MS }));
    return items.length === 0;
  }
  await poll(deleteLive, { firstMs: 100, longestMs: 1000, withinMs: PATIENCE_MS });
}
