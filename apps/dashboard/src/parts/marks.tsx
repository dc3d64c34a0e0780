import { Badge, Progress } from "@mantine/core";
import type { ReactNode } from "react";
import { useNow } from "../manager/clock.js";
import { amount, duration, kindName, time } from "./words.js";

const TONES: Readonly<Record<string, string>> = {
  running: "blue",
  waiting: "orange",
  draining: "orange",
  warning: "orange",
  unfinished: "orange",
  held: "orange",
  late: "orange",
  "at risk": "orange",
  succeeded: "teal",
  done: "teal",
  healthy: "teal",
  failed: "red",
  error: "red",
  missed: "red",
  lost: "red",
  unhealthy: "red",
};

export const toneOf = (state: string): string => TONES[state] ?? "gray";

export const Status = ({ state }: { state: string }) => (
  <Badge variant="light" radius="sm" color={toneOf(state)} className="status">
    {state}
  </Badge>
);

/** The colour of one of several things that are told apart. */
export const seriesColor = (index: number): string => `var(--series-${index % 7})`;

export const Key = ({ color, children }: { color: string; children: ReactNode }) => (
  <span className="key">
    <span className="swatch" style={{ background: color }} />
    {children}
  </span>
);

export const Bar = ({ label, fraction, tone }: { label: string; fraction: number; tone?: string }) => (
  <Progress aria-label={label} size="sm" color={tone} value={Math.round(100 * Math.min(1, fraction || 0))} />
);

/** How much of one kind of resource is used. */
export function Meter({ kind, used, total }: { kind: string; used: number; total: number }) {
  return (
    <div className="meter">
      <span>
        {amount(kind, used)} of {amount(kind, total)} {kind === "memory-mb" ? "" : kindName(kind).toLowerCase()}
      </span>
      <Bar label={`${kindName(kind)} in use`} fraction={used / total} />
    </div>
  );
}

/** A length of time that grows until it has an `end`. */
export function Elapsed({ start, end }: { start: number; end?: number | undefined }) {
  const now = useNow();
  return duration(end ? end - start : Math.max(1000, now - start - ((now - start) % 1000)));
}

export const Time = ({ at }: { at: number }) => <time title={new Date(at).toString()}>{time(at, true)}</time>;
