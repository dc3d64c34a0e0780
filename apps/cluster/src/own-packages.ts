/** Defined in the root package's bundle, where each package is an export of `heddle` rather than a dependency. */
declare const HEDDLE_BUNDLE: true | undefined;

const PACKAGES = [
  "capacity-config",
  "client",
  "datasets",
  "group-ops",
  "mock-scheduler",
  "reservations",
  "resources",
  "storage",
];

/** Every name by which a job can import Heddle, and the file of this very installation that it stands for. */
export function ownPackages(): Record<string, string> {
  const prefix = typeof HEDDLE_BUNDLE === "undefined" ? "@heddle" : "heddle";
  const files: Record<string, string> = { heddle: new URL("./heddle.entry.js", import.meta.url).href };
  for (const name of PACKAGES)
    files[`heddle/${name}`] = files[`@heddle/${name}`] = import.meta.resolve(`${prefix}/${name}`);
  return files;
}

export const STANDBY_ENTRY = new URL("./standby-executor.entry.js", import.meta.url);

export const ASIDE_ENTRY = new URL("./aside.entry.js", import.meta.url);

export const TRIALS_ENTRY = new URL("./trials.entry.js", import.meta.url);

export const RUN_PAGE_ENTRY = new URL("./run-page.entry.js", import.meta.url);

/** Where the dashboard's built page is. */
export const pageFolder = (): URL =>
  typeof HEDDLE_BUNDLE === "undefined"
    ? new URL(".", import.meta.resolve("@heddle/dashboard/index.html"))
    : new URL("./dashboard/", import.meta.url);
