import { columns, counted } from "@heddle/base";
import { type CapacityChange, type CapacityConfig, diffFiles, type FileDiff } from "@heddle/capacity-config";
import { PREFIX } from "@heddle/capacity-config/internal";
import { amountOf, type Resource } from "@heddle/resources";
import { type Finding, findingLines, fixedLines, refuse } from "./diagnostics.js";
import type { DiffFlags } from "./flags.js";
import { inWords, percent, printJson, printLines, unitOf } from "./layout.js";

export async function diff(older: string, newer: string, flags: DiffFlags): Promise<void> {
  const { maxLoss, format, site } = flags;
  const cluster = { resources: flags.resources, labels: flags.partition };
  const result = await diffFiles(older, newer, cluster, { site }).catch((error: unknown) => refuse(error, flags));
  if (!result) return;
  const { config, ...changes } = result;
  const { accepted, compared, queues, fixed } = changes;
  // The margin keeps a loss of exactly the limit from failing on a rounding error.
  const losers = queues.filter(({ loss }) => maxLoss !== undefined && 100 * loss > maxLoss + 1e-9);
  const findings = [
    ...result.diagnostics.filter(({ severity }) => severity === "error"),
    ...(config ? losers.map((change) => lossFinding(change, config, newer, `${maxLoss}%`)) : []),
    ...(config && !compared && maxLoss !== undefined ? [lossUnchecked(newer)] : []),
    ...result.diagnostics.filter(({ severity }) => severity === "warning"),
  ];
  if (accepted === false || losers.length > 0) process.exitCode = 1;
  if (flags.json) return printJson({ valid: config !== undefined, ...changes, diagnostics: findings });

  const losing = losers.length === 0 ? "No queue" : counted(losers.length, "queue");
  const verdict =
    verdictOn(result) + (compared && maxLoss !== undefined ? ` ${losing} would lose more than ${maxLoss}%.` : "");
  if (format === "github")
    return printLines([...fixedLines(fixed, format), ...findingLines(findings, format), verdict]);
  const sections = [capacityLines(result), propertyLines(result), fixedLines(fixed), findingLines(findings)];
  printLines([...sections.flatMap((lines) => (lines.length > 0 ? [...lines, ""] : [])), verdict]);
}

function verdictOn({ config, oldValid, accepted, fixed, diagnostics }: FileDiff): string {
  const errors = counted(diagnostics.filter(({ severity }) => severity === "error").length, "error");
  const fixes = `the change fixes ${counted(fixed.length, "error")}`;
  if (oldValid && !config) return `The new file does not load: it has ${errors}.`;
  if (!config) return `Neither file loads: ${fixes}, and the new file has ${errors}.`;
  if (!oldValid) return `The new file loads: ${fixes}. To check a refresh, compare it with the file that is in force.`;
  return `A refresh would be ${accepted ? "accepted" : "refused"}.`;
}

function capacityLines({ config, compared, queues }: FileDiff): string[] {
  if (!config) return [];
  if (queues.length === 0) return ["No queue's guarantee or maximum changes."];
  if (compared) return columns([["QUEUE", "", "GUARANTEE", "MAXIMUM"], ...queues.map(row)]);
  const rows = queues.map((change) => [
    titleOf(change),
    inWords(change.after?.min ?? {}),
    inWords(change.after?.max ?? {}),
  ]);
  return columns([["QUEUE", "NEW GUARANTEE", "NEW MAXIMUM"], ...rows]);
}

function propertyLines({ properties, partial }: FileDiff): string[] {
  const shown = (value?: string) => (value === undefined ? "unset" : /^\s|\s$/.test(value) ? `"${value}"` : value);
  const rows = properties.map(({ name, before, after }) => [
    name.replace(PREFIX, ""),
    `${shown(before)} → ${shown(after)}`,
  ]);
  const caveat = rows.length > 0 ? "The properties are compared" : "No property changes,";
  return [
    ...(rows.length > 0 ? columns([["PROPERTY", "CHANGE"], ...rows]) : []),
    ...(partial ? [`${caveat} as far as the broken text can be read.`] : []),
  ];
}

const titleOf = ({ queue, label }: CapacityChange): string => (label ? `${queue} (label ${label})` : queue);

function row(change: CapacityChange): string[] {
  const { before, after, loss } = change;
  const only = before ?? after;
  if (!before || !after)
    return [titleOf(change), before ? "removed" : "added", inWords(only?.min ?? {}), inWords(only?.max ?? {})];
  const gains = Object.keys(after.min).some((kind) => amountOf(after.min, kind) > amountOf(before.min, kind));
  const verdict = loss > 0 ? `loses ${percent(loss)}` : gains ? "gains" : "";
  return [titleOf(change), verdict, movement(before.min, after.min), movement(before.max, after.max)];
}

function movement(before: Resource, after: Resource): string {
  const moves = Object.keys(after).flatMap((kind) => {
    const [from, to] = [amountOf(before, kind), amountOf(after, kind)];
    return from === to ? [] : [`${from} → ${to} ${unitOf(kind)} (${to > from ? "+" : ""}${to - from})`];
  });
  return moves.join(", ") || "unchanged";
}

function lossFinding(change: CapacityChange, next: CapacityConfig, file: string, limit: string): Finding {
  const property = `${PREFIX}${change.queue}.${change.label && `accessible-node-labels.${change.label}.`}capacity`;
  const written = next.properties.get(property);
  return {
    code: "LOSS_ABOVE_LIMIT",
    severity: "error",
    message: `${titleOf(change)} loses ${percent(change.loss)} of its guarantee, and the limit is ${limit}.`,
    remedy: "Take less from it, or raise --max-loss.",
    file: written?.file ?? file,
    line: written?.line,
    property,
  };
}

const lossUnchecked = (file: string): Finding => ({
  code: "LOSS_UNCHECKED",
  severity: "warning",
  message: "--max-loss is not applied, because the old file's errors leave its guarantees unknown.",
  remedy: "Compare the new file with the last one that loaded.",
  file,
});
