import { quote } from "@heddle/base";
import { buildConfig } from "./build.js";
import { diffProperties, type Values } from "./changes/diff.js";
import { editConfig } from "./changes/edit.js";
import { CapacityConfigError } from "./diagnostics/error.js";
import { Report } from "./diagnostics/report.js";
import { dialectOf } from "./forms.js";
import { type LoadOptions, openConfig } from "./open.js";
import { PREFIX, type Property } from "./property.js";
import { SHARING_KEY } from "./queues/scheduler-settings.js";
import type { Changes } from "./rewrite/entries.js";

export interface Rewrite {
  /** The file with the changes. */
  readonly text: string;
  /** The file as it was read. */
  readonly before: string;
  /** What else it takes for a change to have its effect on YARN, a sentence for each. */
  readonly notes: string[];
}

const MONITOR = "yarn.resourcemanager.scheduler.monitor.";

/**
 * The text of a file with these properties changed, in its own form, and with every other line as it was. An empty value
 * unsets. Throws unless the new text loads to just what `editConfig` makes of the same changes. Writes nothing.
 */
export async function rewriteConfig(
  file: string,
  changes: ReadonlyMap<string, string>,
  options: LoadOptions = {},
): Promise<Rewrite> {
  if (!(changes instanceof Map) || ![...changes].flat().every((each) => typeof each === "string"))
    throw new CapacityConfigError(
      "INVALID_ARGUMENT",
      "The changes must be a Map from a property's full name to its new text.",
    );
  const report = new Report();
  const { text: before, mark, disk, read } = await openConfig(file, options, report);
  const { form, properties } = await read();
  const current = buildConfig(properties, { dialect: dialectOf(form), file }, report);
  const wanted = editConfig(current, { properties: changes }).properties;

  async function rewritten(names: readonly string[]) {
    const source = { text: before, file, report };
    const edits: Changes = new Map(names.map((name) => [name, wanted.get(name)?.value ?? ""]));
    const text = await {
      xml: async () => (await import("./rewrite/xml.js")).rewriteXml(source, edits, disk),
      json: async () => (await import("./rewrite/json.js")).rewriteJson(before, edits),
      yaml: async () => (await import("./rewrite/yaml.js")).rewriteYaml(source, edits),
      properties: async () => (await import("./rewrite/ambari.js")).rewriteAmbari(source, edits),
    }[form]();
    const found = await read(text).catch((error: unknown) => {
      if (!(error instanceof CapacityConfigError)) throw error;
      throw unwritable(
        `The changes cannot be written into ${file}, which would no longer be readable. Make them by hand.`,
      );
    });
    return { text, found: found.properties, wrong: differing(found.properties, wanted) };
  }

  const changed = differing(properties, wanted);
  let result = await rewritten(changed);
  // A property that follows a changed one, through a variable or a default of the YAML form, is held to its value.
  const followers = result.wrong.filter((name) => !changed.includes(name));
  if (followers.length > 0) result = await rewritten([...changed, ...followers]);
  const [wrong] = result.wrong;
  if (wrong !== undefined) throw refusal(file, wrong, wanted.get(wrong), result.found.get(wrong));

  const lead = mark ? "\uFEFF" : "";
  const notes = form === "yaml" ? [] : changed.flatMap((name) => noteOn(name, wanted.get(name)?.value) ?? []);
  if (mark?.startsWith("utf-16"))
    notes.push(`${file} is in ${mark.toUpperCase()}, so save the new text in that encoding too.`);
  if (before.includes("\uFFFD"))
    notes.push(`${file} has bytes that are not UTF-8, which the new text has as "\uFFFD".`);
  return { text: lead + result.text, before: lead + before, notes };
}

const differing = (a: Values, b: Values): string[] => diffProperties(a, b).map(({ name }) => name);

const unwritable = (message: string) => new CapacityConfigError("UNWRITABLE_CHANGE", message);

function refusal(file: string, name: string, wanted: Property | undefined, found: Property | undefined) {
  const what = `${name} cannot be ${wanted ? `set to ${quote(wanted.value)}` : "unset"} from ${file}`;
  if (found && found.file !== file)
    return unwritable(`${what}: ${found.file} ${found.final ? "makes it final" : "sets it"}. Change it there.`);
  return unwritable(`${what}: it would be read as ${found ? quote(found.value) : "unset"}. Change it by hand.`);
}

function noteOn(name: string, value: string | undefined): string | undefined {
  if (name === SHARING_KEY) return `${name} is Heddle's own, and YARN ignores it.`;
  // The preemption policy reads the scheduler's whole configuration again after every refresh.
  if (name.startsWith(PREFIX) || name.startsWith("yarn.resourcemanager.monitor.capacity.preemption.")) return undefined;
  if (name !== `${MONITOR}enable`) return `${name} belongs in yarn-site.xml, and YARN may need a restart to take it.`;
  const where = `YARN reads ${name} only from yarn-site.xml`;
  if (value?.trim().toLowerCase() !== "true") return `${where}, so it must be off there too.`;
  // A refresh reads that file without Hadoop's defaults, and so finds no policy to start.
  return `${where}, and needs a restart of the ResourceManager, unless that file also sets ${MONITOR}policies.`;
}
