import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CapacityConfigError, configFromProperties } from "@heddle/capacity-config";
import { onTestFinished } from "vitest";

export const PREFIX = "yarn.scheduler.capacity.";
export const DOMINANT = { "resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator" };
export const MIXED = { "legacy-queue-mode.enabled": false };
export const TWO = { "root.queues": "a,b", "root.a.capacity": 70, "root.b.capacity": 30 };

export const resource = (memory, vcores) => ({ "memory-mb": memory, vcores });
export const cluster = (memory, vcores) => ({ resources: resource(memory, vcores) });

/** Adds the common prefix to every name that does not start with `yarn.`, and drops what is undefined. */
export const named = (settings) =>
  Object.fromEntries(
    Object.entries(settings)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [key.startsWith("yarn.") ? key : PREFIX + key, String(value)]),
  );

export const build = (settings) => configFromProperties(named(settings));

export const elements = (settings) =>
  Object.entries(named(settings))
    .map(([name, value]) => `<property><name>${name}</name><value>${value}</value></property>\n`)
    .join("");

export const xml = (body) =>
  `<configuration xmlns:xi="http://www.w3.org/2001/XInclude">\n${typeof body === "string" ? body : elements(body)}</configuration>\n`;

/** What loading finds, whether or not it succeeds. */
export async function findings(load) {
  try {
    return (await load()).warnings;
  } catch (error) {
    if (error instanceof CapacityConfigError) return error.diagnostics;
    throw error;
  }
}

/** Writes files into a folder that lasts for the test, and gives the first one's path. */
export function saved(files) {
  const folder = mkdtempSync(join(tmpdir(), "heddle-capacity-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  });
  return paths[0];
}
