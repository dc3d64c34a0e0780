import { existsSync, readFileSync } from "node:fs";
import {
  caseFromJson,
  decodeAllocationState,
  encodeAllocationState,
  fromAllocationState,
  toAllocationState,
} from "@heddle/reservations";
import { describe, expect, test } from "vitest";
import { errorOf } from "./requests.js";

const folder = new URL("../../../../shared/conformance/reservations/", import.meta.url);
const present = existsSync(folder);
const camelCase = (json: string) =>
  json.replace(/"[a-z_]+"\s*:/g, (key) => key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()));
const casesIn = (file: string) => (present ? JSON.parse(camelCase(readFileSync(new URL(file, folder), "utf8"))) : []);

describe.skipIf(!present)("Hadoop's cases", () => {
  const [records, placements] = [casesIn("state-protos.json"), casesIn("placements.json")];

  test("are all there", () => {
    expect([records.length, placements.length]).toEqual([15, 38]);
  });

  for (const { name, base64, value } of records) {
    test(`record ${name}`, () => {
      expect(decodeAllocationState(Buffer.from(base64, "base64"))).toStrictEqual(value);
      expect(Buffer.from(encodeAllocationState(value)).toString("base64")).toBe(base64);
    });
  }

  test.each(["all-single-stage", "order-no-gap-three-stages", "priority-read-from-the-wire-is-kept"])(
    "record %s keeps its bytes through a reservation",
    (wanted) => {
      const bytes = Buffer.from(records.find(({ name }) => name === wanted).base64, "base64");
      const reservation = fromAllocationState(decodeAllocationState(bytes), "reservation_1_0001");
      expect(Buffer.from(encodeAllocationState(toAllocationState(reservation)))).toEqual(bytes);
    },
  );

  for (const each of placements) {
    test(`placement ${each.name}`, () => {
      const { plan, request } = caseFromJson(each);
      const before = plan.search();
      if (each.expected.accepted) {
        const { intervals } = plan.add(request, 0);
        expect(intervals).toEqual(each.expected.intervals ?? expect.any(Array));
      } else {
        expect(errorOf(() => plan.add(request, 0)).code).toBe("RESERVATION_REFUSED");
        expect(plan.search()).toEqual(before);
      }
    });
  }
});
