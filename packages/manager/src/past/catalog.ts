// The index of the applications that have ended: a line for each, in blocks of neighbouring ids. Lines are sifted as
// text and read no further than a question needs, so one index answers any mix of filters, and searches for words too.
import type { Application } from "@heddle/scheduler";
import { PAST } from "../records.js";
import type { Sliced } from "../sliced.js";
import type { Shelf } from "./shelf.js";

const BLOCK_SIZE = 256;
/** Past this, looking for each costs more than reading the lines. */
const MAX_ALTERNATIVES = 10;

/** What decides who may see an application, and where it is counted. Many have the same. */
export type Group = Pick<Application, "user" | "queue" | "state">;

export interface Summary extends Group, Pick<Application, "id" | "name" | "submittedAt" | "finishedAt"> {
  readonly type: string;
  readonly tags: readonly string[];
}

export interface Sought {
  admits(group: Group): boolean;
  /** Whatever is sought has a text of each list, in any letter case, within one of its fields. They only save time. */
  readonly clues?: readonly (readonly string[])[];
  /** Only those with an earlier id are sought. */
  readonly before?: string | undefined;
}

export const numberOf = (id: string): number => Number(id.slice(id.lastIndexOf("_") + 1));
const stampOf = (id: string): string => id.slice(id.indexOf("_") + 1, id.lastIndexOf("_")).padStart(19, "0");
const blockOf = (id: string): string =>
  `${PAST.catalog}${stampOf(id)}_${String(Math.floor(numberOf(id) / BLOCK_SIZE)).padStart(8, "0")}`;

/** JSON has no tab or line break of its own. */
const lineOf = ({ user, queue, state, id, submittedAt, finishedAt, name, type, tags }: Summary): string =>
  [JSON.stringify([user, queue, state]), id, submittedAt, finishedAt, JSON.stringify([name, type, tags])].join("\t");

class Line implements Summary {
  readonly user: string;
  readonly queue: string;
  readonly state: Group["state"];
  #texts: [name: string, type: string, tags: string[]] | undefined;

  constructor(
    group: Group,
    private readonly text: string,
  ) {
    ({ user: this.user, queue: this.queue, state: this.state } = group);
  }

  get id() {
    return fieldOf(this.text, 1);
  }
  get submittedAt() {
    return Number(fieldOf(this.text, 2));
  }
  get finishedAt() {
    return Number(fieldOf(this.text, 3));
  }
  get name() {
    return this.#read()[0];
  }
  get type() {
    return this.#read()[1];
  }
  get tags() {
    return this.#read()[2];
  }

  #read() {
    this.#texts ??= JSON.parse(fieldOf(this.text, 4)) as [string, string, string[]];
    return this.#texts;
  }
}

function fieldOf(line: string, index: number): string {
  let start = 0;
  for (let skipped = 0; skipped < index; skipped++) start = line.indexOf("\t", start) + 1;
  const end = line.indexOf("\t", start);
  return line.slice(start, end < 0 ? undefined : end);
}

/** Gives the lines of a block that may be sought. */
function sieve({ admits, clues = [] }: Sought): (block: string) => Summary[] {
  // Unlike lower case, upper case does not depend on a letter's neighbours.
  const needles = clues
    .filter(({ length }) => length > 0 && length <= MAX_ALTERNATIVES)
    .map((texts) => texts.map((text) => JSON.stringify(text).slice(1, -1).toUpperCase()));
  const hasClues = (text: string) => needles.every((any) => any.some((needle) => text.includes(needle)));
  const groups = new Map<string, Group | null>();
  function groupOf(text: string): Group | null {
    const [user, queue, state] = JSON.parse(text);
    const group = admits({ user, queue, state }) ? { user, queue, state } : null;
    groups.set(text, group);
    return group;
  }
  return (block) => {
    const capitals = needles.length > 0 ? block.toUpperCase() : "";
    if (block === "" || !hasClues(capitals)) return [];
    const [found, capitalLines]: [Summary[], string[]] = [[], capitals.split("\n")];
    block.split("\n").forEach((line, index) => {
      if (capitals && !hasClues(capitalLines[index] ?? "")) return;
      const text = fieldOf(line, 0);
      const known = groups.get(text);
      const group = known === undefined ? groupOf(text) : known;
      if (group) found.push(new Line(group, line));
    });
    return found;
  };
}

export class Catalog {
  constructor(private readonly shelf: Shelf) {}

  /** Without a summary, it is taken out. */
  set(id: string, summary: Summary | undefined): void {
    const [key, number] = [blockOf(id), numberOf(id)];
    const lines = this.shelf.text(key)?.split("\n") ?? [];
    const next = lines.findIndex((line) => numberOf(fieldOf(line, 1)) <= number);
    const replaced = Number(fieldOf(lines[next] ?? "", 1) === id);
    lines.splice(next < 0 ? lines.length : next, replaced, ...(summary ? [lineOf(summary)] : []));
    this.shelf.putText(key, lines.join("\n") || undefined);
  }

  /** Shows `visit` those that are admitted, here or among `others`, newest first, until it returns true. */
  *search(sought: Sought, others: Iterable<Summary>, visit: (found: Summary) => unknown): Sliced<void> {
    const { admits, before } = sought;
    const [sift, last] = [sieve(sought), before && blockOf(before)];
    const blocks = new Map(this.shelf.keys(PAST.catalog).map((key): [string, Summary[]] => [key, []]));
    for (const other of others) {
      if (!admits(other)) continue;
      const key = blockOf(other.id);
      if (!blocks.get(key)?.push(other)) blocks.set(key, [other]);
    }
    for (const key of [...blocks.keys()].sort().reverse()) {
      if (last && key > last) continue;
      const found = merge(sift(this.shelf.text(key) ?? ""), blocks.get(key) ?? []);
      for (const each of found) if ((key !== last || numberOf(each.id) < numberOf(before ?? "")) && visit(each)) return;
      yield;
    }
  }
}

/** One of the others may have ended since the search began. */
function merge(listed: Summary[], others: readonly Summary[]): Summary[] {
  if (others.length === 0) return listed;
  const byNumber = new Map([...others, ...listed].map((each) => [numberOf(each.id), each]));
  return [...byNumber].sort(([a], [b]) => b - a).map(([, each]) => each);
}
