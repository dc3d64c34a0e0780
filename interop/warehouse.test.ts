import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { isRunning, project } from "../apps/cluster/test/job-process.js";
import { describeDelta, read } from "../packages/storage/dist/index.js";
import { startDeltaRs } from "./delta/delta-rs.js";
import { dice } from "./hadoop/dice.js";
import { startMinio } from "./minio.js";
import { startPostgres } from "./postgres.js";

/** `WAREHOUSE_NIGHTS=40` looks further. */
const { WAREHOUSE_NIGHTS = "3" } = process.env;
const NIGHTS = Number(WAREHOUSE_NIGHTS);
const ORDERS = 20_000;

const lineOf = ({ id, region, day, price }) => [id, region, day.toJSON().slice(0, 10), price?.toFixed(2)].join("|");
const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];

test("the example ends with just the right rows in Delta Lake and PostgreSQL, wherever its runs are killed", {
  timeout: 60_000 * NIGHTS,
}, async () => {
  const minio = await startMinio();
  onTestFinished(minio.stop);
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const [{ sql }, bucket, random] = [postgres, await minio.place(), dice(21)];
  const lake = `${bucket}/orders`;
  const example = readFileSync(new URL("../examples/warehouse.ts", import.meta.url), "utf8");
  const { start } = project({ "warehouse.ts": example }, { DATABASE_URL: postgres.url });
  const run = (night) => start(["run", "warehouse.ts", "--executors", "2", "--", lake, String(night)]);

  /** A table's rows as one text. It is undefined until the table exists. */
  const linesOf = (fields, from) =>
    sql(`SELECT format('${fields.map(() => "%s").join("|")}', ${fields}) AS line FROM ${from}`).then(
      (rows) =>
        rows
          .map(({ line }) => line)
          .sort()
          .join("\n"),
      (error) => (error.code === "42P01" ? undefined : Promise.reject(error)),
    );
  const copied = () =>
    read("delta", lake)
      .toArray()
      .then(
        (rows) => rows.map(lineOf).sort().join("\n"),
        (error) => (error.code === "TABLE_NOT_FOUND" ? undefined : Promise.reject(error)),
      );
  const sales = () => linesOf(["region", "day", "orders", "total"], "sales");

  await sql("CREATE TABLE orders (id bigint PRIMARY KEY, region text, day date, price numeric(10,2))");
  let [before, longest] = [{}, 2500];
  const killedWith = { nothing: 0, copy: 0, both: 0 };
  for (let night = 1; night <= NIGHTS; night++) {
    await sql(`DELETE FROM orders WHERE id % 3 = ${night % 3}; UPDATE orders SET price = price + 0.01;
      INSERT INTO orders SELECT 9007199254740993 + ${night * ORDERS} + n, (ARRAY['north', 'a/b é', NULL, 'r${night}'])[n % 4 + 1],
        DATE '2024-02-27' + n % 7, nullif(n % 1000, 0) / 100.0 FROM generate_series(0, ${ORDERS - 1}) n`);
    const after = {
      copy: await linesOf(["id", "region", "day", "price"], "orders"),
      sales: await linesOf(["region", "day", "count(*)", "sum(price)"], "orders GROUP BY region, day"),
    };
    for (const way of ["SIGKILL", random.pick("SIGKILL", "SIGINT", "executor"), "SIGKILL"]) {
      const { child, ended } = run(night);
      await Promise.race([ended, setTimeout(random.between(longest / 5, longest))]);
      if (way !== "executor") child.kill(way);
      else if (child.exitCode === null)
        for (const pid of childrenOf(child.pid).slice(0, 1)) if (isRunning(pid)) process.kill(pid, "SIGKILL");
      const { stdout, stderr } = await ended;
      expect(stdout + stderr).not.toContain(postgres.password);
      // Sales are read first: a commit that was on its way as its process died may still arrive.
      const [summary, copy] = [await sales(), await copied()];
      expect([
        copy === before.copy || copy === after.copy,
        summary === before.sales || summary === after.sales,
      ]).toEqual([true, true]);
      killedWith[summary === after.sales ? "both" : copy === after.copy ? "copy" : "nothing"]++;
      if (summary === after.sales) break;
    }
    const started = performance.now();
    const last = await run(night).ended;
    expect(last).toMatchObject({ code: 0 });
    longest = Math.round((last.stdout.includes("is new") ? 1 : 1.5) * (performance.now() - started));
    expect([(await copied()) === after.copy, await sales()]).toEqual([true, after.sales]);
    expect(await describeDelta(lake)).toMatchObject({
      version: night - 1,
      schema: { id: "int64", day: "date", price: "decimal(10,2)" },
    });
    expect((await sql("SELECT relname FROM pg_stat_user_tables ORDER BY 1")).map(({ relname }) => relname)).toEqual([
      "orders",
      "sales",
    ]);
    expect(Object.keys(await minio.tree(bucket)).filter((key) => /_temporary|unfinished/.test(key))).toEqual([]);
    before = after;
  }
  console.log("What was published after each kill:", killedWith);

  const deltaRs = startDeltaRs();
  onTestFinished(deltaRs.stop);
  expect((await deltaRs.read(lake)).map(lineOf).sort().join("\n") === before.copy).toBe(true);
});
