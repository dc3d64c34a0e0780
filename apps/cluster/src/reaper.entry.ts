// Outlives a worker that is killed, just long enough to end its containers and delete their scratch folders.
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { killFamily } from "@heddle/runtime";

const pids = new Map<string, number>();
for await (const line of createInterface({ input: process.stdin })) {
  const [scratch, pid] = JSON.parse(line);
  if (pid === null) pids.delete(scratch);
  else pids.set(scratch, pid);
}
for (const pid of pids.values()) if (pid > 0) killFamily(pid);
for (const scratch of pids.keys()) rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
