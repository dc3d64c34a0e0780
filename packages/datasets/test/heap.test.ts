import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("a growing heap is noticed soon after it passes the share, wherever it began and whatever it held before", async () => {
  const script = `
    import { collectGarbage } from "@heddle/runtime";
    import { HeapWatch } from "../dist/executor/memory/heap.js";
    const used = () => process.memoryUsage().heapUsed / (100 * 2 ** 20);
    const watch = new HeapWatch();
    const held = [];
    const grow = () => held.push(new Array(2 ** 15).fill(0.5));
    const noticedAt = [0.6, 0.63, 0.66, 0.69].map((start) => {
      held.length = 0;
      collectGarbage();
      watch.exceeds(0.7);
      while (used() < start) grow();
      while (!watch.exceeds(0.7)) grow();
      return used();
    });
    console.log(JSON.stringify(noticedAt));`;
  const flags = ["--max-old-space-size=100", "--max-semi-space-size=4", "--input-type=module"];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, "-e", script], {
    cwd: import.meta.dirname,
  });
  const noticedAt = JSON.parse(stdout);
  expect(Math.min(...noticedAt)).toBeGreaterThan(0.7);
  expect(Math.max(...noticedAt)).toBeLessThan(0.75);
});
