import type { Resource } from "@heddle/resources";
import { type Definition, readDefinition } from "../definition.js";
import { ReservationError } from "../error.js";
import { Field } from "../field.js";
import { firstOccurrence, fold } from "../load.js";
import { type Reservation, readReservation } from "../reservation.js";
import { Skyline } from "../skyline.js";
import type { AllocationState, DefinitionState, Int64, ResourceState } from "./allocation-state.js";
import { idParts, reservationId } from "./ids.js";
import { exactInt64 } from "./protobuf.js";

const bareResource = (resource: Resource): ResourceState => ({
  memory: resource["memory-mb"],
  virtualCores: resource.vcores,
});

function fullResource(resource: Resource): ResourceState {
  const { "memory-mb": memory, vcores, ...others } = resource;
  const kinds = Object.entries({ "memory-mb": memory, vcores, ...others });
  const units = (key: string) => (key === "memory-mb" ? "Mi" : "");
  const resourceValueMap = kinds.map(([key, value]) => ({ key, value, units: units(key), type: "COUNTABLE" as const }));
  return { ...bareResource(resource), resourceValueMap };
}

const definitionState = (definition: Definition): DefinitionState => ({
  reservationRequests: {
    reservationResources: definition.stages.map(({ capability, containers, concurrency, duration }) => ({
      capability: fullResource(capability),
      numContainers: containers,
      concurrency,
      duration,
    })),
    interpreter: definition.interpreter,
  },
  arrival: definition.arrival,
  deadline: definition.deadline,
  ...(definition.name && { reservationName: definition.name }),
  recurrenceExpression: String(definition.period ?? 0),
  ...(definition.priority && { priority: { priority: definition.priority } }),
});

function allocationsOf({ definition, intervals }: Reservation, write: (resource: Resource) => ResourceState) {
  const skyline = definition.period ? fold(intervals, definition.period) : Skyline.of(intervals);
  return skyline
    .pieces()
    .map(({ start, end, resource }) => ({ startTime: start, endTime: end, resource: write(resource) }));
}

/** The record in YARN's state store. It has no id, and its intervals have only memory and vcores. */
export const toAllocationState = (reservation: Reservation): AllocationState => ({
  reservationDefinition: definitionState(reservation.definition),
  allocationRequests: allocationsOf(reservation, bareResource),
  startTime: reservation.definition.arrival,
  endTime: reservation.definition.deadline,
  user: reservation.user,
  containsGangs: false,
  acceptanceTime: reservation.acceptedAt,
});

/** The record in the reply to YARN's list call over RPC, with or without its intervals. */
export function toListedState(reservation: Reservation, { intervals = true } = {}): AllocationState {
  const parts = idParts(reservation.id);
  if (!parts) {
    const message = `YARN cannot list ${JSON.stringify(reservation.id)}. Use an id from reservationId().`;
    throw new ReservationError("INVALID_RECORD", message);
  }
  return {
    reservationDefinition: definitionState(reservation.definition),
    ...(intervals && { allocationRequests: allocationsOf(reservation, fullResource) }),
    user: reservation.user,
    acceptanceTime: reservation.acceptedAt,
    reservationId: { id: exactInt64(parts.counter), clusterTimestamp: exactInt64(parts.clusterTimestamp) },
  };
}

const integer = (value: Int64 | undefined, name: string, fallback = 0): number =>
  new Field(String(value ?? fallback), name, "INVALID_RECORD").integer();

function resourceOf({ memory, virtualCores, resourceValueMap = [] }: ResourceState = {}): Resource {
  const others = resourceValueMap.filter(({ key }) => key !== "memory-mb" && key !== "vcores");
  return {
    "memory-mb": integer(memory, "memory"),
    vcores: virtualCores ?? 0,
    ...Object.fromEntries(others.map(({ key, value }) => [key, integer(value, key)])),
  };
}

/** Reads either record. The state store's has no id, so give the one that it was filed under. */
export function fromAllocationState(state: AllocationState, id?: string): Reservation {
  const { reservationDefinition: stored = {}, allocationRequests = [], reservationId: ownId } = state;
  const fields = {
    arrival: integer(stored.arrival ?? state.startTime, "arrival"),
    deadline: integer(stored.deadline ?? state.endTime, "deadline"),
    stages: stored.reservationRequests?.reservationResources?.map((stage) => ({
      capability: resourceOf(stage.capability),
      containers: stage.numContainers ?? 1,
      concurrency: stage.concurrency ?? 1,
      duration: integer(stage.duration, "duration", -1),
    })),
    interpreter: stored.reservationRequests?.interpreter ?? "R_ALL",
    period: integer(stored.recurrenceExpression, "recurrenceExpression"),
    name: stored.reservationName,
    priority: stored.priority?.priority,
  };
  const definition = readDefinition(new Field(fields, "reservationDefinition", "INVALID_RECORD"));
  const pieces = allocationRequests.map(({ startTime, endTime, resource }) => ({
    start: integer(startTime, "startTime"),
    end: integer(endTime, "endTime"),
    resource: resourceOf(resource),
  }));
  return readReservation({
    version: 1,
    id: id ?? (ownId && reservationId(BigInt(ownId.clusterTimestamp ?? 0), BigInt(ownId.id ?? 0))),
    user: state.user ?? "",
    definition,
    acceptedAt: integer(state.acceptanceTime, "acceptanceTime"),
    intervals: firstOccurrence(pieces, definition),
  });
}
