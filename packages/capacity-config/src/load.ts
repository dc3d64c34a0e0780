import { dirname, isAbsolute, join } from "node:path";
import { quote } from "@heddle/base";
import type { Disk } from "@heddle/hadoop/files";
import { expandVariables, layer } from "@heddle/hadoop/properties";
import { buildConfig } from "./build.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import { CapacityConfigError } from "./diagnostics/error.js";
import { Report } from "./diagnostics/report.js";
import type { Cluster } from "./effective/partition.js";
import { capacityWarnings } from "./effective/warnings.js";
import { type FileForm, readProperties } from "./forms.js";
import { JSON_RULES_KEY } from "./placement/rules.js";
import { PREFIX, type Property, placeOf } from "./property.js";
import type { CapacityConfig } from "./queues/config.js";

type Environment = Readonly<Record<string, string | undefined>>;

export interface LoadOptions {
  /** A yarn-site.xml that the file is layered over. */
  readonly site?: string | undefined;
  /** For `${env.NAME}`. By default, this process's. */
  readonly env?: Environment | undefined;
}

export interface CheckResult {
  /** Whether the file loads. Warnings do not change this. */
  readonly valid: boolean;
  /** Sorted; empty when the file does not load. */
  readonly leafQueues: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads a file in any of the forms, with what it includes. Throws with every diagnostic if it has an error. */
export async function loadConfig(file: string, { site, env = process.env }: LoadOptions = {}): Promise<CapacityConfig> {
  const report = new Report();
  const disk = new (await import("@heddle/hadoop/files")).Disk(report);
  const read = (path: string) => {
    const found = disk.read(path, true);
    if ("text" in found) return readProperties({ text: found.text, file: path, report }, disk);
    return report.stop(
      "FILE_UNREADABLE",
      { file: path },
      `The file cannot be read: ${found.cause}.`,
      "Check the path.",
    );
  };
  const below = site === undefined ? [] : (await read(site)).properties;
  const { form, properties } = await read(file);
  return settle([...below, ...properties], { form, file, env, disk }, report);
}

/** As `loadConfig`, for text that may come from anyone: it reads no file and no environment variable. */
export async function parseConfig(text: string): Promise<CapacityConfig> {
  const report = new Report();
  const { form, properties } = await readProperties({ text, file: undefined, report }, undefined);
  return settle(properties, { form }, report);
}

/** As `parseConfig`, for properties under their full names. */
export function configFromProperties(properties: Readonly<Record<string, string>>): CapacityConfig {
  return settle(
    Object.entries(properties).map(([name, value]) => ({ name, value })),
    { form: "properties" },
    new Report(),
  );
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

function settle(
  written: readonly Property[],
  { form, file, env = {}, disk }: { form: FileForm; file?: string; env?: Environment; disk?: Disk },
  report: Report,
): CapacityConfig {
  const properties = expandVariables(layer(written, report), env, report, PREFIX);
  const pointer = properties.get(`${JSON_RULES_KEY}-file`);
  if (pointer && properties.get(`${PREFIX}mapping-rule-format`)?.value === "json" && !properties.has(JSON_RULES_KEY)) {
    const named = pointer.value.trim();
    const path = isAbsolute(named) ? named : join(dirname(file ?? ""), named);
    const found = disk?.read(path) ?? { cause: "this text did not come from a file" };
    if ("text" in found) {
      properties.set(JSON_RULES_KEY, { name: JSON_RULES_KEY, value: found.text, file: path });
    } else {
      const message = `The rules in ${quote(named)} are neither checked nor applied: ${found.cause}.`;
      report.add(
        "MAPPING_FILE_UNCHECKED",
        placeOf(pointer),
        message,
        "Put them in mapping-rule-json, or check where the file exists.",
      );
    }
  }
  return buildConfig(properties, { dialect: form === "yaml" ? "heddle" : "hadoop", file }, report);
}
