// Writes 29 days of history into the state folder that it is given, through the manager's own code, without running any of it.
import { join } from "node:path";
import { Store } from "../../apps/cluster/dist/server/store.js";
import { Manager, type ManagerEvent, readRecords } from "../../packages/manager/dist/index.js";
import { applicationId, containerId, containerPrefix } from "../../packages/scheduler/dist/ids.js";
import { APPLICATIONS, applicationAt, DAY_MS } from "./shape.js";

const resource = { "memory-mb": 1024, vcores: 1 };
const PER_COMMIT = 5000;

const start = Date.now() - 29 * DAY_MS;
const store = new Store(join(String(process.argv[2]), "store"));
const manager = new Manager(readRecords([], store.path, store), {}, start);
const { past } = manager.state;

async function tell(event: ManagerEvent): Promise<void> {
  const { writes } = manager.handle(event, start);
  if (writes.length > 0) await store.commit(writes).then(() => tell({ type: "stored" }));
}

for (let number = 1; number <= APPLICATIONS; number++) {
  const { status, ...own } = applicationAt(number);
  const [id, startedAt] = [applicationId(start, number), start + Math.floor((number * 29 * DAY_MS) / APPLICATIONS)];
  const finishedAt = startedAt + 20_000;
  const containers = [1, 2, 3].map((index) => ({
    container: {
      ...{ id: containerId(containerPrefix(id, 1, 0), index), applicationId: id, requestId: `1.e0_1/${index}` },
      ...{ role: "executor" as const, resource, startedAt, nodeId: `node-${index}:1`, host: `node-${index}` },
    },
    exit: { reason: "released" as const, message: "", at: finishedAt },
  }));
  past.keep({
    ...{ id, ...own, priority: 0, submittedAt: startedAt, launchedAt: startedAt, finishedAt, containers },
    ...{ managed: false, isConfined: true, failures: 0, retired: true },
    outcome: { status, diagnostics: status === "SUCCEEDED" ? "" : "Its driver failed: a row could not be read." },
    attempts: [{ number: 1, startedAt, finishedAt, diagnostics: "" }],
  });
  past.meter.add(own, { "memory-mb": 3072, vcores: 3 }, startedAt, finishedAt);
  if (number % PER_COMMIT === 0 || number === APPLICATIONS) await tell({ type: "sync", call: number });
}
await store.close();
