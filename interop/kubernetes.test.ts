import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, type TestContext, test, vi } from "vitest";
import { eventually, launcherContract, openPool, until } from "../packages/runtime/test/launcher-contract.js";
import { Daemons } from "./engines/daemons.js";
import { engineJobs, heddle, ROOT, sleeperGivesWay } from "./engines/jobs.js";
import { Kubelet } from "./engines/kubelet.js";
import { ControlPlane } from "./engines/kubernetes-cluster.js";
import { BARE_IMAGE, HEDDLE, IMAGE } from "./engines/pod-sandbox.js";
import { freePorts } from "./ports.js";

const WORD_COUNT = join(ROOT, "examples/word-count.ts");
const LICENSE = join(ROOT, "LICENSE");
const manifest = (name: string) => readFileSync(join(ROOT, "deploy/kubernetes", name), "utf8");

const daemons = new Daemons();
const plane = new ControlPlane(daemons);
const kubelet = new Kubelet(plane);
vi.setConfig({ maxConcurrency: 5 });
beforeAll(async () => {
  vi.stubEnv("KUBECONFIG", plane.kubeconfig);
  await plane.start();
  await kubelet.start();
});
afterAll(() => kubelet.stop().finally(() => daemons.stop()));

let sites = 0;

/** A namespace, and a context with only the rights of rbac.yaml. By default its pods mount a folder of this machine. */
async function openSite(_: TestContext, { spec = {}, container = {}, security = "privileged" } = {}) {
  const namespace = `site-${++sites}`;
  const labels = { "pod-security.kubernetes.io/enforce": security };
  await plane.apply("", { kind: "Namespace", metadata: { name: namespace, labels } });
  await plane.apply(namespace, manifest("rbac.yaml"));
  await plane.addContext(namespace, namespace, "heddle-driver");
  await eventually(() => plane.tokenOf(namespace, "default"));
  const shared = mkdtempSync(join(daemons.folder, "site-"));
  const podTemplate = {
    spec: {
      containers: [{ volumeMounts: [{ name: "data", mountPath: shared }], ...container }],
      volumes: [{ name: "data", hostPath: { path: shared } }],
      ...spec,
    },
  };
  writeFileSync(join(shared, "template.json"), JSON.stringify(podTemplate));
  const call = (method: string, path: string, body?: object) =>
    plane.call(method, `/api/v1/namespaces/${namespace}/${path}`, body);
  const list = async (kind: string) => (await call("GET", kind)).items;
  const kubernetes = { context: namespace, image: IMAGE, podTemplate };
  return {
    namespace,
    shared,
    call,
    list,
    kubernetes,
    options: { cluster: "kubernetes", kubernetes },
    flags: [
      "--cluster=kubernetes",
      `--kube-context=${namespace}`,
      `--image=${IMAGE}`,
      `--pod-template=${shared}/template.json`,
    ],
    leftovers: async () => [...(await list("pods")), ...(await list("secrets"))].map(({ metadata }) => metadata.name),
    deleteExecutor: async () => void (await call("DELETE", `pods/${(await list("pods"))[0].metadata.name}`)),
  };
}

test("an idle script gives its executor to a job that waits", async (t) =>
  sleeperGivesWay(t, await openSite(t, { container: { resources: { requests: { cpu: "33" } } } })));

engineJobs(openSite);
launcherContract(openSite);

test.concurrent("a pod is its template plus the request, and holds no secret", async (t) => {
  const env = [{ name: "REGION", value: "north" }];
  const site = await openSite(t, { container: { env, resources: { limits: { cpu: "500m" } } } });
  await plane.apply(site.namespace, { kind: "ServiceAccount", metadata: { name: "reader" } });
  const podTemplate = { ...site.kubernetes.podTemplate, metadata: { labels: { team: "data" } } };
  const kubernetes = { ...site.kubernetes, podTemplate, serviceAccount: "reader" };
  await (await openPool(t, { ...site.options, kubernetes, executors: 1, name: "Nightly Jöb.ts" })).executors(1);
  const [[pod], [secret]] = [await site.list("pods"), await site.list("secrets")];
  t.expect(pod).toMatchObject({
    metadata: {
      name: t.expect.stringMatching(/^heddle-nightly-j-b-\w{10}-1$/),
      labels: { team: "data" },
      ownerReferences: [{ kind: "Secret", uid: secret.metadata.uid }],
    },
    spec: {
      serviceAccountName: "reader",
      containers: [{ env: t.expect.arrayContaining(env), resources: { requests: { cpu: "500m", memory: "256Mi" } } }],
    },
  });
  const token = String(Buffer.from(secret.data.HEDDLE_EXECUTOR_SECRET, "base64"));
  t.expect([token.length > 20, JSON.stringify(pod).includes(token)]).toEqual([true, false]);
});

test.concurrent("a pod that is evicted or killed for its memory is replaced, with the reason", async (t) => {
  const site = await openSite(t);
  const { executors, lost } = await openPool(t, { ...site.options, executors: 3 });
  await executors(3);
  const [drained, evicted, large] = await site.list("pods");
  const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name: drained.metadata.name } };
  await site.call("POST", `pods/${drained.metadata.name}/eviction`, eviction);
  kubelet.kill(evicted, { status: { reason: "Evicted", message: "The node was low on resource: memory. " } });
  kubelet.kill(large, { terminated: { reason: "OOMKilled" } });
  await executors(6);
  t.expect(lost.sort((a, b) => a.id - b.id)).toMatchObject([
    { reason: "preempted", message: t.expect.stringContaining("was evicted (EvictionByEvictionAPI") },
    { reason: "preempted", message: t.expect.stringContaining("low on resource: memory") },
    { reason: "out-of-memory", message: t.expect.stringContaining("OOMKilled") },
  ]);
  await eventually(async () => t.expect(await site.list("pods")).toHaveLength(3));
});

test.concurrent.for([
  [
    { container: { resources: { requests: { cpu: "100" } } } },
    /Unschedulable: 0\/1 nodes are available: 1 Insufficient cpu$/,
  ],
  [{ spec: { volumes: [{ name: "data", configMap: { name: "absent" } }] } }, /FailedMount: .*"absent" not found/],
] as const)("a pod that waits says why: %#", async ([template, reason], t) => {
  const { waiting } = await openPool(t, (await openSite(t, template)).options);
  await eventually(() => t.expect(waiting.at(-1)).toMatch(reason));
  t.expect(waiting.at(-1)).toMatch(/^2 executors are waiting for Kubernetes: /);
});

test.concurrent("a gang that a quota holds back is given up whole, and other executors wait for room", async (t) => {
  const site = await openSite(t);
  await plane.apply(site.namespace, {
    kind: "ResourceQuota",
    metadata: { name: "small" },
    spec: { hard: { pods: "1" } },
  });
  await until(async () => (await site.call("GET", "resourcequotas/small")).status.used);
  const first = await openPool(t, { ...site.options, gangTimeoutMs: 4000 }, { empty: true });
  first.pool.borrow(2);
  await until(() => first.missed.length + first.lost.length === 2);
  t.expect(first.missed[0].message).toMatch(
    /did not start all 2 executors of a gang within 4 s \(.*\).*--gang-timeout/,
  );
  await eventually(async () => t.expect(await site.list("pods")).toEqual([]));

  const { executors, waiting } = await openPool(t, site.options);
  await eventually(() => t.expect(waiting.at(-1)).toMatch(/^1 executor is waiting .*exceeded quota: small/));
  await site.call("DELETE", "resourcequotas/small");
  await executors(2);
});

test.concurrent("lost answers make no second pod, and a broken watch misses nothing", async (t) => {
  const site = await openSite(t);
  const sockets = new Set<Socket>();
  const cut = () => sockets.forEach((socket) => void socket.destroy());
  let mode: "open" | "forgetful" | "closed" = "open";
  const lostAnswers = new Set<string>();
  // In its forgetful mode, an answer that follows the first creation of an object never arrives.
  const relay = createServer((client) => {
    if (mode === "closed") return void client.destroy();
    const server = connect(plane.port, "127.0.0.1");
    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}));
    client.on("close", () => server.destroy()).pipe(server);
    void (async () => {
      for await (const chunk of server) {
        const fresh = mode === "forgetful" ? (await site.leftovers()).filter((name) => !lostAnswers.has(name)) : [];
        for (const name of fresh) lostAnswers.add(name);
        if (fresh.length > 0) cut();
        else client.write(chunk);
      }
      client.end();
    })().catch(() => client.destroy());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.onTestFinished(() => void relay.close());
  await plane.addContext("relayed", site.namespace, "heddle-driver", (relay.address() as AddressInfo).port);

  mode = "forgetful";
  const kubernetes = { ...site.kubernetes, context: "relayed" };
  const { pool, executors, lost } = await openPool(t, { ...site.options, kubernetes, executors: 1 });
  await executors(1);
  t.expect([lostAnswers.size, await site.list("pods"), lost]).toEqual([2, [t.expect.anything()], []]);

  mode = "closed";
  cut();
  await site.deleteExecutor();
  await until(async () => (await site.list("pods")).length === 0);
  mode = "open";
  await executors(2);
  t.expect(lost).toMatchObject([{ reason: "preempted", message: t.expect.stringContaining("was deleted") }]);
  await pool.close();
  t.expect(await site.leftovers()).toEqual([]);
});

test.concurrent.for([
  [{ namespace: "default" }, /cannot list resource "pods".*rbac\.yaml/],
  [{ serviceAccount: "absent" }, /serviceaccount "absent" not found/],
  [{ podTemplate: { spec: { nodeSelecter: {} } } }, /unknown field "spec.nodeSelecter"/],
  [{ image: "heddle:misspelt" }, /ImagePullBackOff.*Check --image/],
  [{ image: BARE_IMAGE }, /Cannot find module.*see the Dockerfile/],
] as const)("%j fails with the cause", async ([change, message], t) => {
  const site = await openSite(t);
  const kubernetes = { ...site.kubernetes, ...change };
  const opening = openPool(t, { ...site.options, kubernetes, executors: 1 });
  await t
    .expect(opening.then(({ pool, executors }) => executors(1).finally(() => pool.close())))
    .rejects.toThrow(message);
  t.expect(await site.leftovers()).toEqual([]);
});

test.concurrent("a pod that cannot pull its image fails a gang, but the pool only once no executor works", async (t) => {
  const site = await openSite(t);
  const { pool, executors, waiting, missed, ended } = await openPool(t, site.options);
  await executors(2);
  const pulls = new Set<string>();
  kubelet.failingPulls.set(site.namespace, (name) => Boolean(pulls.add(name)));
  await site.deleteExecutor();
  await until(() => pulls.size === 3);
  t.expect(waiting).toContainEqual(t.expect.stringMatching(/asked for again: .*ImagePullBackOff.*Check --image/));

  pool.borrow(2);
  await until(() => missed.length === 2);
  t.expect([missed[0].message, ended]).toEqual([t.expect.stringContaining("ImagePullBackOff"), []]);

  const working = (await site.list("pods")).find(({ metadata }) => !pulls.has(metadata.name));
  await site.call("DELETE", `pods/${working.metadata.name}`);
  await until(() => ended.length > 0);
  t.expect(ended).toMatchObject([
    { code: "EXECUTORS_FAILING", message: t.expect.stringContaining("ImagePullBackOff") },
  ]);
});

test.concurrent("a file that pods cannot see gives the remedy, and the failed job leaves nothing", async (t) => {
  const site = await openSite(t);
  const { code, stderr } = await heddle(t, ["run", WORD_COUNT, ...site.flags, "--executors=1", "--", LICENSE]).ended;
  t.expect(stderr).toMatch(/LICENSE.*executors lack it.*mount it at the same path with --pod-template/s);
  t.expect([code, await site.leftovers()]).toEqual([1, []]);
});

const localWordCount = async (t: TestContext) => (await heddle(t, ["run", WORD_COUNT, "--", LICENSE]).ended).stdout;

async function siteForJobs(t: TestContext, template = manifest("executor-template.yaml")) {
  const site = await openSite(t, { security: "restricted" });
  const data = { "executor-template.yaml": template };
  await plane.apply(site.namespace, { kind: "ConfigMap", metadata: { name: "heddle-executor-template" }, data });
  await plane.apply(site.namespace, manifest("driver-job.yaml"));
  const driver = async () => (await site.list("pods")).find(({ metadata }) => metadata.name.startsWith("word-count"));
  return { ...site, driver };
}

test.concurrent("driver-job.yaml runs with its pod's credentials, under the restricted standard", async (t) => {
  const site = await siteForJobs(t);
  await until(async () => (await site.driver())?.status.containerStatuses?.[0].state.terminated);
  const driver = await site.driver();
  t.expect(driver.status.phase, kubelet.log(driver)).toBe("Succeeded");
  t.expect(kubelet.log(driver).replace(/^heddle: .* waiting .*\n/gm, "")).toBe(await localWordCount(t));
  t.expect(await site.leftovers()).toEqual([driver.metadata.name]);
});

test.concurrent("what a killed driver's pod owned goes with that pod", async (t) => {
  const site = await siteForJobs(t, `${manifest("executor-template.yaml")}  nodeSelector: { size: huge }\n`);
  await until(async () => (await site.leftovers()).length === 3);
  const driver = await site.driver();
  kubelet.kill(driver);
  await until(async () => (await site.driver()).status.phase === "Failed");
  t.expect(await site.leftovers()).toHaveLength(3);
  await site.call("DELETE", `pods/${driver.metadata.name}`);
  await eventually(async () => t.expect(await site.leftovers()).toEqual([]));
});

test.concurrent("manager.yaml and workers.yaml make a cluster that runs a job", async (t) => {
  const { namespace, shared, list } = await openSite(t, { security: "baseline" });
  const subject = "-subj /CN=heddle-manager -addext subjectAltName=DNS:heddle-manager";
  const request = `req -x509 -newkey rsa:2048 -nodes -days 1 ${subject} -keyout tls.key -out tls.crt`;
  execFileSync("openssl", request.split(" "), { cwd: shared, stdio: "ignore" });
  const [crt, key] = ["tls.crt", "tls.key"].map((name) => readFileSync(join(shared, name), "utf8"));
  const addSecret = (name: string, stringData: object) =>
    plane.apply(namespace, { kind: "Secret", metadata: { name }, stringData });
  await addSecret("heddle-tls", { "tls.crt": crt, "tls.key": key, "ca.crt": crt });
  const volume = { capacity: { storage: "2Gi" }, accessModes: ["ReadWriteOnce"], hostPath: { path: shared } };
  await plane.apply("", { kind: "PersistentVolume", metadata: { name: "state" }, spec: volume });

  // Pods here share this machine's network.
  const [port] = await freePorts(1);
  const onLoopback = (name: string) => manifest(name).replaceAll("8088", `${port}`).replace("0.0.0.0", "127.0.0.1");
  const saying = async (words: string) => (await list("pods")).filter((pod) => kubelet.log(pod).includes(words));
  await plane.apply(namespace, onLoopback("manager.yaml"));
  await until(async () => (await saying("The manager is up")).length === 1);
  const [manager] = await list("pods");
  const { path, httpHeaders } = manager.spec.containers[0].readinessProbe.httpGet;
  const headers = Object.fromEntries(httpHeaders.map(({ name, value }) => [name, value]));
  const [probed] = await once(get({ host: "127.0.0.1", port, path, headers, ca: crt, agent: false }), "response");
  t.expect(probed.resume().statusCode).toBe(200);
  const token = await kubelet.exec(manager, [...HEDDLE, "token", "create", "--worker"]);
  t.expect(token.code, token.stderr).toBe(0);
  await addSecret("heddle-worker", { token: token.stdout });
  await plane.apply(namespace, onLoopback("workers.yaml"));
  await until(async () => (await saying("Joined")).length === 2);

  const job = ["/opt/heddle/examples/word-count.ts", `--cluster=https://heddle-manager:${port}`, "--executors=2"];
  const detached = await kubelet.exec(manager, [...HEDDLE, "run", ...job, "--detach", "--", "/opt/heddle/LICENSE"]);
  t.expect(detached.code, detached.stderr).toBe(0);
  const { stdout, stderr } = await kubelet.exec(manager, [...HEDDLE, "logs", detached.stdout.trim(), "--follow"]);
  t.expect(stdout, stderr).toContain(await localWordCount(t));
});
