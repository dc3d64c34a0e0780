import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Configuration, hadoopUser } from "../dist/index.js";

const property = (name, value, more = "") => `<property><name>${name}</name><value>${value}</value>${more}</property>`;
const site = (...parts) =>
  `<configuration xmlns:xi="http://www.w3.org/2001/XInclude">${parts.join("\n")}</configuration>`;

function folderOf(files, under = "") {
  const top = mkdtempSync(join(tmpdir(), "heddle-site-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  mkdirSync(join(top, under), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(top, under, name), text);
  return top;
}

test("a site's files are layered, with their includes, variables, final properties and old names", () => {
  const HADOOP_CONF_DIR = folderOf({
    "core-site.xml": site(
      property("fs.default.name", "hdfs://\u0024{master}:9000"),
      property("fixed", "core", "<final>true</final>"),
      property("loose", "core"),
      '<xi:include href="hosts.xml"/>',
    ),
    "hosts.xml": site(property("master", "\u0024{env.MASTER:-nowhere}")),
    "hdfs-site.xml": "",
    "yarn-site.xml": site(property("fixed", "yarn"), property("loose", "\n  /tmp/\u0024{user.name}\n")),
  });
  const configuration = Configuration.load({ HADOOP_CONF_DIR, MASTER: "m1" });
  expect(["fs.defaultFS", "fixed", "loose", "constructor"].map((name) => configuration.get(name))).toEqual([
    "hdfs://m1:9000",
    "core",
    `/tmp/${userInfo().username}`,
    undefined,
  ]);
});

test("HADOOP_HOME stands in for HADOOP_CONF_DIR, and with neither nothing is read", () => {
  const HADOOP_HOME = folderOf({ "core-site.xml": site(property("a", "b")) }, "etc/hadoop");
  expect(Configuration.load({ HADOOP_HOME }).get("a")).toBe("b");
  expect(Configuration.load({}).files).toEqual([]);
  expect([hadoopUser({ HADOOP_USER_NAME: "etl@EXAMPLE.ORG" }), hadoopUser({})]).toEqual(["etl", userInfo().username]);
});

test("a missing folder and a malformed file are named", () => {
  const HADOOP_CONF_DIR = folderOf({ "yarn-site.xml": "<configuration>\n<property>\n</configuration>" });
  expect(() => Configuration.load({ HADOOP_CONF_DIR })).toThrow(/yarn-site.xml:3: The XML is malformed/);
  expect(() => Configuration.load({ HADOOP_CONF_DIR: join(HADOOP_CONF_DIR, "none") })).toThrow(/which is no folder/);
});

test.each([
  ["size", "128M", 128 * 2 ** 20],
  ["size", "512", 512],
  ["timeLimit", "0", 7],
  ["timeLimit", "250", 250],
  ["number", " 2.1 ", 2.1],
  ["flag", "FALSE", false],
  ["flag", "no", 7],
  ["list", " rm1,\n rm2 ,", ["rm1", "rm2"]],
  ["address", "rm.example:8050", { host: "rm.example", port: 8050 }],
  ["address", "[::1]", { host: "::1", port: 7 }],
  ["size", "128MB", /a must be a size, such as 128m, not "128MB"/],
  ["number", "many", /a must be a number/],
  ["address", "\u0024{host}:8032", /a must be host:port/],
])("%s reads %j", (form, a, expected) => {
  const read = () => new Configuration({ a })[form]("a", 7);
  if (expected instanceof RegExp) expect(read).toThrow(expected);
  else expect(read()).toEqual(expected);
});
