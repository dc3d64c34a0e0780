import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLI } from "./cluster-process.js";

const SIZE = "--resources memory=10240,vcores=10";
const TWO = { "root.queues": "a,b", "root.a.capacity": 70, "root.b.capacity": 30 };

const xml = (settings) =>
  `<configuration>\n${Object.entries({ ...TWO, ...settings })
    .map(([key, value]) => `<property><name>yarn.scheduler.capacity.${key}</name><value>${value}</value></property>\n`)
    .join("")}</configuration>\n`;

/** A folder with these files, and the command run inside it. */
function folderWith(files) {
  const cwd = mkdtempSync(join(tmpdir(), "heddle-capacity-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return {
    heddle: (words) => spawnSync(process.execPath, [CLI, ...words.split(" ")], { cwd, encoding: "utf8" }),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    list: () => readdirSync(cwd),
  };
}

describe("capacity check", () => {
  it("passes a file with warnings unless it is strict", () => {
    const { heddle } = folderWith({ "c.xml": xml({ "root.a.stat": "RUNNING" }) });
    const { status, stdout } = heddle("capacity check c.xml --json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      {
        valid: true,
        leafQueues: ["root.a", "root.b"],
        diagnostics: [{ code: "UNKNOWN_PROPERTY", severity: "warning", line: 5 }],
      },
    ]);
    expect(heddle("capacity check c.xml --strict")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("c.xml:5: warning"),
    });
  });

  it("exits 1 for a bad or missing file, and 2 for a wrong call", () => {
    const { heddle } = folderWith({ "c.xml": xml({ "root.b.capacity": 40 }) });
    const calls = [
      "check c.xml",
      "check absent.xml",
      `explain c.xml ${SIZE}`,
      "check",
      "explain c.xml",
      "explain c.xml --resources memory=4g,vcores=1",
    ];
    expect(calls.map((call) => heddle(`capacity ${call}`).status)).toEqual([1, 1, 1, 2, 2, 2]);
  });

  it("keeps a file's text from acting on a workflow or a terminal", () => {
    const name = "a%0A\n::error::forged\u001b[2J";
    const Properties = {
      "yarn.scheduler.capacity.root.queues": name,
      [`yarn.scheduler.capacity.root.${name}.capacity`]: "100",
    };
    const { heddle } = folderWith({
      "a,b.json": JSON.stringify([{ Classification: "capacity-scheduler", Properties }]),
    });
    const lines = heddle("capacity check a,b.json --format github").stdout.trimEnd().split("\n");
    expect(lines.pop()).toMatch(/^The file loads/);
    expect(lines.join("\n")).toContain("a%250A");
    for (const line of lines) expect(line).toMatch(/^::warning file=a%2Cb\.json,line=1,title=[A-Z_]+::/);
    for (const call of ["check a,b.json", `explain a,b.json ${SIZE}`, "convert a,b.json"]) {
      const { stdout, stderr } = heddle(`capacity ${call}`);
      expect(stdout + stderr).toContain("forged");
      expect(stdout + stderr).not.toContain("\u001b");
      expect(stdout + stderr).not.toMatch(/^\s*::/m);
    }
  });
});

describe("capacity explain", () => {
  it("prints only the numbers as JSON, and warnings on standard error", () => {
    const { stdout, stderr } = folderWith({ "c.xml": xml({}) }).heddle(`capacity explain c.xml ${SIZE} --json`);
    const all = { "memory-mb": 10240, vcores: 10 };
    expect(JSON.parse(stdout)).toEqual({
      queues: {
        root: { min: all, max: all },
        "root.a": { min: { "memory-mb": 7167, vcores: 6 }, max: all },
        "root.b": { min: { "memory-mb": 3072, vcores: 3 }, max: all },
      },
    });
    expect(stderr).toContain("SINGLE_APPLICATION");
  });

  it("draws a tree for each partition", () => {
    const { heddle } = folderWith({
      "c.xml": xml({ "root.b.maximum-capacity": 50, "root.a.accessible-node-labels.gpu.capacity": 100 }),
    });
    const [plain, gpu] = heddle(`capacity explain c.xml ${SIZE} --partition gpu:memory=2Gi,vcores=2`).stdout.split(
      "Label gpu",
    );
    expect(plain).toMatch(/└─ b +█{6}░{4}·{10} +30\.0% +3072 +5120 +3 +5 +3072\n/);
    expect(gpu).toMatch(/└─ a +█{20} +100\.0% +2048/);
  });

  it("explains one queue, even one that is yet to be created", () => {
    const { heddle } = folderWith({ "c.xml": xml({ "root.b.auto-queue-creation-v2.enabled": true }) });
    expect(heddle(`capacity explain c.xml a ${SIZE}`).stdout).toMatch(
      /Most for one user +7168 MiB\n.*0\.699999988 → 7167/s,
    );
    expect(JSON.parse(heddle(`capacity explain c.xml --queue root.b.etl ${SIZE} --json`).stdout).limits.user).toEqual({
      "memory-mb": 10240,
    });
    expect(heddle(`capacity explain c.xml root.aa ${SIZE}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("nearest is root.a"),
    });
  });
});

describe("capacity diff", () => {
  const files = {
    "old.yaml": "queues: { a: 50, b: 50 }",
    "new.yaml": "queues: { a: 40, b: 60 }",
    "gone.yaml": "queues: { a: 100 }",
  };

  it("shows gains and losses, and fails only past the limit", () => {
    const { heddle } = folderWith(files);
    const { status, stdout } = heddle(`capacity diff old.yaml new.yaml ${SIZE} --max-loss 20%`);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/root\.a +loses 20\.0% +5120 → 4096 MiB \(-1024\).*root\.b +gains/s),
    ]);
    const gated = heddle(`capacity diff old.yaml new.yaml ${SIZE} --max-loss 10% --json`);
    expect([gated.status, JSON.parse(gated.stdout)]).toMatchObject([
      1,
      { accepted: true, diagnostics: [{ code: "LOSS_ABOVE_LIMIT" }] },
    ]);
    expect(heddle(`capacity diff old.yaml new.yaml ${SIZE} --max-loss 0.1`).status).toBe(2);
  });

  it("compares a broken file with its repair, either way round", () => {
    const { heddle } = folderWith({ "bad.xml": xml({ "root.b.capacity": 40 }), "good.xml": xml({}) });
    expect(heddle(`capacity diff bad.xml good.xml ${SIZE}`)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/root\.b +3072 MiB.*root\.b\.capacity +40 → 30.*bad\.xml:3: fixed CAPACITY_SUM/s),
    });
    expect(heddle(`capacity diff bad.xml good.xml ${SIZE} --max-loss 1% --format github`)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^::notice title=Fixed CAPACITY_SUM::.*\n::warning .*LOSS_UNCHECKED/),
    });
    const { status, stdout } = heddle(`capacity diff good.xml bad.xml ${SIZE} --json`);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      {
        valid: false,
        oldValid: true,
        properties: [{ before: "30", after: "40" }],
        diagnostics: [{ code: "CAPACITY_SUM" }],
      },
    ]);
  });

  it("fails when a refresh would be refused", () => {
    expect(folderWith(files).heddle(`capacity diff old.yaml gone.yaml ${SIZE}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("root.b is removed or renamed while it is running"),
    });
  });
});

describe("init and convert", () => {
  it("writes a file that passes a strict check, in either form", () => {
    const { heddle } = folderWith({});
    expect(heddle("init --queues etl=70,adhoc=30").status).toBe(0);
    expect(heddle("capacity convert heddle.yaml -o c.xml").status).toBe(0);
    expect(heddle("capacity convert c.xml").stdout).toContain(
      "  etl:\n    capacity: 70%\n    reservation-quota: 50%\n    submit: everyone\n",
    );
    for (const file of ["heddle.yaml", "c.xml"])
      expect(heddle(`capacity check ${file} --strict ${SIZE}`).status).toBe(0);
  });

  it("replaces a file only with --force", () => {
    const { heddle, read } = folderWith({ "heddle.yaml": "mine", "c.xml": xml({}) });
    for (const call of ["init", "capacity convert c.xml -o heddle.yaml"]) {
      expect(heddle(call)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
    }
    expect(read("heddle.yaml")).toBe("mine");
    heddle("init --force");
    expect(read("heddle.yaml")).toContain("default:\n    capacity: 100%");
  });

  it.each(["a=70,b=40", "a=50,a=50", "a.b=100", "a=100,b=1w"])("writes nothing for --queues %s", (queues) => {
    const { heddle, list } = folderWith({});
    expect([heddle(`init --queues ${queues}`).status, list()]).toEqual([2, []]);
  });
});
