// Moves of guarantees and maximums, each in the kind of number that the file already uses.
import {
  type Capacities,
  type CapacityVector,
  formatCapacity,
  parseCapacity,
  type Queue,
} from "@heddle/capacity-config";
import { labelKey, PREFIX } from "@heddle/capacity-config/internal";
import { amountOf, type Resource } from "@heddle/resources";
import { propertiesFor } from "../replay/properties.js";
import { above, below, type Draft, type Move, through } from "./moves.js";

const TENTHS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
/** How much of a donor's guarantee is handed over. */
const PARTS = [0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9];
const GROWTH = [1.25, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 15, 20, 50];
const PERCENTS = Array.from({ length: 20 }, (_, index) => 5 * (index + 1));
const MOST_DONORS = 3;

const propertyOf = ({ path }: Queue, label: string, key: string) => `${PREFIX}${path}.${labelKey(label, key)}`;

function vectorOf(text: string | undefined): CapacityVector | undefined {
  try {
    return parseCapacity(text?.trim());
  } catch {
    return undefined;
  }
}

const typeOf = (vector: CapacityVector | undefined) => vector?.["memory-mb"]?.type;
const tidy = (value: number) => Math.round(value * 1e4) / 1e4;

const mapValues = (
  vector: CapacityVector,
  map: (entry: CapacityVector[string], kind: string) => number,
): CapacityVector =>
  Object.fromEntries(
    Object.entries(vector).map(([kind, entry]) => [kind, { ...entry, value: tidy(map(entry, kind)) }]),
  );

/** A part of an amount, as a number that a person would write. */
function partOf(whole: number, part: number, kind: string, type: string): number {
  const fine = type === "absolute" ? 1 : 0.1;
  const grain = type === "absolute" && kind === "memory-mb" ? (whole >= 4096 ? 1024 : 128) : whole >= 10 ? 1 : fine;
  return Math.max(0, Math.min(Math.round((whole * part) / grain), Math.ceil(whole / grain) - 1) * grain);
}

/** In the unit of the text that it replaces. */
function textOf(vector: CapacityVector, earlier = ""): string {
  const inGi = (whole: string, mib: string) => (Number(mib) % 1024 === 0 ? `memory=${Number(mib) / 1024}Gi` : whole);
  return /[GT]i/.test(earlier) ? formatCapacity(vector).replace(/memory=(\d+)(?=[,\]])/, inGi) : formatCapacity(vector);
}

const write = (draft: Draft, property: string, vector: CapacityVector) =>
  draft.set(property, textOf(vector, draft.get(property)));

/** Sets a guarantee, and takes the maximum along, which Hadoop does not let it pass. */
function guarantee(draft: Draft, queue: Queue, label: string, vector: CapacityVector): void {
  write(draft, propertyOf(queue, label, "capacity"), vector);
  const property = propertyOf(queue, label, "maximum-capacity");
  const maximum = vectorOf(draft.get(property));
  if (!maximum) return;
  const lifted = mapValues(maximum, ({ value, type }, kind) =>
    Math.max(value, vector[kind]?.type === type ? vector[kind].value : 0),
  );
  if (formatCapacity(lifted) !== formatCapacity(maximum)) write(draft, property, lifted);
}

/** The moves that raise a queue's guarantee. Percentages and amounts are taken from a sibling, and so keep their sum. */
export function guaranteeMoves({ config, of }: Capacities, queue: Queue, label: string): Move[] {
  const parent = config.queues.get(queue.parent ?? "");
  const property = propertyOf(queue, label, "capacity");
  const written = (each: Queue) => vectorOf(config.properties.get(propertyOf(each, label, "capacity"))?.value);
  const own = written(queue);
  if (!own || parent?.kind !== "parent") return [];
  const donors = parent.children
    .filter((each) => each !== queue && written(each) && of(each.path, label).share > 0)
    .sort((a, b) => of(b.path, label).share - of(a.path, label).share);

  const distinct = (steps: readonly number[], made: (step: number) => unknown) => [
    ...new Map(steps.map((step) => [JSON.stringify(made(step)), step])).values(),
  ];
  const grown = (factor: number) =>
    mapValues(own, ({ value, type }, kind) => {
      const wanted =
        type === "weight" ? (value || 0.5) * factor : value + partOf(value * factor, 1 - 1 / factor, kind, type);
      return type === "percentage" ? Math.min(wanted, 100) : wanted;
    });
  // A weight takes from all its siblings, and weights make way for anything else.
  const growsAlone =
    typeOf(own) === "weight" || typeOf(own) === "absolute" || donors.some((each) => typeOf(written(each)) === "weight");
  const factors = growsAlone && (donors.length > 0 || typeOf(own) === "absolute") ? distinct(GROWTH, grown) : [];
  const fits = (factor: number) => {
    if (typeOf(own) !== "absolute") return true;
    const others = donors.filter((each) => typeOf(written(each)) === "absolute");
    const room = others.reduce(
      (left, each) => left - of(each.path, label).min["memory-mb"],
      of(parent.path, label).min["memory-mb"],
    );
    return (grown(factor)["memory-mb"]?.value ?? 0) <= room;
  };
  const growth = factors.filter(fits);
  const alone: Move = {
    property,
    effect: "frees",
    steps: growth.length,
    apply: (draft, step) => guarantee(draft, queue, label, grown(growth[step] ?? 1)),
  };

  const transfers = donors.slice(0, MOST_DONORS).flatMap((donor): Move[] => {
    const theirs = written(donor) ?? {};
    if (typeOf(theirs) === "weight") return [];
    const givenOf = (from: CapacityVector, part: number) =>
      mapValues(from, ({ value, type }, kind) => partOf(value, part, kind, type));
    const parts = distinct(PARTS, (part) => givenOf(theirs, part)).filter(
      (part) => givenOf(theirs, part)["memory-mb"]?.value,
    );
    const donated = propertyOf(donor, label, "capacity");
    function apply(draft: Draft, step: number): void {
      const [from, to] = [vectorOf(draft.get(donated)) ?? {}, vectorOf(draft.get(property)) ?? {}];
      const given = givenOf(from, parts[step] ?? 0);
      write(
        draft,
        donated,
        mapValues(from, ({ value }, kind) => value - (given[kind]?.value ?? 0)),
      );
      if (typeOf(to) !== typeOf(from)) return;
      guarantee(
        draft,
        queue,
        label,
        mapValues(to, ({ value, type }, kind) => value + (given[kind]?.type === type ? given[kind].value : 0)),
      );
    }
    return [{ property, knob: [property, donated].sort().join(), effect: "frees", steps: parts.length, apply }];
  });
  return [alone, ...transfers];
}

/** The moves that raise a queue's maximum, and that lower it as far as its guarantee. */
export function maximumMoves({ config, of }: Capacities, queue: Queue, label: string): Move[] {
  if (queue.parent === undefined) return [];
  const [property] = propertiesFor(config, queue.path, labelKey(label, "maximum-capacity"));
  const [{ min, max }, parent] = [of(queue.path, label), of(queue.parent, label)];
  const written = vectorOf(config.properties.get(property)?.value);
  const { legacy } = queue.capacities.get(label) ?? {};
  if (typeOf(written) === "absolute" || (config.legacyMode && legacy?.absolute)) {
    const towards = (end: Resource) => {
      const texts = [...TENTHS, 1].map((part) => {
        const entries = Object.entries(max).map(([kind, from]) => {
          const [to, grain] = [amountOf(end, kind), kind === "memory-mb" ? 1024 : 1];
          const value = Math.min(Math.ceil((from + part * (to - from)) / grain) * grain, Math.max(from, to));
          return [kind, { value, type: "absolute" }] as const;
        });
        return textOf(Object.fromEntries(entries), config.properties.get(property)?.value);
      });
      return end["memory-mb"] === max["memory-mb"] && end.vcores === max.vcores ? [] : [...new Set(texts)];
    };
    return [through(property, "frees", towards(parent.max)), through(property, "restrains", towards(min))];
  }
  const percent = written ? Math.min(...Object.values(written).map(({ value }) => value || 100)) : 100;
  const least = Math.max(legacy?.percent ?? 0, (100 * min["memory-mb"]) / (parent.max["memory-mb"] || 1));
  const lower = below(percent, PERCENTS).filter((mark) => mark >= least - 1e-3);
  return [through(property, "frees", above(percent, PERCENTS)), through(property, "restrains", lower)];
}
