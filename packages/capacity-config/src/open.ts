import { dirname, isAbsolute, join } from "node:path";
import { quote } from "@heddle/base";
import type { Disk } from "@heddle/hadoop/files";
import { expandVariables, layer } from "@heddle/hadoop/properties";
import type { Report } from "./diagnostics/report.js";
import { type FileForm, readProperties } from "./forms.js";
import { JSON_RULES_KEY } from "./placement/rules.js";
import { PREFIX, type Property, placeOf } from "./property.js";

type Environment = Readonly<Record<string, string | undefined>>;

export interface LoadOptions {
  /** A yarn-site.xml that the file is layered over. */
  readonly site?: string | undefined;
  /** For `${env.NAME}`. By default, this process's. */
  readonly env?: Environment | undefined;
}

/** A queue file and its site file, each read once, since either may be a pipe. */
interface OpenConfig {
  readonly text: string;
  /** The encoding that a byte-order mark before the text names. */
  readonly mark: string | null;
  readonly disk: Disk;
  /** The properties that are in force with this text in the file, whether or not they make a configuration. */
  read(text?: string): Promise<{ readonly form: FileForm; readonly properties: ReadonlyMap<string, Property> }>;
}

export async function openConfig(
  file: string,
  { site, env = process.env }: LoadOptions,
  report: Report,
): Promise<OpenConfig> {
  const disk = new (await import("@heddle/hadoop/files")).Disk(report);
  const open = (path: string) => {
    const found = disk.read(path, true);
    if ("text" in found) return found;
    return report.stop(
      "FILE_UNREADABLE",
      { file: path },
      `The file cannot be read: ${found.cause}.`,
      "Check the path.",
    );
  };
  const below =
    site === undefined ? [] : (await readProperties({ text: open(site).text, file: site, report }, disk)).properties;
  const own = open(file);
  return {
    ...own,
    disk,
    async read(text = own.text) {
      const { form, properties } = await readProperties({ text, file, report }, disk);
      return { form, properties: settle([...below, ...properties], { file, env, disk }, report) };
    },
  };
}

/** Lays properties over one another, and fills in what they refer to. */
export function settle(
  written: readonly Property[],
  { file, env = {}, disk }: { file?: string; env?: Environment; disk?: Disk },
  report: Report,
): Map<string, Property> {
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
  return properties;
}
