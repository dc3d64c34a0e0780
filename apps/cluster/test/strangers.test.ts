import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { connect } from "node:net";
import { VERSION } from "@heddle/transport";
import { expect, it } from "vitest";
import { until } from "./job-process.js";
import { fixture } from "./rig.js";
import { scene } from "./scene.js";

/** Where one of this test's own processes listens. */
function listenersOf(pid) {
  const held = readdirSync(`/proc/${pid}/fd`).map((descriptor) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
    } catch {
      return "closed meanwhile";
    }
  });
  return readFileSync(`/proc/${pid}/net/tcp`, "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === "0A" && held.includes(`socket:[${fields[9]}]`))
    .map(([, local]) => ({ isLoopback: local.startsWith("0100007F:"), port: Number.parseInt(local.slice(-4), 16) }));
}

/** Resolves with all that the port said, once it has ended the connection. `drip` goes on sending until then. */
async function answerTo(port, text, drip = false) {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  let answer = "";
  socket.on("data", (chunk) => (answer += chunk)).write(text);
  const dripping = drip && setInterval(() => socket.write("a"), 500);
  await new Promise((resolve) => socket.once("close", resolve));
  clearInterval(dripping);
  return answer;
}

const request = (line, headers = {}) =>
  `${line} HTTP/1.1\r\n${Object.entries({ host: "127.0.0.1", ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join("")}\r\n`;

const upgrade = (headers = {}, path = "/api/v1/sockets/driver") =>
  request(`GET ${path}`, {
    ...{ connection: "upgrade", upgrade: "websocket", "heddle-version": VERSION, "sec-websocket-version": 13 },
    "sec-websocket-key": Buffer.alloc(16).toString("base64"),
    ...headers,
  });

const wrong = { authorization: "Bearer wrong" };

const ATTEMPTS = {
  "no token": upgrade(),
  "a wrong token": upgrade(wrong),
  "a wrong token, as an executor": upgrade(wrong, "/0"),
  "a foreign Origin": upgrade({ ...wrong, origin: "http://site.invalid" }),
  "a foreign Host": upgrade({ ...wrong, host: "site.invalid" }),
  "../": request("GET /cluster/assets/..%2F..%2F..%2F..%2Fstate%2Ftoken"),
  "headers over 4 KiB": request("GET /api/v1/health", { padding: "x".repeat(4096) }),
  "a body that never comes": request("PUT /api/v1/queues", {
    "content-type": "application/json",
    "content-length": 2 ** 23,
  }),
  "no protocol": Buffer.alloc(2 ** 20, 0xfe),
  silence: "",
};

it.runIf(process.platform === "linux")(
  "every port of a cluster and its job turns strangers away, and the job goes on",
  { timeout: 120_000 },
  async (test) => {
    const { cluster, read, write } = await scene(test);
    const job = cluster.start(
      "run",
      fixture("open-ports.mjs"),
      "--cluster",
      cluster.manager.url,
      "--executors",
      "2",
      "--",
      cluster.root,
    );
    const driver = Number(await until(() => read("driver") || (job.child.exitCode !== null && "0")));
    expect(driver, job.output.stderr).toBeGreaterThan(0);
    const [{ id }] = await cluster.client.applications();
    const executors = (await cluster.client.containers(id)).flatMap(({ pid }) => (pid ? listenersOf(pid) : []));
    const [ofManager, ofWorker, ofDriver] = [cluster.manager.child.pid, cluster.workers[0].child.pid, driver].map(
      listenersOf,
    );
    // The driver's are for its executors, for the group's meeting and for its member's pipes.
    expect([ofManager.length, ofWorker.length, ofDriver.length, executors.length > 0]).toEqual([1, 0, 3, true]);

    const check = async ({ isLoopback, port }) => {
      expect(isLoopback).toBe(true);
      const answers = Object.entries(ATTEMPTS).map(async ([name, text]) => [name, await answerTo(port, text)]);
      answers.push(answerTo(port, "GET /", true).then((answer) => ["a byte at a time", answer]));
      for (const [name, answer] of await Promise.all(answers)) expect(answer, name).toMatch(/^$|^HTTP\/1\.1 4\d\d /);
    };
    await Promise.all([...ofManager, ...ofDriver, ...executors].map(check));
    write("go");
    expect(await job.ended).toMatchObject({ code: 0, stdout: "499500 3 3\n" });
  },
);
