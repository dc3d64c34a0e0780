import fc from "fast-check";
import { expect, test } from "vitest";
import { formatResource } from "../../../packages/resources/dist/index.js";
import { bytes, duration, resource, spelledOut, time } from "../src/parts/words.js";

const plain = (text) => text.replaceAll("\u00a0", " ");

test.each([
  [-5, "0 ms"],
  [999, "999 ms"],
  [999.6, "1 s"],
  [59_600, "1 min"],
  [3_601_000, "1 h"],
  [90_000_000, "1 d 1 h"],
])("%d ms is %s", (ms, words) => expect(plain(duration(ms))).toBe(words));

test.each([
  [0, "0 B"],
  [1024, "1 KiB"],
  [3 * 2 ** 30, "3 GiB"],
  [2 ** 49, "512 TiB"],
])("%d bytes are %s", (count, words) => expect(plain(bytes(count))).toBe(words));

test("a date shows its year only if that is not this one", () => {
  const year = new Date().getFullYear();
  const inJune = (each) => time(new Date(each, 5, 15, 12).getTime());
  for (const other of [year - 1, year + 1]) expect(inJune(other)).toContain(String(other));
  expect(inJune(year)).not.toContain(String(year));
});

test("a manager's sentence gets local times and resources in words, and keeps the rest", () => {
  const iso = "2031-03-01T06:00:00Z";
  const sentence = `At ${iso} it needs memory=8Gi,vcores=4,yarn.io/gpu=0, not 2031-13-45T00:00:00Z or memory=lots.`;
  expect(plain(spelledOut(sentence))).toBe(
    `At ${plain(time(Date.parse(iso)))} it needs 8 GiB and 4 cores, not 2031-13-45T00:00:00Z or memory=lots.`,
  );
});

test("every resource that the manager writes is read back", () => {
  const memory = fc.tuple(fc.nat(900), fc.constantFrom(1, 2 ** 10, 2 ** 20)).map(([count, unit]) => count * unit);
  const amounts = fc.record({ "memory-mb": memory, vcores: fc.nat(64), "yarn.io/gpu": fc.nat(2) });
  const property = fc.property(amounts, (each) => {
    expect(spelledOut(`${formatResource(each)}.`)).toBe(`${resource(each).replaceAll(", ", " and ")}.`);
  });
  fc.assert(property, { seed: 1 });
});
