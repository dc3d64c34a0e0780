import * as z from "zod";

// Names are YARN's. Times are epoch milliseconds, and 0 until they happen. Memory is in MiB.

export const count = z.int();
export const time = z.int().describe("Epoch milliseconds; 0 until it happens.");
export const name = z.string().max(256);

/** YARN's clients write a number as a number or as a string. */
export const looseInteger = z.union(
  [
    z.int(),
    z
      .string()
      .regex(/^-?\d{1,16}$/)
      .transform(Number),
  ],
  "expected a whole number",
);
export const int32 = looseInteger.pipe(z.int32());

/** They write a list of one as its only item. */
export const looseList = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item));

const entries = looseList(z.object({ key: z.string().min(1), value: z.string().nullish() }));

/** A map, as `{ "entry": [{ "key": ..., "value": ... }] }`. */
export const map = z
  .strictObject({ entry: entries.default([]) })
  .transform(({ entry }) => new Map(entry.map(({ key, value }) => [key, value ?? ""])));

const given = z
  .union([z.string(), z.array(z.string())])
  .optional()
  .transform((values) => [values ?? []].flat().filter((value) => value !== ""));

/** A query's parameter. An empty one is as good as none, and of several the first counts. */
export const parameter = <Value extends z.ZodType<unknown, string>>(value: Value) =>
  given.transform(([first]) => first).pipe(value.optional());

export const numberParameter = (least: number) =>
  parameter(
    z
      .string()
      .regex(/^-?\d{1,19}$/, "expected a whole number")
      .transform(Number)
      .pipe(z.number().min(least)),
  );

/** A parameter that may be repeated or joined with commas, in any letter case. */
export const words = <Word extends z.ZodType<unknown, string>>(word: Word) =>
  given
    .transform((values) =>
      values.flatMap((value) => value.split(",").flatMap((each) => each.trim().toUpperCase() || [])),
    )
    .pipe(z.array(word))
    .describe("Joined with commas, or repeated; in any letter case.");

export const resource = z
  .object({
    memory: count,
    vCores: count,
    resourceInformations: z.object({
      resourceInformation: z.array(
        z.object({
          name: z.string(),
          value: count,
          units: z.string(),
          resourceType: z.literal("COUNTABLE"),
          minimumAllocation: count,
          maximumAllocation: count,
          attributes: z.object({}),
        }),
      ),
    }),
  })
  .meta({ id: "Resource" });

const amount = looseInteger.pipe(z.int().min(0));

export const askedResource = z.object({
  memory: amount.optional(),
  vCores: amount.optional(),
  resourceInformations: z
    .object({ resourceInformation: looseList(z.object({ name, value: amount.default(0) })).default([]) })
    .optional(),
});

export const byId = z.object({ id: z.string() });

/** Whose application or reservation the administrator's token submits. Any other token is its own user. */
export const onBehalf = z.object({
  "user.name": parameter(name).describe("With the administrator's token, the user to act as. Otherwise ignored."),
});

export const refusal = z
  .object({ RemoteException: z.object({ exception: z.string(), message: z.string(), javaClassName: z.string() }) })
  .meta({ id: "Refusal" });
