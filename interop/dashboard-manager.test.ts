// The page of a standalone manager: behind TLS and a proxy, and through its restarts.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox, startCommand } from "../apps/cluster/test/cluster-process.js";
import { project } from "../apps/cluster/test/job-process.js";
import { button, follow, panel, shows, startBrowser } from "./browser.js";

const open = await startBrowser();

const JOB = `import { existsSync } from "node:fs";
  import { connect } from "heddle";
  const gate = process.cwd() + "/gate";
  function hold() {
    console.log("holding");
    while (!existsSync(gate)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    console.log("released");
  }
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
    running.push(await startCommand(args, env));
    return running.at(-1);
  }
  let manager = await start("manager", "--port", "0", ...flagsFor(pair));
  const { url } = manager;
  const heddle = async (...args) => (await project({}, env).start(args).ended).stdout.trim();
  return {
    url,
    pair,
    heddle,
    link: await heddle("dashboard"),
    folderWith: (files) => project(files, { ...env, HEDDLE_CLUSTER: url }),
    startWorker: () => start("worker", "--resources", "memory=2Gi,vcores=2"),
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
