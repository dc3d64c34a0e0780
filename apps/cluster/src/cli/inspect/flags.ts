import { shellWord } from "@heddle/base";
import type { ParquetOptions } from "@heddle/storage";
import type { Dialect, Spelling, TableFormat } from "@heddle/storage/internal/inspecting";

export interface InspectFlags extends Dialect, Spelling, Pick<ParquetOptions, "dateOverflow"> {
  readonly types?: boolean;
  readonly json?: boolean;
  readonly history: number;
  readonly format?: TableFormat;
  readonly cluster?: string;
  readonly executors?: number;
}

const SPELLING = ["decimalMark", "dateOrder", "twoDigitYearsFrom", "timeZone", "nulls"] as const;
const READING = {
  csv: ["encoding", "separator", "skipLines", "header", "quoting", "escape"],
  jsonLines: ["encoding"],
  parquet: ["dateOverflow"],
  delta: ["dateOverflow"],
} as const;

/** The flags that start with --no are true unless they are given. */
const pick = <Name extends keyof InspectFlags>(flags: InspectFlags, names: readonly Name[]) =>
  Object.fromEntries(
    names.flatMap((name) => (flags[name] === undefined || flags[name] === true ? [] : [[name, flags[name]]])),
  ) as Pick<InspectFlags, Name>;

/** The options of a format's reader that have been given as flags. */
export const readingOf = (flags: InspectFlags, format: keyof typeof READING): Dialect => pick(flags, READING[format]);

/** Those that need a schema. */
export const spellingOf = (flags: InspectFlags): Spelling => pick(flags, SPELLING);

const OPTIONS = [...new Set([...SPELLING, ...Object.values(READING).flat()])].join("|");
const SETTING = new RegExp(
  String.raw`\b(${OPTIONS}): ("(?:[^"\\]|\\.)*"|\d+|false)|\b(?=[a-z]+[A-Z])(${OPTIONS})\b`,
  "g",
);

/** A reader's advice, with the options in it spelt as flags. */
export const inFlags = (advice: string): string =>
  advice.replace(SETTING, (_, option: string | undefined, value: string | undefined, alone: string) => {
    const name = (option ?? alone).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (value === undefined) return `--${name}`;
    if (value === "false") return `--no-${name}`;
    const text = value.replace(/^"|"$/g, "").replace(/\\(["\\])/g, "$1");
    return `--${name} ${text === "," ? text : shellWord(text)}`;
  });
