import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, it } from "vitest";
import { checkedCaller, operationsOf, plainCaller } from "./http-caller.js";
import { eventually, rig } from "./rig.js";
import { scene } from "./scene.js";

it("the OpenAPI document is valid, and has the routes that docs/rest-api.md lists", async () => {
  const { document, operations } = await operationsOf(await rig({ hosts: [] }));
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const page = readFileSync(new URL("../../../docs/rest-api.md", import.meta.url), "utf8");
  const listed = [...page.matchAll(/^\| `(GET|PUT|POST|DELETE) (\/[^`?]*)/gm)].map(
    ([, method, path]) => `${method} ${path}`,
  );
  const served = operations.map(({ method, path }) => `${method} ${path.replace("/ws/v1/cluster", "") || "/"}`);
  expect(new Set(listed)).toEqual(new Set(served));
});

it("/metrics follows the cluster, and health needs no token", async () => {
  const cluster = await rig({ slots: 1 });
  const call = await checkedCaller(cluster);
  const job = await cluster.submit();
  for (const id of ["0", "1"]) job.launch(id);
  await cluster.started(job.id);
  await call("/made-up");
  const scrape = async () => (await call("/metrics")).body.split("\n");
  const series = 'heddle_queue_memory_bytes{queue="root.default",partition="",kind=';
  const first = await scrape();
  expect(first).toEqual(
    expect.arrayContaining([
      "heddle_applications_submitted_total 1",
      'heddle_nodes{state="active"} 1',
      'heddle_queue_applications{queue="root.default",state="running"} 1',
      `${series}"used"} ${2 ** 30}`,
      `${series}"pending"} ${2 ** 30}`,
      'heddle_http_request_duration_seconds_count{method="",route="",status="404"} 1',
      expect.stringMatching(/^process_resident_memory_bytes \d+$/),
    ]),
  );
  expect(first.join()).not.toContain(job.id);
  await cluster.client.killApplication(job.id);
  expect(await scrape()).toEqual(
    expect.arrayContaining([
      'heddle_applications_ended_total{status="killed"} 1',
      'heddle_containers_ended_total{reason="released"} 1',
      `${series}"used"} 0`,
    ]),
  );
  expect(await call("/api/v1/health", { authorization: "" })).toMatchObject({ status: 200, body: { status: "ok" } });
});

it("the manager logs who did what as JSON lines, and no secret", async (test) => {
  const { cluster } = await scene(test);
  const { manager } = cluster;
  const { token, id: tokenId } = await cluster.client.createToken({ role: "user", user: "etl" });
  const etl = createClient({ cluster: manager.url, token });
  const id = await etl.submitApplication({ command: "sleep 600", env: { PASSWORD: "swordfish" } });
  await etl.killApplication(id);
  await plainCaller({ manager, token: `${token}x` })(`/api/v1/tokens/${token}?token=${token}`, { method: "DELETE" });

  await eventually(() => expect(manager.output.stderr).toContain('"status":401'));
  const records = manager.output.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const fields of [
    { event: "node-joined", node: cluster.workers[0].nodeId },
    { event: "token-created", tokenId, user: "etl" },
    { event: "application-submitted", application: id, user: "etl" },
    { event: "request", method: "PUT", application: id, user: "etl", tokenId },
    { event: "application-ended", application: id, state: "KILLED", level: "info" },
  ]) {
    expect(records).toContainEqual(expect.objectContaining(fields));
  }
  const administrator = readFileSync(join(cluster.env.HEDDLE_STATE, "token"), "utf8").trim();
  for (const secret of [token, administrator, "swordfish"]) expect(manager.output.stderr).not.toContain(secret);
});
