import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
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
    page.on("request", (request) => request.url().startsWith(new URL(link).origin) || faults.push(request.url()));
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

/** Waits until a part of the page has all of the texts, and fails with what it has instead. */
export async function shows(locator, ...texts) {
  const read = async () => (await locator.innerText()).replace(/\s+/g, " ");
  for (const text of texts) await expect.poll(read, { timeout: PATIENCE_MS, interval: 50 }).toMatch(text);
}
