import type { FastifyInstance } from "fastify";
import type { Cluster } from "../cluster.js";
import { badRequest, notFound } from "../refusals.js";
import { nodeReport } from "../reports.js";

/** As in YARN. */
const DEFAULT_TIMEOUT_MS = 3_600_000;
const MAX_TIMEOUT_MS = 365 * 24 * 3_600_000;

export function addDrainRoute(server: FastifyInstance, { history, nodes }: Cluster): void {
  server.post<{ Params: { id: string }; Body: { timeoutMs?: unknown } | null | undefined }>(
    "/api/v1/nodes/:id/drain",
    async ({ params: { id }, body }) => {
      const entry = history.nodes.get(id);
      if (!entry) throw notFound(`nodeId, ${id}, is not found`);
      const timeoutMs = body?.timeoutMs ?? DEFAULT_TIMEOUT_MS;
      if (typeof timeoutMs !== "number" || timeoutMs < 0 || timeoutMs > MAX_TIMEOUT_MS) {
        throw badRequest("timeoutMs must be a number of milliseconds, from 0 to a year.");
      }
      if (nodes.channels.has(id)) await nodes.drain(entry, Date.now() + timeoutMs);
      return { node: nodeReport(entry) };
    },
  );
}
