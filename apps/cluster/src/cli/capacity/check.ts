import { counted } from "@heddle/base";
import { checkConfig } from "@heddle/capacity-config";
import { findingLines, tally } from "./diagnostics.js";
import type { CheckFlags } from "./flags.js";
import { printJson, printLines } from "./layout.js";

export async function check(
  file: string,
  { resources, partition, site, strict, json, format }: CheckFlags,
): Promise<void> {
  const result = await checkConfig(file, { site, cluster: resources && { resources, labels: partition } });
  const { valid, leafQueues, diagnostics } = result;
  const failed = !valid || (strict === true && diagnostics.length > 0);
  if (failed) process.exitCode = 1;
  if (json) return printJson(result);

  // A workflow's log gets no text from outside an annotation, not even the file's name.
  const subject = format === "github" ? "The file" : file;
  const verdict = valid ? `loads, with ${counted(leafQueues.length, "leaf queue")}` : "does not load";
  printLines([
    ...findingLines(diagnostics, format),
    `${subject} ${verdict}: ${tally(diagnostics)}${valid && failed ? ", which --strict does not allow" : ""}.`,
  ]);
  if (valid && !resources && process.stderr.isTTY) {
    console.error("Add --resources memory=...,vcores=... to check what depends on the cluster's size too.");
  }
}
