import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { findManager, localWorkerToken } from "@heddle/client/protocol";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";

// The routes themselves are tested against a real manager, with the command.

const HERE = "http://127.0.0.1:18088";
let state = "";
const describeManager = (pid = process.pid) =>
  writeFileSync(join(state, "manager.json"), JSON.stringify({ version: 1, url: HERE, pid }));
const withCode = (code) => expect.objectContaining({ code });

beforeEach(() => {
  state = mkdtempSync(join(tmpdir(), "heddle-test-"));
  writeFileSync(join(state, "token"), "stored\r\n");
  vi.stubEnv("HEDDLE_STATE", state).stubEnv("HEDDLE_CLUSTER", undefined).stubEnv("HEDDLE_TOKEN", undefined);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(state, { recursive: true });
});

describe("finding the manager", () => {
  it.each([undefined, HERE, `${HERE}/`, "HTTP://localhost:18088"])(
    "uses the state folder's token for %s",
    (cluster) => {
      describeManager();
      expect(findManager({ cluster })).toEqual({ url: HERE, token: "stored" });
      expect(findManager({ cluster }, "worker").token).toBe(localWorkerToken("stored"));
    },
  );

  it.each(["http://127.0.0.1:18089", "https://127.0.0.1:18088", "http://site.invalid:18088"])(
    "keeps that token from %s",
    (cluster) => {
      describeManager();
      expect(() => findManager({ cluster })).toThrow(withCode("NO_TOKEN"));
    },
  );

  it("keeps it from whoever has the port of a manager that has died", () => {
    describeManager(spawnSync(process.execPath, ["--version"]).pid);
    expect(() => findManager({ cluster: HERE })).toThrow(withCode("NO_TOKEN"));
    expect(() => findManager({})).toThrow(withCode("NO_MANAGER"));
  });

  it("prefers options to the environment, and that to the state folder", () => {
    describeManager();
    vi.stubEnv("HEDDLE_TOKEN", " from-env\n");
    expect(findManager({})).toEqual({ url: HERE, token: "from-env" });
    vi.stubEnv("HEDDLE_CLUSTER", "http://localhost:1");
    expect(findManager({})).toEqual({ url: "http://localhost:1", token: "from-env" });
    expect(findManager({ cluster: HERE, token: "given" })).toEqual({ url: HERE, token: "given" });
  });

  it.each(["local", "localhost:8088", "ftp://localhost", `${HERE}/cluster`, "http://etl:hidden@localhost"])(
    "refuses the address %s",
    (cluster) => {
      const refusal = expect.objectContaining({
        code: "INVALID_ADDRESS",
        message: expect.not.stringContaining("hidden"),
      });
      expect(() => findManager({ cluster, token: "t" })).toThrow(refusal);
    },
  );

  it("refuses a token that would not stay within its header", () => {
    expect(() => findManager({ cluster: HERE, token: "a\nb" })).toThrow(withCode("INVALID_TOKEN"));
  });

  it.each(["", "{", "null", '{"version":1,"url":"http://127.0.0.1:1","pid":0}'])(
    "names the damaged file '%s'",
    (text) => {
      writeFileSync(join(state, "manager.json"), text);
      expect(() => findManager({})).toThrow(/manager\.json is damaged/);
    },
  );
});

describe("a server that is not a manager", () => {
  async function clientOf(handler) {
    const server = createServer(handler);
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    return createClient({ cluster: `http://127.0.0.1:${server.address().port}`, token: "t" });
  }

  it.each([
    [200, "<html>"],
    [200, "{}"],
    [404, "null"],
    [302, ""],
  ])("is recognised by %d %s, and no redirect is followed", async (status, body) => {
    const handler = vi.fn((_, response) => response.writeHead(status, { location: "/elsewhere" }).end(body));
    await expect((await clientOf(handler)).applications()).rejects.toEqual(withCode("NOT_A_MANAGER"));
    expect(handler).toHaveBeenCalledOnce();
  });

  it("is unreachable if it hangs up in mid-reply", async () => {
    const client = await clientOf((_, response) => response.write("{", () => response.destroy()));
    await expect(client.info()).rejects.toEqual(withCode("MANAGER_UNREACHABLE"));
  });
});
