import { HeddleError } from "@heddle/base";
import * as schemas from "@heddle/client/schemas";
import { definitionFromJson, parseReservationId, ReservationError, reservationToJson } from "@heddle/reservations";
import * as z from "zod";
import type { Cluster } from "../cluster.js";
import { badRequest } from "../refusals.js";
import { type Api, FOR_USERS, HEDDLE, NO_BODY, YARN } from "../routes/api.js";
import type { Ledger } from "./ledger.js";

const ROUTES = `${YARN}/reservation`;
/** Enough for the most stages that a request may have. */
const MAX_BODY_BYTES = 2 ** 20;
const REFUSALS = ["NOT_RESERVABLE", "UNKNOWN_RESERVATION", "DUPLICATE_RESERVATION"];
const SWITCHED_OFF = "Reservations are switched off. Mark a queue reservable.";

function readId(text: string): string {
  const id = parseReservationId(text);
  if (id) return id;
  const message = `"${text.slice(0, 100)}" is not a reservation id, which looks like reservation_1700000000000_0001.`;
  throw new HeddleError(/^reservation_[^_]*_[^_]+$/.test(text) ? "NUMBER_FORMAT" : "MALFORMED_ID", message);
}

const readRequest = (body: z.output<typeof schemas.reservationUpdate>) => ({
  id: readId(body["reservation-id"]),
  definition: definitionFromJson(body["reservation-definition"]),
});

/** YARN answers every refusal of a reservation with 400, except that of an unknown interpreter. */
function refusingAsYarn<Value>(act: () => Value): Value {
  try {
    return act();
  } catch (error) {
    if (error instanceof ReservationError && /^\S+\.reservation-request-interpreter is/.test(error.message))
      throw error;
    const isRefusal =
      error instanceof ReservationError || (error instanceof HeddleError && REFUSALS.includes(error.code));
    throw isRefusal ? badRequest(error.message) : error;
  }
}

export function addReservationRoutes(api: Api, cluster: Cluster, ledger: Ledger): void {
  const [config, tags] = [FOR_USERS, ["reservations"]];
  const isOn = () => cluster.scheduler.config.reservations.enabled;
  function whenOn<Value>(act: () => Value): Value {
    if (!isOn()) throw badRequest(SWITCHED_OFF);
    return refusingAsYarn(act);
  }
  const taking = <Body, Response>(summary: string, body: Body, response: Response) => ({
    config,
    bodyLimit: MAX_BODY_BYTES,
    schema: { tags, summary, querystring: schemas.onBehalf, body, response },
  });
  const done = { 200: z.object({}) };

  api.post(
    `${ROUTES}/new-reservation`,
    { config, schema: { tags, summary: "An id to submit with", response: { 200: schemas.reservationId } } },
    () => {
      if (!isOn()) throw new HeddleError("UNAVAILABLE", SWITCHED_OFF);
      return { "reservation-id": ledger.newId() };
    },
  );

  api.post(
    `${ROUTES}/submit`,
    taking("Book capacity", schemas.reservationSubmission, { 202: NO_BODY }),
    ({ body, caller }, reply) => {
      whenOn(() => {
        const request = readRequest(body);
        if (!body.queue)
          throw badRequest(`Give a queue. These are reservable: ${ledger.reservableQueues.slice(0, 8).join(", ")}.`);
        ledger.submit(body.queue, caller, request);
      });
      reply.code(202).send(undefined);
    },
  );

  api.post(`${ROUTES}/update`, taking("Place one afresh", schemas.reservationUpdate, done), ({ body, caller }) => {
    whenOn(() => ledger.update(caller, readRequest(body)));
    return {};
  });

  api.post(`${ROUTES}/delete`, taking("Give one up", schemas.reservationId, done), ({ body, caller }) => {
    whenOn(() => ledger.delete(readId(body["reservation-id"]), caller));
    return {};
  });

  api.get(
    `${ROUTES}/list`,
    {
      config,
      schema: {
        tags,
        summary: "A queue's reservations",
        querystring: schemas.reservationFilter,
        response: { 200: z.object({ reservations: z.array(schemas.listedReservation) }) },
      },
    },
    ({ query, caller }) => {
      const { queue = "default", "reservation-id": id, "start-time": start = 0, "end-time": end = -1 } = query;
      const [from, to] = [Math.max(0, start), end < 0 ? undefined : end];
      if (to !== undefined && to < from) throw badRequest("end-time is before start-time. Swap them.");
      const intervals = query["include-resource-allocations"]?.toLowerCase() === "true";
      const found = whenOn(() => ledger.list(queue, caller, { id: id && readId(id), from, to }));
      return { reservations: found.map((reservation) => reservationToJson(reservation, { intervals })) };
    },
  );

  api.get(
    `${HEDDLE}/plans`,
    {
      config,
      schema: {
        tags,
        summary: "Reservable queues, with their capacity and their live reservations",
        querystring: schemas.planFilter,
        response: { 200: z.object({ plans: z.array(schemas.plan) }) },
      },
    },
    ({ query, caller }) => {
      const names = query.queue ? [query.queue] : ledger.reservableQueues;
      const plans = refusingAsYarn(() => names.map((name) => ledger.plan(name)));
      return {
        plans: plans.map(({ queue, plan }) => ({
          queue,
          capacity: plan.capacity,
          reservations: ledger.list(queue, caller, { from: Date.now() }),
        })),
      };
    },
  );
}
