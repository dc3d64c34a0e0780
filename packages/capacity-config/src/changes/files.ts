import { draftConfig } from "../build.js";
import type { DiagnosticCode } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { CapacityConfigError } from "../diagnostics/error.js";
import { Report } from "../diagnostics/report.js";
import type { Cluster } from "../effective/partition.js";
import { capacityWarnings } from "../effective/warnings.js";
import { dialectOf } from "../forms.js";
import { type LoadOptions, openConfig } from "../open.js";
import type { CapacityConfig } from "../queues/config.js";
import { type ConfigDiff, diffProperties, diffQueues, type Values } from "./diff.js";
import { checkRefresh } from "./refresh.js";

/** Two files compared, of which either may be broken. */
export interface FileDiff extends ConfigDiff {
  /** The new file, if it loads. */
  readonly config: CapacityConfig | undefined;
  readonly oldValid: boolean;
  /** Whether a refresh would take the new file. Null when only the old one is broken, and so is not what is running. */
  readonly accepted: boolean | null;
  /** Whether the capacities of both are known. If only the new ones are, `queues` lists them all, without `before`. */
  readonly compared: boolean;
  /** A file could not be read to its end as it was meant, so `properties` may have too many or too few. */
  readonly partial: boolean;
  /** The old file's errors that the new one does not have. */
  readonly fixed: readonly Diagnostic[];
  /** The new file's errors, those of a refresh, and the warnings that the old file did not have. */
  readonly diagnostics: readonly Diagnostic[];
}

/** With no other errors than these, a file still says what each queue is to get. */
const BESIDE_CAPACITIES = new Set<DiagnosticCode>([
  "INVALID_NUMBER",
  "INVALID_STATE",
  "RUNNING_UNDER_STOPPED",
  "INVALID_ORDERING_POLICY",
  "LABEL_NOT_ACCESSIBLE",
  "INVALID_ALLOCATION",
  "LIFETIME_ABOVE_MAXIMUM",
  "RESERVABLE_PARENT",
  "INVALID_USER_WEIGHT",
  "INVALID_MAPPING",
  "INVALID_MAPPING_TARGET",
]);

const isError = ({ severity }: Diagnostic) => severity === "error";
const identity = ({ code, property }: Diagnostic) => `${code} ${property}`;

/** Compares two files as far as they can be read. Throws only if one cannot be opened, or the old one is empty. */
export async function diffFiles(
  older: string,
  newer: string,
  cluster: Cluster,
  options: LoadOptions = {},
): Promise<FileDiff> {
  const before = await survey(older, options);
  // An empty file is what `<(git show ...)` gives when it fails, and that must not pass for a repair.
  if (before.empty) throw before.failure;
  const after = await survey(newer, options);
  const config = after.failure ? undefined : after.draft;
  const errors = before.diagnostics.filter(isError);
  const current = errors.every(({ code }) => BESIDE_CAPACITIES.has(code)) ? before.draft : undefined;
  const refresh = config && current && !before.failure ? checkRefresh(current, config, { cluster }) : undefined;

  const known = new Set([...before.diagnostics, ...(current ? capacityWarnings(current, cluster) : [])].map(identity));
  const found = [...after.diagnostics, ...(config ? capacityWarnings(config, cluster) : [])];
  const remaining = new Set(found.filter(isError).map(identity));
  return {
    config,
    oldValid: !before.failure,
    accepted: config ? (refresh?.accepted ?? null) : false,
    compared: config !== undefined && current !== undefined,
    partial: !before.draft || !after.draft,
    queues: config ? diffQueues(current, config, cluster) : [],
    properties: before.values && after.values ? diffProperties(before.values, after.values) : [],
    // Malformed text hides whatever else is wrong.
    fixed: after.draft ? errors.filter((error) => !remaining.has(identity(error))) : [],
    diagnostics: [
      ...(refresh?.diagnostics ?? []),
      ...found.filter((each) => isError(each) || !known.has(identity(each))),
    ],
  };
}

/** Reads on past faults of syntax. Only the first counts, since the rest may follow from it. */
class Salvage extends Report {
  first: CapacityConfigError | undefined;
  #faults = 0;

  override stumble(...fault: Parameters<Report["stumble"]>): void {
    if (this.#faults++ === 0) {
      this.add(...fault);
      this.first = this.failure();
    }
    if (this.#faults > 10_000) super.stumble(...fault);
  }
}

/** What looks like a property, for those that a stray "&" or a misspelt tag hides from the parser. */
const skim = (xml: string) =>
  Array.from(
    xml.replace(/<!--[\s\S]*?(?:-->|$)/g, "").matchAll(/<name>([^<]+)<[^<]*<value>([^<]+)/g),
    ([, name = "", value = ""]) => [name.trim(), { value }] as const,
  );

/** As much as can be learnt of a file, whether or not it loads. */
async function survey(file: string, options: LoadOptions) {
  const report = new Salvage();
  const { text, read } = await openConfig(file, options, report);
  let values: Values | undefined;
  let draft: CapacityConfig | undefined;
  try {
    const { form, properties } = await read();
    const skimmed = report.first?.code === "MALFORMED_XML" ? skim(text) : [];
    values = new Map([...skimmed, ...properties, ...report.refused]);
    if (!report.first) draft = draftConfig(properties, { dialect: dialectOf(form), file }, report);
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
  }
  const failure = report.first ?? report.failure();
  return { empty: text.trim() === "", values, draft, failure, diagnostics: failure?.diagnostics ?? report.diagnostics };
}
