import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { startCluster } from "../apps/cluster/test/cluster-process.js";
import { until } from "../apps/cluster/test/job-process.js";
import { createClient } from "../packages/client/dist/index.js";
import { tool } from "./tools.js";

const PATIENCE_MS = 45_000;

/** The system's Chromium, for one test file. Resolves with a function that opens a page for one test. */
export async function startBrowser() {
  tool("chromium");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  afterAll(() => browser.close());

  /** The test fails if the page throws, breaks its security policy, opens a dialog or asks another origin for anything. */
  return async (link, options = {}) => {
    const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    const own = link.startsWith("file:") ? link : new URL(link).origin;
    page.on("request", (request) => request.url().startsWith(own) || faults.push(request.url()));
    page.on("console", (message) => {
      // The browser also logs each refusal, and each attempt to reach a manager that is away.
      const isExpected = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(link);
    return page;
  };
}

/** A browser and a cluster, for one test file. No hook runs for a file that throws as it loads, so this stops what it began. */
export async function startDashboard(options, queues?: string) {
  const open = await startBrowser();
  const cluster = await startCluster(options);
  try {
    const link = await until(() => /^Dashboard: (\S+)\n/m.exec(cluster.output.stdout)?.[1]);
    const token = readFileSync(join(cluster.env.HEDDLE_STATE, "token"), "utf8").trim();
    const client = createClient({ cluster: cluster.url, token });
    if (queues) await client.applyQueues(queues);
    afterAll(() => cluster.stop());
    return { open, cluster, link, token, client, at: (path) => link.replace("#", `${path}#`) };
  } catch (error) {
    await cluster.stop();
    throw error;
  }
}

export const panel = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const follow = (scope, name) => scope.getByRole("link", { name, exact: true }).first().click();

/** Waits until a part of the page has all of the texts, and fails with what it has instead. */
export async function shows(locator, ...texts) {
  const read = async () => (await locator.innerText()).replace(/\s+/g, " ");
  for (const text of texts) await expect.poll(read, { timeout: PATIENCE_MS, interval: 50 }).toMatch(text);
}

/** The contrast of each element's text with all that is painted behind it, as WCAG 2 defines it. */
export const contrastsOf = (locator) =>
  locator.evaluateAll((elements) => {
    const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    function luminanceOf(layers) {
      for (const color of ["white", ...layers]) {
        brush.fillStyle = color;
        brush.fillRect(0, 0, 1, 1);
      }
      const [r, g, b] = Array.from(brush.getImageData(0, 0, 1, 1).data, (value) => value / 255).map((share) =>
        share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    }
    return elements.map((element) => {
      const behind = [];
      for (let each = element; each; each = each.parentElement) behind.unshift(getComputedStyle(each).backgroundColor);
      const both = [behind, [...behind, getComputedStyle(element).color]].map((layers) => luminanceOf(layers) + 0.05);
      return { text: element.textContent, ratio: Math.max(...both) / Math.min(...both) };
    });
  });

/** The start of a script, whose `hold()` keeps a task running until the job's folder has a file named gate. */
export const HOLDING = `import { existsSync } from "node:fs";
  import { connect } from "heddle";
  const gate = process.cwd() + "/gate";
  function hold() {
    console.log("holding");
    while (!existsSync(gate)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    console.log("released");
  }`;
