import * as schemas from "@heddle/client/schemas";
import { clusterInfo, clusterMetrics, nodeFor, nodeReport } from "@heddle/manager";
import type { Host } from "../host.js";
import { type Api, giving, HEDDLE, listOf, section, sendList, YARN } from "./api.js";
import { addDrainPreview, endangeredByDrain } from "./drain-preview.js";

const route = section("cluster", "reader");

export function addClusterRoutes(api: Api, host: Host): void {
  const { state } = host;
  const info = route("The cluster's id and version", giving({ clusterInfo: schemas.clusterInfo }));
  for (const path of [YARN, `${YARN}/info`]) api.get(path, info, () => ({ clusterInfo: clusterInfo(state) }));

  const totals = route("The cluster's totals", giving({ clusterMetrics: schemas.clusterMetrics }));
  api.get(`${YARN}/metrics`, totals, () => ({ clusterMetrics: clusterMetrics(state) }));

  const listing = { querystring: schemas.nodeFilter, ...giving(listOf("nodes", "node", schemas.node)) };
  api.get(`${YARN}/nodes`, route("Workers", listing), ({ query: { states } }, reply) => {
    const nodes = [...state.history.nodes.values()].filter(
      (node) => states.length === 0 || states.includes(node.state),
    );
    return sendList(reply, ["nodes", "node"], nodes, (node) => nodeReport(state, node));
  });

  const one = { params: schemas.byId, ...giving({ node: schemas.node }) };
  api.get(`${YARN}/nodes/:id`, route("One worker", one), ({ params }) => ({
    node: nodeReport(state, nodeFor(state, params.id)),
  }));

  addDrainPreview(api, state);
  const summary = "Take a worker out, once its containers have ended";
  const drained = giving({ node: schemas.node, endangered: schemas.endangered.array() });
  const draining = route(summary, { ...one, ...drained, body: schemas.drain }, { access: "administrator" });
  api.post(`${HEDDLE}/nodes/:id/drain`, draining, async ({ params, body }) => {
    const entry = nodeFor(state, params.id);
    const endangered = endangeredByDrain(state, params.id);
    await host.ask("drain", { nodeId: params.id, ...body });
    return { node: nodeReport(state, entry), endangered };
  });

  const undoing = route("Undo a drain", one, { access: "administrator" });
  api.delete(`${HEDDLE}/nodes/:id/drain`, undoing, async ({ params }) => {
    const entry = nodeFor(state, params.id);
    await host.ask("undrain", { nodeId: params.id });
    return { node: nodeReport(state, entry) };
  });
}
