import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect, type LauncherEvents } from "@heddle/datasets";
import { onTestFinished } from "vitest";
import { separateHosts } from "./separate-hosts.js";
import { until } from "./workspace.js";

/** A context on an elastic launcher with `room` for so many executors, which the test can recall. */
export async function elastic({ room = 2, ...options } = {}) {
  const hosts = separateHosts();
  const [uses, queue, running] = [new Map(), [], new Set()];
  let events: LauncherEvents;
  const fill = () => {
    for (const request of queue.splice(0, Math.max(0, room - running.size))) {
      running.add(request.id);
      hosts.launch([request]);
    }
  };
  const cluster = {
    ...hosts,
    start(application, listener) {
      events = listener;
      return hosts.start(application, listener);
    },
    launch(requests) {
      queue.push(...requests);
      fill();
    },
    release(id) {
      uses.delete(id);
      if (running.delete(id)) hosts.release(id);
      else queue.splice(0, queue.length, ...queue.filter((request) => request.id !== id));
      fill();
    },
    report({ changed }) {
      for (const [id, use] of changed) uses.set(id, use);
    },
  };
  const ctx = await connect({ cluster, executors: 2, ...options });
  const folder = mkdtempSync(join(tmpdir(), "heddle-test-"));
  onTestFinished(async () => {
    await ctx.close();
    rmSync(folder, { recursive: true });
  });
  const log = join(folder, "log");
  writeFileSync(log, "");
  return {
    ctx,
    uses,
    running,
    log,
    gate: join(folder, "gate"),
    lines: () => readFileSync(log, "utf8").match(/.+/g) ?? [],
    grow() {
      room++;
      fill();
    },
    /** Resolves when one of them has gone. Its room goes to somebody else. */
    async recall(id, ...others) {
      room--;
      events.recalled([{ id, others }]);
      await until(() => running.size <= room);
      events.recalled([]);
    },
  };
}
