import { CapacityConfigError } from "@heddle/capacity-config";
import { definitionFromJson, parseReservationId, ReservationError, reservationToJson } from "@heddle/reservations";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { ClusterError } from "../../error.js";
import type { Caller } from "../access/caller.js";
import type { Cluster } from "../cluster.js";
import type { Query } from "../filters.js";
import { badRequest } from "../refusals.js";
import type { Ledger } from "./ledger.js";

const YARN = "/ws/v1/cluster/reservation";
/** Enough for the most stages that a request may have. */
const MAX_BODY_BYTES = 2 ** 20;
const REFUSALS = ["NOT_RESERVABLE", "UNKNOWN_RESERVATION", "DUPLICATE_RESERVATION", "QUEUE_ACCESS_DENIED"];
const SWITCHED_OFF = "Reservations are switched off. Mark a queue reservable.";

type Body = Readonly<Record<string, unknown>> | null | undefined;
type Call = FastifyRequest<{ Querystring: Query; Body: Body }>;

function parameter({ query }: Call, name: string): string | undefined {
  return [query[name]].flat()[0] || undefined;
}

function timeParameter(call: Call, name: string): number | undefined {
  const text = parameter(call, name);
  if (text === undefined) return undefined;
  if (!/^-?\d+$/.test(text)) throw badRequest(`${name} must be a time in milliseconds since 1970, not "${text}".`);
  return Number(text) < 0 ? undefined : Number(text);
}

function readId(text: unknown): string {
  if (typeof text !== "string" || text === "")
    throw badRequest(`Give a reservation-id, from POST ${YARN}/new-reservation.`);
  const id = parseReservationId(text);
  if (id) return id;
  const message = `"${text.slice(0, 100)}" is not a reservation id, which looks like reservation_1700000000000_0001.`;
  throw new ClusterError(/^reservation_[^_]*_[^_]+$/.test(text) ? "NUMBER_FORMAT" : "MALFORMED_ID", message);
}

const readRequest = (body: Body) => ({
  id: readId(body?.["reservation-id"]),
  definition: definitionFromJson(body?.["reservation-definition"]),
});

/** YARN answers every refusal of a reservation with 400, except that of an unknown interpreter. */
function refusingAsYarn<Value>(act: () => Value): Value {
  try {
    return act();
  } catch (error) {
    if (error instanceof ReservationError && /^\S+\.reservation-request-interpreter is/.test(error.message))
      throw error;
    const isRefusal =
      error instanceof ReservationError ||
      error instanceof CapacityConfigError ||
      (error instanceof ClusterError && REFUSALS.includes(error.code));
    throw isRefusal ? badRequest(error.message) : error;
  }
}

export function addReservationRoutes(server: FastifyInstance, cluster: Cluster, ledger: Ledger): void {
  const isOn = () => cluster.scheduler.config.reservations.enabled;

  const config = { access: "user" } as const;

  server.get<{ Querystring: Query; Body: Body }>("/api/v1/plans", { config }, (call) => {
    const { caller } = call;
    const named = parameter(call, "queue");
    const plans = refusingAsYarn(() => (named ? [named] : ledger.reservableQueues).map((name) => ledger.plan(name)));
    return {
      plans: plans.map(({ queue, plan }) => ({
        queue,
        capacity: plan.capacity,
        reservations: ledger.list(queue, caller, { from: Date.now() }),
      })),
    };
  });

  void server.register(async (scope) => {
    // YARN's Python client declares a JSON body even where it sends none.
    const parseJson = scope.getDefaultJsonParser("error", "error");
    scope.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, text, done) =>
      text === "" ? done(null) : parseJson(request, text, done),
    );

    scope.post(`${YARN}/new-reservation`, { config }, () => {
      if (!isOn()) throw new ClusterError("UNAVAILABLE", SWITCHED_OFF);
      return { "reservation-id": ledger.newId() };
    });

    const route = (method: "GET" | "POST", name: string, answer: (call: Call, caller: Caller) => object | undefined) =>
      scope.route<{ Querystring: Query; Body: Body }>({
        method,
        url: `${YARN}/${name}`,
        bodyLimit: MAX_BODY_BYTES,
        config,
        async handler(call, reply) {
          if (!isOn()) throw badRequest(SWITCHED_OFF);
          return refusingAsYarn(() => answer(call, call.caller)) ?? reply.code(202).send();
        },
      });

    route("POST", "submit", ({ body }, caller) => {
      const request = readRequest(body);
      if (typeof body?.queue !== "string" || body.queue === "") {
        throw badRequest(`Give a queue. These are reservable: ${ledger.reservableQueues.slice(0, 8).join(", ")}.`);
      }
      ledger.submit(body.queue, caller, request);
      return undefined;
    });

    route("POST", "update", ({ body }, caller) => {
      ledger.update(caller, readRequest(body));
      return {};
    });

    route("POST", "delete", ({ body }, caller) => {
      ledger.delete(readId(body?.["reservation-id"]), caller);
      return {};
    });

    route("GET", "list", (call, caller) => {
      const [from, to] = [timeParameter(call, "start-time") ?? 0, timeParameter(call, "end-time")];
      if (to !== undefined && to < from) throw badRequest("end-time is before start-time. Swap them.");
      const named = parameter(call, "reservation-id");
      const intervals = parameter(call, "include-resource-allocations")?.toLowerCase() === "true";
      const found = ledger.list(parameter(call, "queue") ?? "default", caller, {
        id: named && readId(named),
        from,
        to,
      });
      return { reservations: found.map((reservation) => reservationToJson(reservation, { intervals })) };
    });
  });
}
