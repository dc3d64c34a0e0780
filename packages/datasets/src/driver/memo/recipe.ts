// All that goes into a dataset but its input, as digests.
import { type Captured, digestOf, type Fingerprint, fingerprintOf, HANDLE } from "@heddle/closures";
import { regionalEnv } from "@heddle/runtime";
import { VERSION } from "@heddle/transport";
import { codeOf, isCode, type Logical } from "../../plan/operators.js";
import { classesOf, type Plan } from "../../plan/plan.js";
import { Shared, sharedBy } from "../../sharing/shared.js";
import { ledgersOf } from "../bad-records.js";

export type Ingredient = Fingerprint["ingredients"][number];

/** The fields that decide how records are made, but not which. */
const INCIDENTAL = new Set(
  "concurrency retries retryIf timeout pace tolerance effects shelf identities zone tally".split(" "),
);

/** Short enough to name a file, and long enough never to meet its like. */
export const digest = (...parts: unknown[]): string => digestOf(parts).slice(0, 32);

export const fact = (name: string, value: unknown): Fingerprint => ({
  digest: digest(value),
  ingredients: [{ name, digest: digest(value) }],
  identities: [],
});

export function joined(fingerprints: readonly Fingerprint[]): Fingerprint {
  return {
    digest: digest(...fingerprints.map((each) => each.digest)),
    ingredients: fingerprints.flatMap(({ ingredients }) => ingredients),
    identities: fingerprints.flatMap(({ identities }) => identities),
  };
}

/** What every record may depend on. */
export function circumstances(version: string | undefined): Fingerprint {
  const { TZ, LC_ALL } = regionalEnv();
  return joined([fact("the option version", version), fact("the time zone", TZ), fact("the locale", LC_ALL)]);
}

/** A reader of another release may give other records, and a pruned entry serves only a plan that is pruned. */
export const engine = (optimize: boolean): Fingerprint =>
  joined([fact("the version of Heddle", VERSION), fact("the option optimize", optimize)]);

/** `root` names the captured thing itself. `upstream` are the captures whose classes its records may have. */
export function printOf(code: Captured, root: string, upstream?: readonly Captured[]): Fingerprint {
  const ofHandle = (handle: object): Fingerprint | undefined =>
    handle instanceof Shared && handle[HANDLE]().kind !== "accumulator"
      ? fingerprintOf(Shared.contentOf(handle), ofHandle, upstream)
      : undefined;
  const fingerprint = fingerprintOf(code, ofHandle, upstream);
  return {
    ...fingerprint,
    ingredients: fingerprint.ingredients.map((each, at) => (at ? each : { ...each, name: root })),
  };
}

/** The code in a lineage, and the broadcasts, that may have classes. */
export function upstreamOf(plan: Plan): Captured[] {
  const code = classesOf(plan, ({ carriesClasses, handles }) => carriesClasses || handles.length > 0);
  return [...code, ...[...sharedBy(code)].map(Shared.contentOf)];
}

function fieldsOf(operator: Logical): object {
  switch (operator.kind) {
    case "read":
      return operator.request ? { format: operator.request.format, options: operator.settings } : operator;
    case "range":
      return {};
    case "parallelize":
      // An entry names classes by position, so those of all the slices must be the same for any to be reused.
      return operator.slices.filter((slice) => printOf(slice, "").identities.length > 0);
    case "mapAsync":
      return { ...operator, batch: operator.batch !== undefined, folder: undefined, memoize: operator.folder };
    default:
      return operator;
  }
}

const known = new WeakMap<Plan, Fingerprint>();

/** Of the dataset's own operator. */
export function stepOf(plan: Plan): Fingerprint {
  const { name, operator } = plan;
  const earlier = known.get(plan);
  if (earlier) return earlier;
  const upstream = codeOf(operator).length > 0 ? upstreamOf(plan) : [];
  const fields = Object.entries(fieldsOf(operator)).filter(
    ([field, value]) => value !== undefined && !INCIDENTAL.has(field),
  );
  const called = `${name.replace(/\(.*/s, "")}()`;
  const fingerprint = joined([
    fact(`the step ${called}`, [operator.kind, fields.map(([field]) => field)]),
    fact(
      `the option badRecords of ${called}`,
      ledgersOf([plan]).map(({ limits }) => limits.saves),
    ),
    ...fields.map(([field, value]) => {
      if (!isCode(value)) return fact(`the option ${field} of ${called}`, value);
      const root =
        field === "options" ? "the options of" : value.source ? "the function given to" : "what was given to";
      return printOf(value, `${root} ${called}`, upstream);
    }),
  ]);
  known.set(plan, fingerprint);
  return fingerprint;
}
