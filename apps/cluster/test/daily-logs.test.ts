import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { project } from "./job-process.js";

const EXAMPLE = fileURLToPath(new URL("../../../examples/daily-logs.ts", import.meta.url));

const line = (request, status, bytes) =>
  `10.0.0.7 - - [01/May/2024:09:15:02 +0000] "${request} HTTP/1.1" ${status} ${bytes} "-" "curl/8.5.0"\n`;

test("examples/daily-logs.ts reads only the days that are new or changed", async () => {
  const { root, run } = project();
  const file = (day) => join(root, "logs", `${String(day).padStart(2, "0")}.gz`);
  const write = (day, more = "") =>
    writeFileSync(
      file(day),
      gzipSync(line(`GET /orders/${day}?full=1`, 200, day) + line("POST /orders", 503, "-") + more),
    );
  async function night(executors) {
    const { code, stdout, stderr } = await run(EXAMPLE, "--executors", executors, "--", "logs", "memo");
    expect(code, stderr).toBe(0);
    return { rows: stdout.trim().split("\n").slice(1), stderr };
  }
  mkdirSync(join(root, "logs"));
  for (let day = 1; day <= 30; day++) write(day);
  expect((await night("2")).rows).toEqual(["GET /orders/:id\t30\t0\t465", "POST /orders\t30\t30\t0"]);

  write(31);
  const second = await night("1");
  expect(second.rows).toEqual(["GET /orders/:id\t31\t0\t496", "POST /orders\t31\t31\t0"]);
  expect(second.stderr).toMatch(/30 of 31 reused.*logs\/31\.gz/s);

  rmSync(file(1));
  write(5, "a torn li");
  const third = await night("1");
  expect(third.rows).toEqual(["(unreadable)\t1\t0\t0", "GET /orders/:id\t30\t0\t495", "POST /orders\t30\t30\t0"]);
  expect(third.stderr).toMatch(/29 of 30 reused.*logs\/05\.gz changed/s);
});
