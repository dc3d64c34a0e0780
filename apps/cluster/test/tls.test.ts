import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { Site } from "../dist/server/site.js";
import { CLI, sandbox, startCommand } from "./cluster-process.js";

const [server, laptop] = [sandbox(), sandbox()];
afterAll(() => [server, laptop].forEach(({ remove }) => void remove()));
const file = (name) => join(server.root, name);
const heddle = (env, line, input = "") =>
  spawnSync(process.execPath, [CLI, ...line.split(" ")], { env, input, encoding: "utf8", timeout: 100_000 });

function certify(name, flags = "") {
  const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} ${flags}`;
  const files = ["-keyout", `${name}.key`, "-out", `${name}.pem`];
  execFileSync("openssl", [...line.trim().split(" "), ...files], { cwd: server.root, stdio: "pipe" });
}
certify("authority");
certify("other");
certify(
  "manager",
  "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE " +
    "-addext subjectAltName=IP:127.0.0.1,DNS:manager.invalid",
);
const PAIR = { tlsCert: file("manager.pem"), tlsKey: file("manager.key") };

describe("a manager's site", () => {
  it.each(["0.0.0.0", "::", "192.0.2.1", "127.invalid"])("on %s needs TLS, or to be told that it does not", (host) => {
    expect(() => new Site({ host })).toThrow(/--tls-cert.*--no-tls/);
    expect(new Site({ host, tls: false, hostname: ["Manager.invalid"] }).urlAt(1)).toBe("http://manager.invalid:1");
    expect(new Site({ host, ...PAIR }).urlAt(1)).toBe("https://127.0.0.1:1");
  });

  it("answers only to its own names, and to its own pages", () => {
    const open = new Site({ host: "0.0.0.0", tls: false, hostname: ["alias.invalid"] });
    const secure = new Site(PAIR);
    for (const [site, host, origin, foreign] of [
      [open, "alias.invalid:8088", "http://alias.invalid:8088", false],
      [open, "alias.invalid", "https://alias.invalid", false],
      [open, hostname(), undefined, false],
      [open, "[::1]:1", undefined, false],
      [open, "alias.invalid:8088", "http://alias.invalid:1", true],
      [open, "alias.invalid", "null", true],
      [open, "site.invalid", "http://site.invalid", true],
      [open, "site.invalid@localhost", undefined, true],
      [open, "", undefined, true],
      [secure, "manager.invalid:1", "https://manager.invalid:1", false],
      [secure, "manager.invalid:1", "http://manager.invalid:1", true],
      [secure, "alias.invalid", undefined, true],
    ]) {
      expect(site.isForeign({ host, origin }), `${host} ${origin}`).toBe(foreign);
    }
  });

  it.each([
    [{ tlsCert: PAIR.tlsCert }, "both"],
    [{ ...PAIR, tlsKey: file("other.key") }, "Cannot use"],
    [{ ...PAIR, tlsCert: file("absent") }, "ENOENT"],
    [{ ...PAIR, hostname: ["alias.invalid"] }, "not for alias.invalid"],
    [{ host: "http://localhost" }, "no scheme"],
    [{ hostname: ["localhost:1"] }, "or port"],
  ])("refuses %j", (options, words) => {
    expect(() => new Site(options)).toThrow(words);
  });

  it("keeps a key that shares the certificate's file to itself", () => {
    writeFileSync(file("both.pem"), readFileSync(PAIR.tlsKey, "utf8") + readFileSync(PAIR.tlsCert, "utf8"));
    expect(new Site({ tlsCert: file("both.pem"), tlsKey: file("both.pem") }).tls.cert).not.toContain("KEY");
  });
});

it("workers, drivers and commands reach a manager over TLS, once they trust its authority", async () => {
  const flags = ["--tls-cert", PAIR.tlsCert, "--tls-key", PAIR.tlsKey, "--workers", "1"];
  const up = await startCommand(["up", "--port", "0", ...flags], server.env);
  onTestFinished(up.stop);
  expect(up.url).toMatch(/^https:/);
  const [user, worker] = ["--user etl", "--worker"].map((who) => heddle(server.env, `token create ${who}`).stdout);

  for (const trust of ["", ` --ca ${file("other.pem")}`]) {
    expect(heddle(laptop.env, `login ${up.url}${trust}`, user).stderr).toMatch(/--ca.*\[UNTRUSTED_CERTIFICATE/);
  }
  const asWorker = { ...laptop.env, HEDDLE_TOKEN: worker };
  expect(heddle(asWorker, `worker --cluster ${up.url}`).stderr).toContain("[UNTRUSTED_CERTIFICATE]");
  const joined = await startCommand(["worker", "--cluster", up.url], { ...asWorker, HEDDLE_CA: file("authority.pem") });
  onTestFinished(joined.stop);

  expect(heddle(laptop.env, `login ${up.url} --ca ${file("authority.pem")}`, user).status).toBe(0);
  writeFileSync(
    file("job.mjs"),
    'import { connect } from "heddle"; console.log(await (await connect({ executors: 1 })).range(0, 5).count());',
  );
  expect(heddle(laptop.env, `run ${file("job.mjs")} --cluster ${up.url} --executors 2`).stdout).toBe("5\n");
  expect(JSON.parse(heddle(laptop.env, "apps --json").stdout)).toMatchObject([{ user: "etl", state: "FINISHED" }]);
}, 180_000);
