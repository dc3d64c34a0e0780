import * as schemas from "@heddle/client/schemas";
import * as z from "zod";
import type { Cluster } from "../cluster.js";
import { clusterInfo, clusterMetrics, nodeReport } from "../reports.js";
import { type Api, FOR_USERS, HEDDLE, listOf, sendList, YARN } from "./api.js";
import { nodeFor } from "./lookup.js";

export function addClusterRoutes(api: Api, cluster: Cluster): void {
  const [config, tags] = [FOR_USERS, ["cluster"]];
  const oneNode = { tags, params: schemas.byId, response: { 200: z.object({ node: schemas.node }) } };

  for (const path of [YARN, `${YARN}/info`]) {
    const response = { 200: z.object({ clusterInfo: schemas.clusterInfo }) };
    api.get(path, { config, schema: { tags, summary: "The cluster's id and version", response } }, () => ({
      clusterInfo: clusterInfo(cluster),
    }));
  }

  api.get(
    `${YARN}/metrics`,
    {
      config,
      schema: {
        tags,
        summary: "The cluster's totals",
        response: { 200: z.object({ clusterMetrics: schemas.clusterMetrics }) },
      },
    },
    () => ({ clusterMetrics: clusterMetrics(cluster) }),
  );

  api.get(
    `${YARN}/nodes`,
    {
      config,
      schema: {
        tags,
        summary: "Workers",
        querystring: schemas.nodeFilter,
        response: { 200: listOf("nodes", "node", schemas.node) },
      },
    },
    ({ query: { states } }, reply) => {
      const nodes = [...cluster.history.nodes.values()].filter(
        ({ state }) => states.length === 0 || states.includes(state),
      );
      return sendList(reply, ["nodes", "node"], nodes, nodeReport);
    },
  );

  api.get(`${YARN}/nodes/:id`, { config, schema: { ...oneNode, summary: "One worker" } }, ({ params }) => ({
    node: nodeReport(nodeFor(cluster, params.id)),
  }));

  api.post(
    `${HEDDLE}/nodes/:id/drain`,
    { schema: { ...oneNode, summary: "Take a worker out, once its containers have ended", body: schemas.drain } },
    async ({ params: { id }, body }) => {
      const entry = nodeFor(cluster, id);
      if (cluster.nodes.channels.has(id)) await cluster.nodes.drain(entry, Date.now() + body.timeoutMs);
      return { node: nodeReport(entry) };
    },
  );
}
