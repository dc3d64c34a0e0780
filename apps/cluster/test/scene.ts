import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./job-process.js";
import { fixture } from "./rig.js";
import { SeparateCluster } from "./separate-cluster.js";

/** What fixtures/squares.mjs prints. */
export const SQUARES = `16 ${(999 * 1000 * 1999) / 6}\n`;

/** A cluster of separate processes for one of several concurrent tests, and ways to keep it busy. */
export async function scene(
  test,
  { workers = 1, resources = undefined, queues = "", cluster = new SeparateCluster() } = {},
) {
  test.onTestFinished(() => cluster.stop());
  const path = (name) => join(cluster.root, name);
  const write = (name, text = "") => writeFileSync(path(name), text) ?? path(name);
  const read = (name) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : "");
  await cluster.startManager(...(queues ? ["--config", write("queues.yaml", queues)] : []));
  await Promise.all(Array.from({ length: workers }, () => cluster.addWorker(resources)));

  /** Submits a command that adds its pid to the file NAME, and exits with the number in NAME.end once that appears. */
  function submit(name, ...flags) {
    const script =
      'echo $$ >> "$0"; echo begun; until [ -s "$0.end" ]; do sleep 0.1; done; echo done; exit $(cat "$0.end")';
    return cluster.heddle("submit", "--name", name, ...flags, "--", "sh", "-c", script, name);
  }
  const runs = (name) => read(name).split("\n").filter(Boolean).map(Number);
  const waiters = () => readdirSync(cluster.root).flatMap((name) => /^wait-(\d+)$/.exec(name)?.[1] ?? []);

  return {
    ...{ cluster, path, write, read, submit, runs },
    /** The pid of a submitted command's `nth` run. */
    running: (name, nth = 1) => until(() => runs(name)[nth - 1]),
    ended: (id) => until(() => cluster.client.application(id).then((app) => app.finishedTime > 0 && app)),
    /** Starts a shuffle whose second stage waits for the file `go`. */
    squares: (...flags) =>
      cluster.start(
        "run",
        fixture("squares.mjs"),
        "--cluster",
        cluster.manager.url,
        ...flags,
        "--",
        cluster.root,
        "wait",
      ),
    /** The pids of its executors, once `count` have reached that stage. */
    waiting: (count) => until(() => waiters().length >= count && waiters().map(Number)),
  };
}
