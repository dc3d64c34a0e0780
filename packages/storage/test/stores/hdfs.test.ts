import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HdfsFileSystem, read } from "../../dist/index.js";
import { failure } from "../memory-files.js";
import { folder } from "../workspace.js";

beforeEach(() => void vi.stubEnv("HADOOP_CONF_DIR", "").stubEnv("HADOOP_HOME", ""));
afterEach(() => void vi.unstubAllEnvs());

function useSite(text: string) {
  const site = folder();
  writeFileSync(join(site, "hdfs-site.xml"), text);
  vi.stubEnv("HADOOP_CONF_DIR", site);
}

test("one file has one spelling", () => {
  const files = new HdfsFileSystem({ settings: { "fs.defaultFS": "hdfs://Prod/", "dfs.ha.namenodes.Prod": "a,b" } });
  for (const path of ["hdfs:///a/b", "hdfs:/a/b/", "HDFS://Prod//a/./c/../b", "hdfs://Prod:8020/a/b"])
    expect(files.resolve(path)).toBe("hdfs://Prod/a/b");
  expect(files.resolve("hdfs://NameNode/é %20?#")).toBe("hdfs://namenode:8020/é %20?#");
  expect(files.resolve("hdfs://[::1]:9000/")).toBe("hdfs://[::1]:9000");
  for (const path of ["hdfs://etl@host/a", "hdfs://host:70000/a", "hdfs://*/a", "hdfs:a", "/a"])
    expect(() => files.resolve(path)).toThrow(expect.objectContaining(failure("INVALID_PATH", /not an HDFS path/)));
  expect(() => new HdfsFileSystem().resolve("hdfs:///a")).toThrow(/fs\.defaultFS is not set.*HADOOP_CONF_DIR/);
});

test("a store carries the settings that it reads, and no secret", () => {
  const properties = {
    "fs.defaultFS": "s3a://key:secret@bucket",
    "fs.s3a.secret.key": "secret",
    "ssl.client.keystore.password": "secret",
    copies: "2",
    "dfs.replication": ` $\{copies} `,
    "dfs.blocksize": "64m",
  };
  const xml = Object.entries(properties).map(
    ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
  );
  useSite(`<configuration>${xml.join("")}</configuration>`);
  vi.stubEnv("HADOOP_USER_NAME", "etl");
  expect({ ...new HdfsFileSystem({ settings: { "dfs.blocksize": 1024 } }) }).toEqual({
    user: "etl",
    settings: { "fs.defaultFS": "s3a://bucket", "dfs.replication": "2", "dfs.blocksize": "1024" },
  });
});

test("a site file that cannot be read fails only what uses HDFS", () => {
  useSite("<configuration>\n<property>");
  read("text", "logs");
  expect(() => read("text", "hdfs:///logs")).toThrow(
    expect.objectContaining(failure("HADOOP_MISCONFIGURED", /hdfs-site\.xml:2/)),
  );
});

test.each([
  ["hadoop.security.authentication", "kerberos", /Kerberos/],
  ["dfs.encrypt.data.transfer", "true", /dfs\.encrypt\.data\.transfer .*wire encryption/],
  ["dfs.data.transfer.protection", "privacy", /dfs\.data\.transfer\.protection .*wire encryption/],
  ["fs.defaultFS", "viewfs://all", /viewfs/],
  ["fs.hdfs.impl", "org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme", /viewfs/],
])("%s = %s is refused by name, before any server is asked", async (name, value, words) => {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const settings = { "fs.defaultFS": `hdfs://127.0.0.1:${Object(server.address()).port}`, [name]: value };
  await expect(new HdfsFileSystem({ settings }).status("hdfs:///a")).rejects.toMatchObject(
    failure("HADOOP_UNSUPPORTED", words),
  );
});

test("a viewfs:// path is refused by name", () => {
  expect(() => read("text", "viewfs://all/logs")).toThrow(/viewfs, whose mount tables/);
});
