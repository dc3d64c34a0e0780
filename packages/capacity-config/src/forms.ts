import { extname } from "node:path";
import type { Disk } from "@heddle/hadoop/files";
import { BOUNDS } from "./bounds.js";
import { readAmbari } from "./files/ambari.js";
import type { Property, Source } from "./property.js";

export type FileForm = "xml" | "json" | "properties" | "yaml";

export const dialectOf = (form: FileForm) => (form === "yaml" ? "heddle" : "hadoop");

const BY_EXTENSION = new Map<string, FileForm>([
  [".xml", "xml"],
  [".json", "json"],
  [".properties", "properties"],
  [".yaml", "yaml"],
  [".yml", "yaml"],
]);

function formOf({ text, file }: Source): FileForm {
  const start = text.trimStart().charAt(0);
  // No other form can start so, and a scheduler-conf reply saved as .json is XML unless JSON was asked for.
  if (start === "<") return "xml";
  const named = BY_EXTENSION.get(extname(file ?? "").toLowerCase());
  if (named) return named;
  if (start === "[" || start === "{" || start === "/") return "json";
  return /^[ \t]*yarn\.[^\s=:]+[ \t]*=/m.test(text) ? "properties" : "yaml";
}

/** Reads a text of any form as Hadoop's properties. Each parser is loaded when it is first needed. */
export async function readProperties(
  written: Source,
  disk: Disk | undefined,
): Promise<{ readonly form: FileForm; readonly properties: Property[] }> {
  const source = { ...written, text: written.text.replace(/^\uFEFF/, "") };
  if (source.text.length > BOUNDS.bytes)
    source.report.stopAtBound(source, "The input has too many bytes", BOUNDS.bytes);
  const form = formOf(source);
  switch (form) {
    case "xml":
      return { form, properties: (await import("@heddle/hadoop/files")).readXml(source, disk) };
    case "json":
      return { form, properties: (await import("./files/json.js")).readJson(source) };
    case "yaml":
      return { form, properties: (await import("./yaml/read.js")).readYaml(source) };
    case "properties":
      return { form, properties: readAmbari(source) };
  }
}
