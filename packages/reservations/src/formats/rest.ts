import type { Resource } from "@heddle/resources";
import { type Definition, INT32, INTERPRETERS, readDefinition, stageFields } from "../definition.js";
import { Field } from "../field.js";
import { firstOccurrence } from "../load.js";
import { type Reservation, readReservation } from "../reservation.js";
import { Skyline } from "../skyline.js";

export interface ResourceJson {
  readonly memory: number;
  readonly vCores: number;
  /** Present when there are other kinds. */
  readonly resourceInformations?: { readonly resourceInformation: readonly { name: string; value: number }[] };
}

/** The `reservation-definition` of YARN's REST API. */
export interface DefinitionJson {
  readonly arrival: number;
  readonly deadline: number;
  readonly "reservation-name"?: string;
  readonly "recurrence-expression": string;
  readonly priority: number;
  readonly "reservation-requests": {
    readonly "reservation-request-interpreter": number;
    readonly "reservation-request": readonly {
      readonly capability: ResourceJson;
      readonly "num-containers": number;
      readonly "min-concurrency": number;
      readonly duration: number;
    }[];
  };
}

/** One entry of YARN's reservation list. */
export interface ReservationJson {
  readonly "reservation-id": string;
  readonly user: string;
  readonly "acceptance-time": number;
  readonly "reservation-definition": DefinitionJson;
  readonly "resource-allocations"?: readonly { startTime: number; endTime: number; resource: ResourceJson }[];
}

function resourceToJson({ "memory-mb": memory, vcores: vCores, ...others }: Resource): ResourceJson {
  const resourceInformation = Object.entries(others).map(([name, value]) => ({ name, value }));
  return { memory, vCores, ...(resourceInformation.length > 0 && { resourceInformations: { resourceInformation } }) };
}

function resourceFromJson(field: Field): Resource {
  const listed = field.get("resourceInformations").or({}).get("resourceInformation").list();
  const kinds = Object.fromEntries(listed.map((kind) => [kind.get("name").text(), kind.get("value").or(0).integer(0)]));
  const memory = field.get("memory").or(field.get("memory-mb").value ?? kinds["memory-mb"] ?? 0);
  const vcores = field.get("vCores").or(kinds.vcores ?? 0);
  return { ...kinds, "memory-mb": memory.integer(0), vcores: vcores.integer(0) };
}

export function readDefinitionJson(field: Field): Definition {
  const requests = field.get("reservation-requests").or({});
  const interpreter = requests.get("reservation-request-interpreter").or(0);
  const count = (parent: Field, key: string) =>
    parent
      .get(key)
      .or(0)
      .integer(...INT32);
  const definition = {
    arrival: field.get("arrival").or(0).time(),
    deadline: field.get("deadline").or(0).time(),
    stages: stageFields(requests.get("reservation-request")).map((stage) => ({
      capability: resourceFromJson(stage.get("capability")),
      containers: count(stage, "num-containers"),
      concurrency: count(stage, "min-concurrency"),
      duration: stage.get("duration").or(0).integer(),
    })),
    interpreter: INTERPRETERS.find((name) => name === interpreter.value) ?? INTERPRETERS[interpreter.integer(0, 3)],
    period: field.get("recurrence-expression").or(0).integer(0),
    name: field.get("reservation-name").or("").text(),
    priority: count(field, "priority"),
  };
  return readDefinition(new Field(definition, "definition", "INVALID_DEFINITION"));
}

/** Reads a REST `reservation-definition`. As in YARN, an omitted number is 0, so the default interpreter is R_ANY. */
export const definitionFromJson = (json: unknown): Definition =>
  readDefinitionJson(new Field(json, "reservation-definition", "INVALID_DEFINITION"));

export const definitionToJson = (definition: Definition): DefinitionJson => ({
  arrival: definition.arrival,
  deadline: definition.deadline,
  ...(definition.name && { "reservation-name": definition.name }),
  "recurrence-expression": String(definition.period ?? 0),
  priority: definition.priority ?? 0,
  "reservation-requests": {
    "reservation-request-interpreter": INTERPRETERS.indexOf(definition.interpreter),
    "reservation-request": definition.stages.map((stage) => ({
      capability: resourceToJson(stage.capability),
      "num-containers": stage.containers,
      "min-concurrency": stage.concurrency,
      duration: stage.duration,
    })),
  },
});

/** An entry for the REST list. With `intervals` it has the pieces of the first occurrence, holes included. */
export const reservationToJson = (reservation: Reservation, { intervals = true } = {}): ReservationJson => ({
  "reservation-id": reservation.id,
  user: reservation.user,
  "acceptance-time": reservation.acceptedAt,
  "reservation-definition": definitionToJson(reservation.definition),
  ...(intervals && {
    "resource-allocations": Skyline.of(reservation.intervals)
      .pieces()
      .map(({ start, end, resource }) => ({ startTime: start, endTime: end, resource: resourceToJson(resource) })),
  }),
});

/** Reads an entry of the REST list, Heddle's or YARN's. One that was listed without its intervals has none. */
export function reservationFromJson(json: unknown): Reservation {
  const field = new Field(json, "reservation", "INVALID_RECORD");
  const definition = readDefinitionJson(field.get("reservation-definition"));
  const allocations = field.get("resource-allocations").list();
  const pieces = allocations.map((piece) => ({
    start: piece.get("startTime").time(),
    end: piece.get("endTime").time(),
    resource: resourceFromJson(piece.get("resource")),
  }));
  return readReservation({
    version: 1,
    id: field.get("reservation-id").text(),
    user: field.get("user").text(),
    definition,
    acceptedAt: field.get("acceptance-time").or(0).integer(),
    intervals: firstOccurrence(pieces, definition),
  });
}
