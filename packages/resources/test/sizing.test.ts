import { expect, test } from "vitest";
import { IDLE_TIMEOUT_MS, Sizing } from "../dist/sizing.js";

/** From `a:busy b:idle c:asked d:borrowed`. */
const places = (text) =>
  (text.match(/\S+/g) ?? []).map((word) => {
    const [id, state] = word.split(":");
    const use = { asked: "idle", borrowed: "kept" }[state] ?? state;
    return { id, use, isFragile: false, isJoined: state !== "asked", isBorrowed: state === "borrowed" };
  });
const decide = (sizing, text, wanted, now = 0, least = 0) => {
  const { lacking, leavers, closed, uses, wakeAt } = sizing.decide(
    new Map(places(text).map((place) => [place.id, place])),
    { least, wanted },
    now,
  );
  const said = [...uses].map(([id, { use }]) => `${id}:${use}`).join(" ");
  return { lacking, leavers: leavers.map(({ id }) => id), closed: [...closed], said, wakeAt };
};

test("it asks for what there is work for, and calls the newest requests idle once there is less", () => {
  const sizing = new Sizing();
  expect(decide(sizing, "", 0).lacking).toBe(0);
  expect(decide(sizing, "a:busy b:borrowed", 5).lacking).toBe(3);
  expect(decide(sizing, "a:busy b:asked c:asked", 3)).toMatchObject({ lacking: 0, said: "a:busy b:busy c:busy" });
  expect(decide(sizing, "a:busy b:asked c:asked", 2).said).toBe("a:busy b:busy c:idle");
  expect(decide(sizing, "a:idle b:asked c:asked", 0).said).toBe("a:idle b:idle c:idle");
});

test("an executor goes after a minute without work, which any task starts again", () => {
  const sizing = new Sizing();
  expect(decide(sizing, "a:idle b:idle", 0, 0).wakeAt).toBe(IDLE_TIMEOUT_MS);
  decide(sizing, "a:idle b:busy", 1, 1000);
  decide(sizing, "a:idle b:idle", 0, 2000);
  expect(decide(sizing, "a:idle b:idle", 0, 60_000)).toMatchObject({ leavers: ["a"], closed: ["a"], wakeAt: 62_000 });
  expect(decide(sizing, "a:idle b:idle", 0, 62_000)).toMatchObject({ leavers: ["b"], closed: ["a", "b"] });
});

test("the least are asked for at once and never go for being idle, but one that is warned does", () => {
  const sizing = new Sizing();
  expect(decide(sizing, "x:borrowed", 0, 0, 2).lacking).toBe(2);
  decide(sizing, "a:idle b:idle c:idle", 0, 0, 2);
  expect(decide(sizing, "a:idle b:idle c:idle", 0, 1e6, 2)).toMatchObject({
    leavers: ["c"],
    said: "a:kept b:kept c:idle",
  });
  sizing.warned.add("a");
  expect(decide(sizing, "a:idle b:idle", 0, 1e6, 2).leavers).toEqual(["a"]);
});

test("a recall is answered once, by the first executor that comes free", () => {
  const sizing = new Sizing();
  sizing.recalls = [{ id: "a", others: ["b", "c"] }];
  expect(decide(sizing, "a:busy b:busy c:busy", 9)).toMatchObject({ leavers: [], closed: ["a"] });
  expect(decide(sizing, "a:busy b:idle c:idle", 9)).toMatchObject({ leavers: ["b"], closed: ["b"] });
  expect(decide(sizing, "a:idle b:idle c:idle", 9)).toMatchObject({ leavers: [], closed: ["b"] });
  expect(decide(sizing, "a:idle c:idle", 9)).toMatchObject({ leavers: [], closed: [] });
});

test("a group's member is neither closed nor given up", () => {
  const sizing = new Sizing();
  sizing.recalls = [{ id: "a" }];
  sizing.warned.add("b");
  expect(decide(sizing, "a:kept b:borrowed", 0, 1e6)).toMatchObject({ leavers: [], closed: [] });
});

test("one that could not leave tries again later", () => {
  const sizing = new Sizing();
  sizing.warned.add("a");
  expect(decide(sizing, "a:idle", 0).leavers).toEqual(["a"]);
  sizing.stay("a", 0);
  expect(decide(sizing, "a:idle", 0, 1)).toMatchObject({ leavers: [], wakeAt: 5000 });
  expect(decide(sizing, "a:idle", 0, 5000).leavers).toEqual(["a"]);
});
