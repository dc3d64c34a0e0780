import { capture, prepare } from "@heddle/closures";
import { Decimal } from "decimal.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Money } from "./fixtures/matrix/classes.js";
import { runJob } from "./fixtures/project.mjs";
import { startExecutor } from "./fixtures/remote.mjs";

const first = startExecutor();
const second = startExecutor({ isolated: true });
beforeAll(prepare);
afterAll(() => Promise.all([first.close(), second.close()]));

test("an instance with #private fields goes from one executor, through the driver, to another", async () => {
  const made = await first.call((cents) => new Money(cents).note("tip"), 150);
  expect(made).toBeInstanceOf(Money);
  expect(`${made} / ${new Money(1).plus(made)}`).toBe("1.5 EUR tip / 1.51 EUR ");
  expect(await second.call((money) => [money instanceof Money, `${money}`], made)).toEqual([true, "1.5 EUR tip"]);
});

test("so does an instance of a package's class, with or without a bundle", async () => {
  const third = await second.call((n) => new Decimal(1).div(n), 4);
  expect(third).toBeInstanceOf(Decimal);
  const sum = await first.call((value) => value instanceof Decimal && value.plus(1), third);
  expect(sum.toString()).toBe("1.25");
});

test("a class that two payloads bring is one class, and so are its constants", async () => {
  const NONE = Object.freeze({ none: true });
  class Level {
    static LOW = new Level();
    find() {
      return NONE;
    }
  }
  const low = Level.LOW;
  await first.call(() => void Reflect.set(globalThis, "earlier", { Level, low, NONE }));
  const same = await first.call(() => {
    const earlier = Reflect.get(globalThis, "earlier");
    return [earlier.Level === Level, earlier.low === Level.LOW, earlier.NONE === low.find()];
  });
  expect(same).toEqual([true, true, true]);
});

test("a class has the state of each capture, in whatever order payloads arrive", async () => {
  let rate = 1;
  class Model {
    static bias = 10;
    predict() {
      return rate + Model.bias;
    }
  }
  const older = capture(() => new Model().predict());
  expect((await first.send(older, [0])).results).toEqual([11]);
  rate = 2;
  Model.bias = 20;
  expect(await first.call(() => new Model().predict())).toBe(22);
  expect((await first.send(older, [0])).results).toEqual([11]);
});

test("carriesClasses is set for classes and packages only", () => {
  const data = { list: [new Date(), new Map()] };
  const flags = [() => data, () => Money, () => Decimal, [new Money(1)]].map((value) => capture(value).carriesClasses);
  expect(flags).toEqual([false, true, true, true]);
});

test("an instance of a class declared inside a task is refused", async () => {
  await expect(first.call(() => [new (class Local {})()])).rejects.toMatchObject({
    code: "UNKNOWN_CLASS",
    message: expect.stringMatching(/Local.*Declare the class outside/),
  });
});

test("an instance of a class that never arrived is an error, not a plain object", async () => {
  class Stranger {}
  await expect(first.call((value) => value, new Stranger())).rejects.toThrow(
    /Stranger, a class that this process has not been sent/,
  );
});

test("without the loader, a constructor that cannot be satisfied is reported", async () => {
  class Fussy {
    #size;
    constructor(options) {
      this.#size = options.limits.size;
    }
    size() {
      return this.#size;
    }
  }
  await expect(first.call(() => new Fussy({ limits: { size: 1 } }))).rejects.toThrow(
    /Fussy has #private members.*heddle run/,
  );
});

test("under the loader, no constructor runs again, and subclasses may reuse a #name", async () => {
  const job = `
    import { prepare } from "heddle";
    import { startExecutor } from "remote";
    let built = 0;
    class Base { #id = ++built; #size; constructor({ limits }) { this.#size = limits.size; } base() { return [this.#id, this.#size]; } }
    class Middle extends Base { constructor(size) { super({ limits: { size } }); built++; } }
    class Top extends Middle { #id = { own: this }; top() { return this.#id.own === this; } }
    class Tags extends Set { #label = "tags"; label() { return this.#label + this.size; } }
    await prepare();
    const executor = startExecutor();
    const [top, tags] = await executor.call((size) => [new Top(size), new Tags([1, 2])], 5);
    await executor.close();
    console.log(JSON.stringify([built, top instanceof Top, top.base(), top.top(), tags.label()]));`;
  expect(await runJob({ "job.ts": job })).toEqual([0, true, [1, 5], true, "tags2"]);
});
