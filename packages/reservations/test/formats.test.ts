import {
  decodeAllocationState,
  definitionFromJson,
  definitionToJson,
  encodeAllocationState,
  fromAllocationState,
  Plan,
  parseReservationId,
  reservationFromJson,
  reservationId,
  reservationToJson,
  stageResource,
  toAllocationState,
  toListedState,
} from "@heddle/reservations";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, gang, request, units } from "./requests.js";

const ID = reservationId(1_700_000_000_000, 7);
const plan = new Plan({ capacity: { ...units(10), gpu: 4 }, agent: { name: "greedy" } });
const wrapping = plan.propose(request(ID, 115, 130, [gang(2, 10)], { period: 60_000, name: "früh", priority: 2 }), 9);
const withGpu = plan.propose(request(ID, 0, 60, [{ ...gang(2, 10), capability: { ...units(1), gpu: 1 } }]), 9);
const throughBytes = (state) => decodeAllocationState(encodeAllocationState(state));

test("ids are padded, and read with or without padding", () => {
  expect(ID).toBe("reservation_1700000000000_0007");
  expect(parseReservationId("reservation_1700000000000_7")).toBe(ID);
  expect(parseReservationId("application_1_2")).toBeUndefined();
});

test("a stage comes to its containers", () => {
  expect(stageResource({ ...gang(2, 1), containers: 6 })).toEqual(units(6));
});

describe("REST", () => {
  test("definitions and listings go there and back", () => {
    for (const each of [wrapping, withGpu]) {
      expect(definitionFromJson(definitionToJson(each.definition))).toEqual(each.definition);
      expect(reservationFromJson(JSON.parse(JSON.stringify(reservationToJson(each))))).toEqual(each);
    }
    expect(reservationToJson(wrapping, { intervals: false })).not.toHaveProperty("resource-allocations");
  });

  test("numbers may be strings, a list of one may be bare, and omitted numbers are 0", () => {
    const stage = { capability: { memory: "1024", vcores: "1" }, "num-containers": "2", duration: "5" };
    expect(definitionFromJson({ deadline: "60000", "reservation-requests": { "reservation-request": stage } })).toEqual(
      {
        arrival: 0,
        deadline: 60_000,
        interpreter: "R_ANY",
        stages: [{ capability: units(1), containers: 2, concurrency: 0, duration: 5 }],
      },
    );
  });

  test.each([
    [[], "reservation-definition is a list, but must be an object."],
    [{ arrival: "soon" }, 'reservation-definition.arrival is "soon"'],
    [{ "recurrence-expression": "0 6 * * *" }, "must be a whole number"],
    [{ "reservation-requests": { "reservation-request-interpreter": 4 } }, "interpreter is 4, but must be at most 3"],
    [{ "reservation-requests": { "reservation-request": [{}] } }, "reservation-request[0].capability is missing"],
  ])("%j is refused with its path", (json, message) => {
    expect(errorOf(() => definitionFromJson(json)).message).toContain(message);
  });
});

describe("protobuf", () => {
  const bytes = encodeAllocationState(toAllocationState(wrapping));

  test("a recurring reservation is stored as offsets in its period, and comes back whole", () => {
    const state = decodeAllocationState(bytes);
    expect(
      state.allocationRequests?.map((each) => [each.startTime, each.endTime, each.resource?.virtualCores]),
    ).toEqual([
      [0, 5000, 2],
      [5000, 55_000, 0],
      [55_000, 60_000, 2],
    ]);
    expect(fromAllocationState(state, ID)).toEqual(wrapping);
    expect(errorOf(() => fromAllocationState(state)).message).toContain("id is missing");
  });

  test("a listing has the id and every kind of resource, and may leave its intervals out", () => {
    expect(fromAllocationState(throughBytes(toListedState(withGpu)))).toEqual(withGpu);
    const short = throughBytes(toListedState(withGpu, { intervals: false }));
    expect(Object.keys(short)).toEqual(["reservationDefinition", "user", "acceptanceTime", "reservationId"]);
  });

  test("every int64 is exact", () => {
    const property = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.maxSafeInteger(), (large, small) => {
      const { startTime, endTime } = throughBytes({ startTime: large, endTime: small });
      expect([BigInt(startTime), endTime]).toEqual([large, small]);
    });
    fc.assert(property, { seed: 5 });
  });

  test("fields from a later Hadoop are kept", () => {
    const later = Buffer.concat([bytes, Buffer.from([0x78, 0x05])]);
    expect(Buffer.from(encodeAllocationState(decodeAllocationState(later)))).toEqual(later);
  });

  test.each([
    [{ startTime: 2n ** 63n }, "state.startTime"],
    [{ startTime: 2 ** 60 }, "state.startTime"],
    [{ start_time: 1 }, "state.start_time"],
    [{ allocationRequests: [{ resource: { virtualCores: 2 ** 31 } }] }, "virtualCores"],
    [{ reservationDefinition: { reservationRequests: { interpreter: "ALL" } } }, "interpreter"],
  ])("a value that would be lost is refused (%#)", (state, path) => {
    const error = errorOf(() => encodeAllocationState(state));
    expect([error.code, error.message]).toEqual(["INVALID_RECORD", expect.stringContaining(path)]);
  });

  test.each([
    ["cut short", bytes.subarray(0, 20)],
    ["with a number for a message", [0x08, 0x01]],
    ["with a number for a string", [0x18, 0x01, 0x28, 0x01]],
    ["with bad UTF-8", [0x2a, 0x02, 0xc3, 0x28]],
    ["with a string that runs past the end", [0x2a, 0x05, 0x61]],
    ["with an unknown interpreter", [0x0a, 0x04, 0x0a, 0x02, 0x10, 0x09]],
    ["without a required key", [0x12, 0x04, 0x1a, 0x02, 0x1a, 0x00]],
    ["of text", Buffer.from("hi")],
    ["of zeros", [0, 0, 0, 0]],
  ])("a record %s is corrupt", (_, damaged) => {
    expect(errorOf(() => decodeAllocationState(Uint8Array.from(damaged))).code).toBe("CORRUPT_RECORD");
  });

  test("damage gives a record or a clear error, and nothing else", () => {
    const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (index, byte) => {
      try {
        fromAllocationState(decodeAllocationState(Uint8Array.from(bytes).fill(byte, index, index + 1)), ID);
      } catch (error) {
        expect(["CORRUPT_RECORD", "INVALID_RECORD", "TOO_LARGE"]).toContain(error.code);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });
});
