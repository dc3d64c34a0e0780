import fc from "fast-check";
import { expect, test } from "vitest";
import { IdMap } from "../src/model/id-map.js";
import { Line } from "../src/model/line.js";

test.each([3, 40, 300])("a map of up to %i ids agrees with a Map as it fills, churns and empties", (count) => {
  const changes = fc.array(fc.tuple(fc.nat(count - 1), fc.nat(2)), { minLength: 4 * count, maxLength: 1500 });
  fc.assert(
    fc.property(changes, (steps) => {
      const [map, model, places] = [new IdMap(), new Map(), new Map()];
      const emptying = Array.from({ length: count }, (_, number) => [number, 0]);
      for (const [step, [number, die]] of [...steps, ...emptying, ...steps].entries()) {
        const id = number === 0 ? "" : `executor-${number}`;
        const value = { step };
        if (map.get(id) !== model.get(id) || map.has(id) !== model.has(id)) expect.fail(`"${id}" at step ${step}`);
        if (die === 0) for (const each of [map, model, places]) each.delete(id);
        else if (die === 1 && places.has(id)) map.setAt(places.get(id), value);
        else places.set(id, map.set(id, value));
        if (die > 0) model.set(id, value);
        if (step % count !== 0) continue;
        expect([...places.values()].map((place) => map.idAt(place))).toEqual([...places.keys()]);
        expect([map.size, map.keys(), map.values()]).toEqual([model.size, [...model.keys()], [...model.values()]]);
      }
    }),
    { seed: 7, numRuns: 5 },
  );
});

test("lines keep their order as asks leave, come back and change lines", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(5), fc.boolean()), { minLength: 40, maxLength: 80 }), (steps) => {
      const [byAge, byArrival] = [new Line(), new Line()];
      const asks = Array.from({ length: 6 }, (_, sequence) => ({ sequence, previous: undefined, next: undefined }));
      const places = new Map();
      const from = (ask) => (ask ? [ask.sequence, ...from(ask.next)] : []);
      const expected = (line) => [...places.keys()].filter((sequence) => places.get(sequence) === line);
      for (const [sequence, isAged] of steps) {
        places.get(sequence)?.delete(asks[sequence]);
        if (!places.delete(sequence)) {
          places.set(sequence, isAged ? byAge : byArrival);
          if (isAged) byAge.insertByAge(asks[sequence]);
          else byArrival.append(asks[sequence]);
        }
        expect([from(byAge.first), from(byArrival.first)]).toEqual([expected(byAge).sort(), expected(byArrival)]);
      }
    }),
    { seed: 7, numRuns: 30 },
  );
});
