import { buildConfig } from "./build.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import { CapacityConfigError } from "./diagnostics/error.js";
import { Report } from "./diagnostics/report.js";
import type { Cluster } from "./effective/partition.js";
import { capacityWarnings } from "./effective/warnings.js";
import { dialectOf, readProperties } from "./forms.js";
import { type LoadOptions, openConfig, settle } from "./open.js";
import type { CapacityConfig } from "./queues/config.js";

export interface CheckResult {
  /** Whether the file loads. Warnings do not change this. */
  readonly valid: boolean;
  /** Sorted; empty when the file does not load. */
  readonly leafQueues: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads a file in any of the forms, with what it includes. Throws with every diagnostic if it has an error. */
export async function loadConfig(file: string, options: LoadOptions = {}): Promise<CapacityConfig> {
  const report = new Report();
  const { form, properties } = await (await openConfig(file, options, report)).read();
  return buildConfig(properties, { dialect: dialectOf(form), file }, report);
}

/** As `loadConfig`, for text that may come from anyone: it reads no file and no environment variable. */
export async function parseConfig(text: string): Promise<CapacityConfig> {
  const report = new Report();
  const { form, properties } = await readProperties({ text, file: undefined, report }, undefined);
  return buildConfig(settle(properties, {}, report), { dialect: dialectOf(form) }, report);
}

/** As `parseConfig`, for properties under their full names. */
export function configFromProperties(properties: Readonly<Record<string, string>>): CapacityConfig {
  const report = new Report();
  const written = Object.entries(properties).map(([name, value]) => ({ name, value }));
  return buildConfig(settle(written, {}, report), { dialect: "hadoop" }, report);
}

/** Everything that is wrong with a file. With a `cluster`, that includes what its size makes of the numbers. */
export async function checkConfig(
  file: string,
  options: LoadOptions & { readonly cluster?: Cluster | undefined } = {},
): Promise<CheckResult> {
  try {
    const config = await loadConfig(file, options);
    const leafQueues = [...config.queues.values()].filter(({ kind }) => kind === "leaf").map(({ path }) => path);
    return {
      valid: true,
      leafQueues: leafQueues.sort(),
      diagnostics: [...config.warnings, ...capacityWarnings(config, options.cluster)],
    };
  } catch (error) {
    if (error instanceof CapacityConfigError) return { valid: false, leafQueues: [], diagnostics: error.diagnostics };
    throw error;
  }
}
