import { readFileSync, writeFileSync } from "node:fs";
import { basename, extname, relative } from "node:path";
import { columns, counted, oneLine } from "@heddle/base";
import { type Activity, Profile } from "@heddle/datasets/internal/profile";
import { type ProfileEvent, profiles } from "@heddle/runtime";
import { ReportFile } from "./report-file.js";

const HOTTEST = 10;
const LEAST_SHARE = 0.005;
const ACTIVITIES: Readonly<Record<Activity, string>> = {
  functions: "your functions",
  reading: "reading",
  shuffling: "shuffling",
  saving: "saving",
  waiting: "waiting",
  collecting: "collecting garbage",
  other: "other work",
};

function textOf(file: string, line: number): string {
  try {
    return readFileSync(file, "utf8").split("\n")[line - 1]?.trim().slice(0, 70) ?? "";
  } catch {
    return "";
  }
}

function summaryOf({ activities, lines }: Profile, executors: number): string[] {
  const total = [...activities.values()].reduce((sum, micros) => sum + micros, 0);
  if (total === 0) return ["Profile: no task ran."];
  const seconds = (micros: number) => `${(micros / 1e6).toFixed(2)} s`;
  const figures = (micros = 0) => [seconds(micros), `${Math.round((100 * micros) / total)}%`];
  const indented = (rows: string[][]) => columns(rows, { right: new Set([0, 1]) }).map((row) => `  ${row}`);
  const hottest = [...lines]
    .filter(([, micros]) => micros >= LEAST_SHARE * total)
    .sort(([, a], [, b]) => b - a)
    .slice(0, HOTTEST)
    .map(([place, micros]) => {
      const [, file = place, line] = /^(.*):(\d+)$/s.exec(place) ?? [];
      const near = relative(".", file);
      return [...figures(micros), `${near.startsWith("..") ? file : near}:${line}`, textOf(file, Number(line))];
    });
  return [
    `Profile: ${seconds(total)} of work on ${counted(executors, "executor")}`,
    ...indented(Object.entries(ACTIVITIES).map(([key, name]) => [...figures(activities.get(key as Activity)), name])),
    ...(hottest.length > 0 ? ["Your hottest lines", ...indented(hottest)] : []),
  ];
}

/** Profiles the executors of this process's script. However that ends, it writes `file` and prints a summary. */
export function keepProfile(job: string, file = `${basename(job, extname(job))}.cpuprofile`): void {
  const [profile, executors] = [new Profile(), new Set<string>()];
  const target = new ReportFile(file, writeFileSync, { what: "profile", flag: "--profile-file" });
  target.begin(JSON.stringify(profile));

  function finish(): void {
    console.error(summaryOf(profile, executors.size).join("\n"));
    if (target.finish(JSON.stringify(profile))) console.error(`Chrome's DevTools opens ${oneLine(file)}`);
  }

  profiles.subscribe((message) => {
    const event = message as ProfileEvent;
    if (event.kind === "interrupted") return finish();
    executors.add(event.executor);
    profile.add(event.samples);
  });
  process.on("exit", finish);
}
