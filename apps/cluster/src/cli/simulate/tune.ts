import { stat } from "node:fs/promises";
import { counted, HeddleError } from "@heddle/base";
import { type CapacityConfig, editConfig, rewriteConfig } from "@heddle/capacity-config";
import { PREFIX } from "@heddle/capacity-config/internal";
import type { PropertyChange, Tuning, Workload } from "@heddle/mock-scheduler";
import { tune as search } from "@heddle/mock-scheduler/internal";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { writeOutput } from "../capacity/output.js";
import { readQueues } from "../queues/file.js";
import { againstActual, goalBars, timelines } from "./charts.js";
import { accuracyOf, delayTable, endingOf, jobTable, queueTable, userTable } from "./figures.js";
import { warningsOf, workloadFrom } from "./inputs.js";
import { asText, type Block, tableOf, writePage } from "./report.js";
import { checkOutput, describeEffort, describeJitter, goalTable, onExecutors, type SearchFlags } from "./searching.js";
import { amount } from "./values.js";

const MOST_ROWS = 20;
/** For `--keep`, the fields of the YAML form whose properties have other names. */
const YAML_FIELDS = new Map([
  ["max", "maximum-capacity"],
  ["masters", "maximum-am-resource-percent"],
  ["ordering", "ordering-policy"],
  ["min-user-share", "minimum-user-limit-percent"],
  ["max-running", "max-parallel-apps"],
  ["preemptable", "disable_preemption"],
  ["preemption", "monitor"],
]);

export interface TuneFlags extends SearchFlags {
  readonly config: string;
  readonly out?: string;
  readonly keep?: readonly string[];
}

const inWords = (changes: readonly PropertyChange[]) =>
  changes.map(({ property, after }) => `${property.replace(PREFIX, "")} = ${after}`).join(", ");

function verdictOf({ met, changes, goals, ranOut }: Tuning): string {
  const all = goals.length === 1 ? "the goal" : "all the goals";
  if (met && changes.length === 0) return `The queues already meet ${all}, so nothing is changed.`;
  if (met) return `This change meets ${all}: ${inWords(changes)}.`;
  const nearest =
    changes.length > 0
      ? `The nearest miss is ${inWords(changes)}.`
      : "No change came nearer than the queues as they are.";
  return `${ranOut ? "The time ran out before settings were found" : "No settings were found"} that meet ${all}. ${nearest}`;
}

function obstaclesOf({ unreachable, conflict, goals, ranOut }: Tuning): string[] {
  const alone = unreachable.map(({ goal, best }) => {
    const unit = goals.find((each) => each.goal === goal)?.unit ?? "count";
    const why =
      best === null
        ? "some of its jobs are refused or never finish, for the reason below"
        : `the best was ${amount(best, unit)}${ranOut ? "" : ". `heddle simulate size` tells whether more nodes would do"}`;
    return `None that were tried met ${goal}${goals.length > 1 ? ", even alone" : ""}: ${why}.`;
  });
  return conflict.length > 0
    ? [
        ...alone,
        `These goals conflict. Each can be met, but none of the settings that were tried met all: ${conflict.join(" and ")}.`,
      ]
    : alone;
}

function costTable({ costs, changes }: Tuning): Block[] {
  if (costs.length === 0) return changes.length > 0 ? ["No queue or user is noticeably worse off."] : [];
  const table = tableOf(costs.slice(0, MOST_ROWS), {
    WHO: ({ kind, name }) => (kind === "user" ? `user:${name}` : name),
    FIGURE: ({ figure }) => figure,
    BEFORE: ({ before, unit }) => amount(before, unit),
    AFTER: ({ after, unit }) => amount(after, unit),
  });
  const more = costs.length > MOST_ROWS ? [`--json lists ${counted(costs.length - MOST_ROWS, "further cost")}.`] : [];
  return [{ heading: "Who pays" }, table, ...more];
}

/** What `heddle capacity check` would say of the changed queues, and not of those that there are. */
function newWarnings(config: CapacityConfig, properties: ReadonlyMap<string, string>, workload: Workload): string[] {
  const known = new Set(warningsOf(config, workload).map(({ code, property }) => `${code} ${property}`));
  return warningsOf(editConfig(config, { properties }), workload)
    .filter(({ code, property }) => !known.has(`${code} ${property}`))
    .map(({ code, message }) => `With this change, \`heddle capacity check\` warns: ${message} [${code}]`);
}

export async function tune(file: string, flags: TuneFlags): Promise<void> {
  const { config: source, site, out, html } = flags;
  await checkOutput("--out", out, [file, site]);
  await checkOutput("--html", html, [file, site, source, out]);
  const config = await readQueues(source, site);
  if (!(await stat(source)).isFile())
    throw new HeddleError(
      "FILE_UNREADABLE",
      `${source} is read again to be rewritten, so it cannot be a pipe. Save it to a file.`,
    );
  const workload = await workloadFrom(file, flags, config);
  const locked = [...config.properties.values()]
    .filter((each) => each.final && each.file !== source)
    .map(({ name }) => name);
  const keep = [
    ...locked,
    ...(flags.keep ?? []).map((part) => part.replace(/[^.]+$/, (field) => YAML_FIELDS.get(field) ?? field)),
  ];
  const tuning = await onExecutors(flags, (options, runner) => search(workload, config, { ...options, keep }, runner));

  const { met, changes, goals, jitter, alternatives } = tuning;
  const changed = new Map(changes.map(({ property, after }) => [property, after]));
  const rewritten = await rewriteConfig(source, changed, { site });
  const { text } = rewritten;
  const names = [source, met ? (out ?? "tuned") : "nearest miss"] as const;
  const diff =
    changes.length === 0
      ? ""
      : createTwoFilesPatch(...names, rewritten.before, text, undefined, undefined, {
          headerOptions: FILE_HEADERS_ONLY,
        });
  const [before, after] = [
    { ...tuning.before, name: "before" },
    { ...tuning.after, name: "after" },
  ];
  const runs = changes.length > 0 ? [before, after] : [before];
  const blocks: Block[] = [
    verdictOf(tuning),
    ...obstaclesOf(tuning),
    ...(diff ? [{ diff }] : []),
    ...rewritten.notes,
    ...newWarnings(config, changed, workload),
    goalTable(goals),
    goalBars(goals),
    ...(jitter ? [describeJitter(jitter)] : []),
    ...costTable(tuning),
    ...(alternatives.length > 0 ? [["These would do too:", ...alternatives.map(inWords)].join("\n  ")] : []),
    ...(met ? [] : delayTable(runs.slice(-1), 5)),
    ...runs
      .filter(({ problems }) => problems.length > 0)
      .map((run) =>
        endingOf({ ...run, name: run === before ? "As the queues are" : "With the change", accuracy: undefined }),
      ),
    [describeEffort(tuning), ...accuracyOf(before).map((sentence) => `Before the change, ${sentence}`)].join("\n"),
  ];

  if (met && out !== undefined) await writeOutput(out, text, true, "--out");
  if (html !== undefined) {
    const details = [delayTable, userTable, jobTable].flatMap((table) => table(runs, MOST_ROWS));
    const replays = [
      { heading: "The replays" },
      queueTable(runs),
      ...timelines(runs),
      ...againstActual([before]),
      ...details,
    ];
    await writePage(html, `${source}, tuned for ${file}`, [...blocks, ...(workload.notes ?? []), ...replays]);
  }
  if (flags.json)
    console.log(JSON.stringify({ ...tuning, text, diff, notes: [...(workload.notes ?? []), ...rewritten.notes] }));
  else if (met && out === undefined) {
    console.error(`${asText(blocks)}\n`);
    process.stdout.write(text);
  } else console.log(asText(blocks));
  if (!met) process.exitCode = 1;
}
