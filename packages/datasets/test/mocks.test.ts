import { writeFileSync } from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { runGroup } from "@heddle/group-ops";
import dayjs from "dayjs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parse as parseYaml } from "yaml";
import findCustomer, { Client, rateOf as rate } from "./fixtures/debugging/rates.js";
import pending, * as taxes from "./fixtures/debugging/taxes.js";
import { failure, filesUnder, folder, shared } from "./workspace.js";

vi.mock("./fixtures/debugging/rates.js");
vi.mock("dayjs");
vi.mock("yaml", () => ({ parse: vi.fn((text) => `parsed ${text}`) }));

const [inline, local] = [shared({ cluster: "inline", executors: 1 }), shared({ executors: 1 })];
const numbers = async (open = inline) => (await open()).parallelize([1, 2, 3]);

afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
  vi.unstubAllGlobals();
});

describe("inline", () => {
  test("a mock is called once with each whole record, whatever the later steps use", async () => {
    const path = join(folder(), "orders.csv");
    writeFileSync(path, "id,city\n1,Oslo\n2,Lima\n3,Pune\n");
    const spy = vi.fn((order) => order).mockReturnValueOnce({ id: "first" });
    const orders = (await inline()).csv(path).filter((order) => order.id !== "");
    const ids = orders.map((order) => spy(order)).map(({ id }) => id);
    expect(await ids.collect()).toEqual(["first", "2", "3"]);
    expect(spy).toHaveBeenCalledTimes(3);
    expect(spy).toHaveBeenCalledWith({ id: "2", city: "Lima" });
  });

  test("a mock can be the function of mapAsync, foreach, a reducer, a broadcast or a group", async () => {
    const [ask, visit, add] = [vi.fn().mockResolvedValue(7), vi.fn(), vi.fn((a, b) => a + b)];
    expect(await (await numbers()).mapAsync(ask).collect()).toEqual([7, 7, 7]);
    await (await numbers()).foreach(visit);
    expect(visit.mock.calls).toEqual([[1], [2], [3]]);
    const sums = (await numbers()).map((n) => ["all", n]).reduceByKey(add);
    expect(await sums.collect()).toEqual([["all", 6]]);
    expect([ask.mock.calls.length, add.mock.calls.length]).toEqual([3, 2]);
    const tools = (await inline()).broadcast({ add });
    expect(await (await numbers()).map((n) => tools.value.add(n, 1)).collect()).toEqual([2, 3, 4]);
    expect(await runGroup({ size: 2, cluster: "inline" }, ({ rank }) => add(rank, 10))).toEqual([10, 11]);
    expect(add).toHaveBeenCalledTimes(7);
  });

  test("modules and packages can be mocked, by a factory or automatically", async () => {
    vi.mocked(rate).mockReturnValue(10);
    vi.mocked(findCustomer).mockResolvedValue("Ada");
    vi.mocked(dayjs).mockReturnValue({ year: () => 1999 });
    vi.mocked(Client.prototype.get).mockReturnValue("got");
    const client = new Client();
    const seen = (await numbers()).map(async (n) =>
      [rate("EUR"), await findCustomer(n), dayjs(n).year(), parseYaml(n), client.get(n), new Client().get(n)].join(),
    );
    expect(await seen.collect()).toEqual([1, 2, 3].map((n) => `10,Ada,1999,parsed ${n},got,got`));
    for (const each of [rate, findCustomer, dayjs, parseYaml]) expect(each).toHaveBeenCalledTimes(3);
  });

  test("spies on modules, objects, classes, built-ins and globals see the calls", async () => {
    class Scale {
      weigh(n) {
        return n;
      }
    }
    const [scale, helpers] = [new Scale(), { twice: (n) => 2 * n }];
    const spies = [
      vi.spyOn(taxes, "taxOn").mockReturnValue(9),
      vi.spyOn(helpers, "twice"),
      vi.spyOn(Scale.prototype, "weigh").mockReturnValue(5),
      vi.spyOn(Math, "cbrt").mockReturnValue(4),
      vi.spyOn(os, "arch").mockReturnValue("z80"),
      vi.spyOn(globalThis, "fetch").mockReturnValue("page"),
    ];
    const seen = (await numbers()).map((n) =>
      [taxes.taxOn(n), helpers.twice(n), scale.weigh(n), Math.cbrt(n), os.arch(), fetch("")].join(),
    );
    expect(await seen.collect()).toEqual([1, 2, 3].map((n) => `9,${2 * n},5,4,z80,page`));
    for (const spy of spies) expect(spy).toHaveBeenCalledTimes(3);
    vi.restoreAllMocks();
    expect(await (await numbers()).map((n) => scale.weigh(n)).collect()).toEqual([1, 2, 3]);
  });

  test("the mocks of node:test and of Jest work alike", async () => {
    const nodes = mock.fn((n) => n + 1);
    const calls = [];
    const jests = Object.assign((n) => calls.push(n), { _isMockFunction: true });
    expect(await (await numbers()).map(nodes).map(jests).collect()).toEqual([1, 2, 3]);
    expect([nodes.mock.callCount(), calls]).toEqual([3, [2, 3, 4]]);
  });

  test("all that is not a mock is still copied or refused", async () => {
    const [spy, state, data] = [vi.fn(), { calls: 0 }, await numbers()];
    const printed = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    await data.foreach((n) => spy(state.calls++, taxes.shared.seen.push(n)));
    expect([state.calls, taxes.shared.seen, spy.mock.calls.length]).toEqual([0, [], 3]);
    expect(printed.mock.calls.map(([line]) => /modified "(.*?)"/.exec(line)?.[1])).toEqual(["state", "shared"]);
    expect(() => data.map(() => spy(pending))).toThrow(/because of "pending": an instance of Promise/);
  });

  test("memoize keeps nothing that was made with a mock", async () => {
    const directory = folder();
    vi.spyOn(process.stderr, "write").mockReturnValue(true);
    const answer = vi.fn();
    vi.stubGlobal("fetch", answer);
    for (const fn of [(n) => answer(n), (n) => fetch(n)]) {
      const [mapped, data] = [(await numbers()).map(fn), await numbers()];
      for (const value of ["old", "new"]) {
        answer.mockReturnValue(value);
        expect(await mapped.memoize({ directory }).first()).toBe(value);
        expect(await data.mapAsync(fn, { memoize: { directory } }).first()).toBe(value);
      }
    }
    expect(filesUnder(directory)).toEqual([]);
  });
});

describe("on another cluster, a mock is refused", () => {
  const refusal = (path) => ({ code: "CANNOT_SEND", path, message: expect.stringContaining('cluster: "inline"') });
  const refused = async (make) => failure(numbers(local).then(make));

  test("by the user's name for it", async () => {
    const [double, tools] = [vi.fn(), { ask: mock.fn() }];
    const helper = (n) => tools.ask(n);
    vi.spyOn(os, "arch");
    expect(await refused((data) => data.map(double))).toMatchObject(refusal("double"));
    expect(await refused((data) => data.map((n) => double(n)))).toMatchObject(refusal("double"));
    expect(await refused((data) => data.map((n) => helper(n)))).toMatchObject(refusal("helper -> tools.ask"));
    expect(await refused((data) => data.map((n) => rate(n)))).toMatchObject(refusal("rate"));
    expect(await refused((data) => data.map((n) => findCustomer(n)))).toMatchObject(refusal("findCustomer"));
    expect(await refused((data) => data.map(() => os.arch()))).toMatchObject(refusal("os.arch"));
  });

  test("in an action or a broadcast too", async () => {
    const double = vi.fn();
    const tools = (await local()).broadcast({ double });
    expect(await refused((data) => data.foreach((n) => double(n)))).toMatchObject(refusal("double"));
    const { cause } = await refused((data) => data.foreach((n) => Object.values(tools.value)[0](n)));
    expect(cause).toMatchObject(refusal("double"));
  });

  test("unless it only hears what is printed, or the function does not use it", async () => {
    vi.spyOn(console, "debug");
    vi.spyOn(Math, "cbrt");
    expect(await (await numbers(local)).map((n) => (n > 9 ? console.debug(n) : n)).count()).toBe(3);
  });
});
