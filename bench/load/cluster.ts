// Plays the workers and their users against the manager of HEDDLE_STATE. Prints a line of JSON as each phase ends.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "heddle/client";
import type { Endpoint } from "../../packages/client/src/endpoint.js";
import { callRoute, YARN } from "../../packages/client/src/http.js";
import { APPLICATIONS, type PhaseEnd, QUEUES, WORKERS } from "./shape.js";
import { CONTAINER, simulateDriver, simulateWorker } from "./simulated.js";

const USERS = 20;
const SUBMISSIONS_A_SECOND = 500;
const ONE_DRIVER_IN = 20;
const FULL_MS = 6000;

const administrator = createClient();
const { url } = administrator;
const users = await Promise.all(
  Array.from({ length: USERS }, async (_, index) => {
    const { token } = await administrator.createToken({ role: "user", user: `user-${index}` });
    return { url, token };
  }),
);

let release = () => {};
const released = new Promise<void>((resolve) => (release = resolve));
let exits = 0;
/** From 1 to 9 s, spread evenly. */
const mayExit = () => released.then(() => sleep(1000 + ((exits++ * 4943) % 8000)));

let submitMs: number[] = [];
function end(phase: string): void {
  console.log(JSON.stringify({ phase, submitMs } satisfies PhaseEnd));
  submitMs = [];
}

async function submitCommand(endpoint: Endpoint, queue: string): Promise<void> {
  async function post(path: string, key?: string, body?: object) {
    const sent = performance.now();
    const value = await callRoute(endpoint, `${YARN}/${path}`, key, { method: "POST", body });
    submitMs.push(Math.round(performance.now() - sent));
    return value;
  }
  await post("apps", undefined, {
    "application-id": await post("apps/new-application", "application-id"),
    queue,
    resource: { memory: CONTAINER["memory-mb"], vCores: CONTAINER.vcores },
    "am-container-spec": { commands: { command: "true" } },
  });
}

/** Each user keeps to a timetable, with one submission under way at a time. */
async function submitAll(): Promise<void> {
  const start = performance.now();
  const play = async (endpoint: Endpoint, first: number) => {
    for (let index = first; index < APPLICATIONS; index += USERS) {
      await sleep(Math.max(0, start + (1000 * index) / SUBMISSIONS_A_SECOND - performance.now()));
      const turn = Math.floor(index / USERS) + first;
      const queue = `q${turn % QUEUES}`;
      if (Math.floor(turn / QUEUES) % ONE_DRIVER_IN === 0) await simulateDriver(endpoint, queue, mayExit);
      else await submitCommand(endpoint, queue);
    }
  };
  await Promise.all(users.map(play));
}

async function untilLive(most: number): Promise<void> {
  for (;;) {
    const { appsPending, appsRunning } = await administrator.metrics();
    if (appsPending + appsRunning <= most) return;
    await sleep(250);
  }
}

const { token } = await administrator.createToken({ role: "worker" });
for (let index = 0; index < WORKERS; index++) await simulateWorker({ url, token }, `node-${index}`, mayExit);
end("workers join");
await submitAll();
end("10,000 arrive, and none ends");
await sleep(FULL_MS);
end("10,000 run or wait");
release();
await untilLive(0);
end("they end");
for (const round of ["second", "third"]) {
  await submitAll();
  end(`a ${round} 10,000 come and go`);
}
await untilLive(0);
process.exit(0);
