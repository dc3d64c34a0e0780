import type { Definition, Reservation } from "@heddle/reservations";
import type { Resource } from "@heddle/resources";
import type { Endpoint } from "./endpoint.js";
import { callRoute, HEDDLE, query, YARN } from "./http.js";

const ROUTES = `${YARN}/reservation`;

/** A reservable queue, with its reservations that have not ended, by arrival. */
export interface PlanReport {
  readonly queue: string;
  readonly capacity: Resource;
  readonly reservations: readonly Reservation[];
}

interface Caller {
  /** With the administrator's token, whose reservation and quota are meant. Any other token is its own user. */
  readonly user?: string | undefined;
}

interface ReservationFilter extends Caller {
  readonly queue: string;
  /** Overrides the times. */
  readonly id?: string | undefined;
  /** Keeps those whose deadline is later. */
  readonly from?: number | undefined;
  /** Keeps those that have arrived by then. */
  readonly to?: number | undefined;
}

export interface ReservationCalls {
  /** A queue's reservations, each with the intervals of its first occurrence. */
  reservations(filter: ReservationFilter): Promise<Reservation[]>;
  /** Every reservable queue, or the one that is named. */
  plans(filter?: Caller & { readonly queue?: string | undefined }): Promise<PlanReport[]>;
  /** Resolves with the new id, once the reservation is stored. */
  submitReservation(request: Caller & { readonly queue: string; readonly definition: Definition }): Promise<string>;
  /** Places it afresh. If that is refused, it stays as it was. */
  updateReservation(id: string, request: Caller & { readonly definition: Definition }): Promise<void>;
  deleteReservation(id: string, caller?: Caller): Promise<void>;
}

// The planner is loaded on first use, since every job on a manager loads this package.
const toJson = async (definition: Definition) => (await import("@heddle/reservations")).definitionToJson(definition);

export function reservationCalls(endpoint: Endpoint): ReservationCalls {
  const post = (route: string, user: string | undefined, body: object) =>
    callRoute<void>(endpoint, `${ROUTES}/${route}${query({ "user.name": user })}`, undefined, { method: "POST", body });
  return {
    plans: ({ user, queue } = {}) =>
      callRoute(endpoint, `${HEDDLE}/plans${query({ "user.name": user, queue })}`, "plans"),
    async reservations({ user, queue, id, from, to }) {
      const times = { "start-time": from, "end-time": to, "include-resource-allocations": true };
      const path = `${ROUTES}/list${query({ "user.name": user, queue, "reservation-id": id, ...times })}`;
      const listed = await callRoute<unknown[]>(endpoint, path, "reservations");
      return listed.map((await import("@heddle/reservations")).reservationFromJson);
    },
    async submitReservation({ queue, definition, user }) {
      const json = await toJson(definition);
      const id = await callRoute<string>(endpoint, `${ROUTES}/new-reservation`, "reservation-id", { method: "POST" });
      await post("submit", user, { queue, "reservation-id": id, "reservation-definition": json });
      return id;
    },
    updateReservation: async (id, { definition, user }) =>
      post("update", user, { "reservation-id": id, "reservation-definition": await toJson(definition) }),
    deleteReservation: (id, { user } = {}) => post("delete", user, { "reservation-id": id }),
  };
}
