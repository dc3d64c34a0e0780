// A task's dates and formats must not depend on the machine that it happens to run on.

import { realpathSync } from "node:fs";
import { hostname } from "node:os";
import { isMainThread } from "node:worker_threads";
import { HeddleError } from "@heddle/base";

/** The time zone and the default locale of a process. */
export interface Regional {
  /** A value for TZ. */
  readonly zone: string;
  readonly locale: string;
  /** The zone's offsets in one winter and summer. Node takes a name that it does not know for UTC, and says nothing. */
  readonly offsets: readonly number[];
}

let known: { readonly variable: string | undefined; readonly regional: Regional } | undefined;

function zoneOf(variable: string | undefined): string {
  // In a worker thread, TZ is a copy that has no effect; a path means nothing on another machine.
  if (isMainThread && variable !== undefined && !/^:?\//.test(variable)) return variable;
  // Intl always knows, but takes tens of milliseconds to start.
  return (
    (variable === undefined && isMainThread && systemZone()) || new Intl.DateTimeFormat().resolvedOptions().timeZone
  );
}

function systemZone(): string | undefined {
  try {
    return /\/zoneinfo\/(?:posix\/|right\/)?(?!posixrules)(.+)/.exec(realpathSync("/etc/localtime"))?.[1];
  } catch {
    return undefined;
  }
}

// Of the formatters that tell the locale, this one is by far the quickest to make.
const localeNow = () => new Intl.PluralRules().resolvedOptions().locale;
const offsetsNow = () => [0, 6].map((month) => new Date(Date.UTC(2024, month)).getTimezoneOffset());

export function currentRegional(): Regional {
  const variable = process.env.TZ;
  if (!known || known.variable !== variable) {
    known = { variable, regional: { zone: zoneOf(variable) ?? "UTC", locale: localeNow(), offsets: offsetsNow() } };
  }
  return known.regional;
}

/** The variables that start Node with this process's zone and locale. A locale cannot be changed later. */
export function regionalEnv(): { readonly TZ: string; readonly LC_ALL: string } {
  const { zone, locale } = currentRegional();
  const posix = locale === "en-US" ? "C" : locale.replace("-x-lvariant", "").replaceAll("-", "_");
  return { TZ: zone, LC_ALL: `${posix}.UTF-8` };
}

/** Moves this executor to the driver's zone, and checks that it was started in the driver's locale. */
export function adoptRegional({ zone, locale, offsets }: Regional): void {
  process.env.TZ = zone;
  if (offsetsNow().join() !== offsets.join()) {
    const message = `Node on ${hostname()} has other rules than the driver's for the time zone "${zone}". Set TZ to a name such as Europe/Paris, and run one version of Node everywhere.`;
    throw new HeddleError("REGION_DIFFERS", message);
  }
  if (localeNow() !== locale) {
    const message = `An executor on ${hostname()} has the locale ${localeNow()}, but the driver has ${locale}. Its launcher must pass on all of the request's env.`;
    throw new HeddleError("REGION_DIFFERS", message);
  }
}
