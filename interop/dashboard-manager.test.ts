// The page of a standalone manager: behind TLS and a proxy, and through its restarts.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox, startCommand } from "../apps/cluster/test/cluster-process.js";
import { project } from "../apps/cluster/test/job-process.js";
import { button, follow, HOLDING, panel, shows, startBrowser } from "./browser.js";

const open = await startBrowser();

const JOB = `${HOLDING}
  const ctx = await connect();
  await ctx.range(0, 4, { partitions: 4 }).foreach((n) => n === 3 && hold());`;

/** A manager that can be stopped and started again at the same address, in a folder with a key and a certificate. */
async function startSite(flagsFor = (_pair): string[] => []) {
  const { root, env, remove } = sandbox();
  const running = [];
  onTestFinished(async () => {
    for (const each of running.reverse()) await each.stop();
    remove();
  });
  const pair = { key: join(root, "key.pem"), cert: join(root, "cert.pem") };
  const certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext";
  const files = ["-keyout", pair.key, "-out", pair.cert];
  execFileSync("openssl", [...certify.split(" "), "subjectAltName=IP:127.0.0.1", ...files], { stdio: "pipe" });
  async function start(...args) {
    // A worker has a state folder of its own, as it would on another machine.
    const token = args[0] === "worker" && { HEDDLE_TOKEN: await heddle("token", "create", "--worker") };
    running.push(await startCommand(args, { ...env, ...token }));
    return running.at(-1);
  }
  let manager = await start("manager", "--port", "0", ...flagsFor(pair));
  const { url } = manager;
  const heddle = async (...args) => (await project({}, env).start(args).ended).stdout.trim();
  return {
    root,
    url,
    pair,
    heddle,
    link: await heddle("dashboard"),
    folderWith: (files) => project(files, { ...env, HEDDLE_CLUSTER: url }),
    startWorker: () =>
      start("worker", "--cluster", url, "--resources", "memory=4Gi,vcores=4", "--state", join(root, "worker")),
    stop(signal = "SIGTERM") {
      manager.child.kill(signal);
      return manager.closed;
    },
    async restart() {
      manager = await start("manager", "--port", new URL(url).port, ...flagsFor(pair));
    },
  };
}

/** Adds TLS as the manual says that a proxy should: it keeps the Host header, and passes upgrades on. */
async function startProxy({ url, pair }) {
  const [{ hostname: host, port }, sockets] = [new URL(url), new Set()];
  const server = createServer({ key: readFileSync(pair.key), cert: readFileSync(pair.cert) }, (asked, answer) => {
    const onward = request({ host, port, method: asked.method, path: asked.url, headers: asked.headers, agent: false });
    onward.on("response", (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
    onward.on("error", () =>
      answer.headersSent
        ? answer.destroy()
        : answer.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad Gateway</h1>"),
    );
    asked.pipe(onward);
  });
  server.on("connection", (socket) => sockets.add(socket));
  server.on("upgrade", (asked, socket) => {
    const onward = connect(Number(port), host);
    const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${asked.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    socket.pipe(onward).pipe(socket);
    for (const [one, other] of [
      [socket, onward],
      [onward, socket],
    ])
      one.on("error", () => {}).on("close", () => other.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `https://127.0.0.1:${server.address().port}`;
}

test("over the manager's own TLS, the page signs in, is live and acts", async () => {
  const site = await startSite(({ cert, key }) => ["--tls-cert", cert, "--tls-key", key]);
  expect(site.link).toMatch(/^https:/);
  const page = await open(site.link, { ignoreHTTPSErrors: true });
  await shows(page.getByRole("main"), "The cluster has no workers.", `--cluster ${site.url}`);
  await site.heddle("submit", "--name", "secured", "--", "true");
  await follow(panel(page, "Waiting"), "secured");
  await button(page, "Kill secured").click();
  await button(page.getByRole("dialog"), "Kill").click();
  await shows(page.getByRole("main"), "KILLED");
});

test("behind a proxy that adds TLS, a job is watched while its manager is killed and comes back", async () => {
  const site = await startSite();
  const [proxy] = await Promise.all([startProxy(site), site.startWorker()]);
  const { root, start } = site.folderWith({ "job.ts": JOB });
  const job = start(["run", "job.ts", "--executors", "1"]);
  const page = await open(site.link.replace(site.url, proxy), { ignoreHTTPSErrors: true });
  await follow(panel(page, "Running"), "job.ts");
  await shows(page.getByRole("main"), "3 of 4", /Logs of executor 1.*holding/);

  await site.stop("SIGKILL");
  await shows(page.locator("body"), "Reconnecting", "The manager has not answered since", "3 of 4");
  await button(page, "Kill job.ts").click();
  await button(page.getByRole("dialog"), "Kill").click();
  await shows(page.getByRole("dialog"), "The manager did not answer.");
  await button(page.getByRole("dialog"), "Cancel").click();
  expect(await page.locator("body").innerText()).not.toContain("Bad Gateway");

  await site.restart();
  await shows(page.getByRole("banner"), "Live");
  await shows(page.getByRole("main"), "job.ts RUNNING", "3 of 4");
  writeFileSync(join(root, "gate"), "");
  expect(await job.ended).toMatchObject({ code: 0 });
  await shows(page.getByRole("main"), "job.ts SUCCEEDED", "4 of 4");
  await shows(page.getByRole("log"), /^holding released ?$/);
});

test("a failed job is fully explained after its worker has gone and its manager has restarted", async () => {
  const site = await startSite();
  const worker = await site.startWorker();
  const { run } = site.folderWith({
    "night.ts": `import { connect } from "heddle";
      const ctx = await connect();
      console.log("the driver counted", await ctx.textFile("rows.txt").count());
      await ctx.textFile("rows.txt").map((row) => {
        console.log("a task is reading", row);
        return BigInt(row);
      }).collect();`.replaceAll("rows.txt", join(site.root, "rows.txt")),
  });
  writeFileSync(join(site.root, "rows.txt"), "1\ntwo\n");
  const id = (await run("night.ts", "--detach", "--executors", "1")).stdout.trim();
  await site.heddle("wait", id);
  await worker.stop();
  // The worker's own copies go with its machine.
  rmSync(join(site.root, "worker"), { recursive: true });
  await site.stop();
  await site.restart();

  const page = await open(await site.heddle("dashboard"));
  await follow(panel(page, "Recent failures"), "night.ts");
  await shows(page.getByRole("main"), "night.ts FAILED", /Ran [\d.]+ m?s Ended \d/, /Why it ended.*Cannot convert two/);
  await shows(
    panel(page, "Failures"),
    "Cannot convert two to a BigInt",
    "night.ts:6:",
    "return BigInt(row);",
    "rows.txt, bytes",
  );
  await shows(panel(page, "Stages"), "Stage 1 DONE", "Stage 2 FAILED");
  await shows(panel(page, "Figures by stage"), /1 textFile.* \d+ [\d.]+ m?s [\d.]+ m?s/);
  expect(await panel(page, "Tasks").locator('[data-state="failed"]').count()).toBe(4);
  await shows(page.getByRole("log"), "the driver counted 2");
  await button(page, "Logs of Executor 1").click();
  await shows(panel(page, "Logs of executor 1"), "a task is reading two");
});

test("a schedule shows its late and missed runs, leads to their applications, and is removed", async () => {
  const site = await startSite();
  await site.startWorker();
  await site.heddle(..."submit --name slow --every 4s --deadline +4s --duration 1s -- sleep 600".split(" "));
  const page = await open(site.link.replace("#", "/schedules#"));
  await shows(panel(page, "slow"), "every 4 s", "Last success never", "MISSED");
  // The run itself may be among the earlier ones by now, which are folded away.
  const first = panel(page, "slow").locator("tr", { has: page.locator("a[href$='_0001']") });
  expect(await first.textContent()).toMatch(/runninglate/);
  await button(page, "Remove slow").click();
  await button(page.getByRole("dialog"), "Remove").click();
  await shows(page.getByRole("main"), "0 schedules");
  expect(JSON.parse(await site.heddle("schedules", "--json"))).toEqual([]);
});
