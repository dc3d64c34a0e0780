/** An amount of each kind of resource. Memory is in MiB; a kind that is left out counts as 0. */
export interface Resource {
  readonly "memory-mb": number;
  readonly vcores: number;
  readonly [name: string]: number;
}

export const NO_RESOURCE: Resource = Object.freeze({ "memory-mb": 0, vcores: 0 });

/** How much of one kind a resource holds. Kinds are named by users, so "constructor" must not find Object's. */
export function amountOf(resource: Resource, name: string): number {
  const amount = resource[name];
  return typeof amount === "number" ? amount : 0;
}

function combine(a: Resource, b: Resource, sign: 1 | -1): Resource {
  const result: { -readonly [Name in keyof Resource]: number } = { ...a };
  for (const name of Object.keys(b)) result[name] = amountOf(a, name) + sign * amountOf(b, name);
  return result;
}

export const addResources = (a: Resource, b: Resource): Resource => combine(a, b, 1);

export const subtractResources = (a: Resource, b: Resource): Resource => combine(a, b, -1);

/** Whether `available` has at least as much of every kind as `wanted`. */
export const fitsIn = (wanted: Resource, available: Resource): boolean =>
  Object.keys(wanted).every((name) => amountOf(wanted, name) <= amountOf(available, name));

/** A resource with the same kinds as `resource`, each with the amount that `change` gives. */
export function mapResource(resource: Resource, change: (amount: number, name: string) => number): Resource {
  const result: { -readonly [Name in keyof Resource]: number } = { ...resource };
  for (const name of Object.keys(resource)) result[name] = change(amountOf(resource, name), name);
  return result;
}
