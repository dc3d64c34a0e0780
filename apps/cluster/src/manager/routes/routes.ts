import type { FastifyInstance } from "fastify";
import type { Tokens } from "../access/tokens.js";
import type { Cluster } from "../cluster.js";
import type { Ledger } from "../reservations/ledger.js";
import { addReservationRoutes } from "../reservations/routes.js";
import { createApi } from "./api.js";
import { addApplicationRoutes } from "./applications.js";
import { addChangeRoutes } from "./changes.js";
import { addClusterRoutes } from "./cluster.js";
import { addMonitoringRoutes } from "./monitoring.js";
import { addQueueRoutes } from "./queues.js";
import { addSubmissionRoutes } from "./submit.js";
import { addTokenRoutes } from "./tokens.js";

export async function addRoutes(server: FastifyInstance, cluster: Cluster, ledger: Ledger, tokens: Tokens) {
  const api = await createApi(server);
  addMonitoringRoutes(api, cluster);
  addClusterRoutes(api, cluster);
  addQueueRoutes(api, cluster);
  addApplicationRoutes(api, cluster);
  addSubmissionRoutes(api, cluster, ledger);
  addChangeRoutes(api, cluster);
  addReservationRoutes(api, cluster, ledger);
  addTokenRoutes(api, tokens);
}
