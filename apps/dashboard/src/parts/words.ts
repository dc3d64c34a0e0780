import { roughDuration } from "@heddle/base/durations";
import type { Resource } from "../manager/views.js";

const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 });
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const minutes = new Intl.DateTimeFormat(undefined, CLOCK);
const seconds = new Intl.DateTimeFormat(undefined, { ...CLOCK, second: "2-digit" });
const DAY = { weekday: "short", month: "short", day: "numeric" } as const;
const days = new Intl.DateTimeFormat(undefined, DAY);
const daysOfYears = new Intl.DateTimeFormat(undefined, { ...DAY, year: "numeric" });

export const number = (value: number): string => numbers.format(value);

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function bytes(count: number): string {
  const power = Math.min(4, Math.max(0, Math.floor(Math.log2(Math.abs(count)) / 10)));
  return `${number(count / 1024 ** power)}\u00a0${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** An amount of one kind of resource. */
export function amount(kind: string, value: number): string {
  if (kind === "memory-mb") return value === 0 ? "0" : bytes(value * 2 ** 20);
  return number(value);
}

export const kindName = (kind: string): string =>
  kind === "memory-mb" ? "Memory" : kind === "vcores" ? "Cores" : kind;

export function resource({ "memory-mb": memory, vcores, ...others }: Resource): string {
  const rest = Object.entries(others).flatMap(([kind, value]) => (value > 0 ? `${number(value)} ${kind}` : []));
  if (memory === 0 && vcores === 0 && rest.length === 0) return "nothing";
  return [bytes(memory * 2 ** 20), counted(vcores, "core").replace(" ", "\u00a0"), ...rest].join(", ");
}

export const duration = (ms: number): string =>
  [...roughDuration(ms).matchAll(/([\d.]+)([a-z]+)/g)]
    .flatMap(([, amount, unit]) => [number(Number(amount)), unit === "m" ? "min" : unit])
    .join("\u00a0");

export const clock = (at: number, withSeconds = false): string => (withSeconds ? seconds : minutes).format(at);

/** With its year, unless that is this one. */
export const day = (at: number): string =>
  (new Date(at).getFullYear() === new Date().getFullYear() ? days : daysOfYears).format(at);

/** A time in the viewer's zone, with its day unless that is today. */
export function time(at: number, withSeconds = false): string {
  const isToday = new Date(at).toDateString() === new Date().toDateString();
  return isToday ? clock(at, withSeconds) : `${day(at)}, ${clock(at, withSeconds)}`;
}

const ISO_TIME = /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{3})?Z/g;

const RESOURCE = /\bmemory=(\d+)([MGT])i,vcores=(\d+)((?:,[\w./-]+=\d+)*)/g;

const localTime = (iso: string) => (Number.isNaN(Date.parse(iso)) ? iso : time(Date.parse(iso), !iso.endsWith(":00Z")));

function resourceInWords(_: string, size: string, unit: string, vcores: string, rest: string): string {
  const others = [...rest.matchAll(/,([^=]+)=(\d+)/g)].map(([, kind, value]) => [kind, Number(value)]);
  const memory = Number(size) * 1024 ** "MGT".indexOf(unit);
  const words = resource({ ...Object.fromEntries(others), "memory-mb": memory, vcores: Number(vcores) });
  return words.replaceAll(", ", " and ");
}

/** The manager writes times in UTC, and resources as its flags take them. */
export const spelledOut = (text: string): string =>
  text.replace(ISO_TIME, localTime).replace(RESOURCE, resourceInWords);

/** What tells an application from the others of its cluster. */
export const serialOf = (applicationId: string): string => `#${Number(applicationId.split("_").at(-1))}`;

export const shortQueue = (path: string): string => path.replace(/^root\./, "");
