import { columns, counted } from "@heddle/base";
import {
  type CapacityChange,
  type CapacityConfig,
  capacityWarnings,
  checkRefresh,
  type Diagnostic,
  diffConfigs,
} from "@heddle/capacity-config";
import { amountOf, type Resource } from "@heddle/resources";
import { type Finding, findingLines, loadOrRefuse } from "./diagnostics.js";
import type { DiffFlags } from "./flags.js";
import { inWords, percent, printJson, printLines, unitOf } from "./layout.js";

const PREFIX = "yarn.scheduler.capacity.";

export async function diff(older: string, newer: string, flags: DiffFlags): Promise<void> {
  const current = await loadOrRefuse(older, flags);
  const next = current && (await loadOrRefuse(newer, flags));
  if (!current || !next) return;
  const { maxLoss, format } = flags;
  const cluster = { resources: flags.resources, labels: flags.partition };
  const { queues, properties } = diffConfigs(current, next, cluster);
  const { accepted, diagnostics } = checkRefresh(current, next, { cluster });
  // The margin keeps a loss of exactly the limit from failing on a rounding error.
  const losers = queues.filter(({ loss }) => maxLoss !== undefined && 100 * loss > maxLoss + 1e-9);
  const warningsOf = (config: CapacityConfig) => [...config.warnings, ...capacityWarnings(config, cluster)];
  const identity = ({ code, property }: Diagnostic) => `${code} ${property}`;
  const known = new Set(warningsOf(current).map(identity));
  const findings = [
    ...diagnostics,
    ...losers.map((change) => lossFinding(change, next, newer, `${maxLoss}%`)),
    ...warningsOf(next).filter((warning) => !known.has(identity(warning))),
  ];
  if (!accepted || losers.length > 0) process.exitCode = 1;
  if (flags.json) return printJson({ valid: true, accepted, queues, properties, diagnostics: findings });

  const verdict = [
    `A refresh would be ${accepted ? "accepted" : "refused"}.`,
    ...(maxLoss === undefined
      ? []
      : [`${losers.length === 0 ? "No queue" : counted(losers.length, "queue")} would lose more than ${maxLoss}%.`]),
  ].join(" ");
  if (format === "github") return printLines([...findingLines(findings, format), verdict]);
  const changes =
    queues.length === 0
      ? ["No queue's guarantee or maximum changes."]
      : columns([["QUEUE", "", "GUARANTEE", "MAXIMUM"], ...queues.map(row)]);
  const shown = (value?: string) => (value === undefined ? "unset" : /^\s|\s$/.test(value) ? `"${value}"` : value);
  const settings = properties.map(({ name, before, after }) => [
    name.replace(PREFIX, ""),
    `${shown(before)} → ${shown(after)}`,
  ]);
  const sections = [
    changes,
    settings.length > 0 ? columns([["PROPERTY", "CHANGE"], ...settings]) : [],
    findingLines(findings),
  ];
  printLines([...sections.flatMap((lines) => (lines.length > 0 ? [...lines, ""] : [])), verdict]);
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
