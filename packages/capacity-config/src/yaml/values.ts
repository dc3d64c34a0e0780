import { quote } from "@heddle/base";
import { parseMemory, ResourceError } from "@heddle/resources";
import type { Node } from "../files/node.js";
import { VARIABLES } from "../placement/targets.js";
import { parseAcl } from "../queues/acl.js";
import { ORDERINGS } from "../queues/ordering.js";

export type Plain = string | readonly Plain[] | { readonly [name: string]: Plain };

/** How one kind of YAML value stands for the text of a Hadoop property. */
export interface Codec {
  /** Calls `refuse` with what was expected. */
  read(node: Node, refuse: (expected: string) => never): string;
  /** A candidate only: the writer keeps it if it reads back as the same text. */
  write(text: string): Plain;
}

type Refuse = Parameters<Codec["read"]>[1];

const textOf = (node: Node, refuse: Refuse): string =>
  node.kind === "text" && node.text.trim() !== "" ? node.text.trim() : refuse("a single value");

/** A YAML list, or one line with commas. */
function itemsOf(node: Node, refuse: Refuse): string[] {
  const texts = node.kind === "list" ? node.items.map((item) => textOf(item, refuse)) : [textOf(node, refuse)];
  return texts.flatMap((text) => text.split(",").map((item) => item.trim()));
}

export const verbatim: Codec = { read: textOf, write: (text) => text };

/** Words in any letter case, and the text that each stands for. The first of several for one text is the one written. */
export function words(meanings: Readonly<Record<string, string>>): Codec {
  const byWord = new Map(Object.entries(meanings));
  return {
    read: (node, refuse) =>
      byWord.get(textOf(node, refuse).toLowerCase()) ?? refuse(`one of ${[...byWord.keys()].join(", ")}`),
    write: (text) => [...byWord].find(([, meaning]) => meaning === text)?.[0] ?? text,
  };
}

/** One of the known words in lower case, or else the text as it is written. */
const folded = (text: string, known: readonly string[]): string =>
  known.includes(text.toLowerCase()) ? text.toLowerCase() : text;

/** The name of a policy or of a Java class. */
export const ordering: Codec = { ...verbatim, read: (node, refuse) => folded(textOf(node, refuse), ORDERINGS) };

export const toggle = (on: string, off: string): Codec => words({ true: on, false: off, yes: on, no: off, on, off });

function mebibytes(amount: string, refuse: Refuse): string {
  try {
    return String(parseMemory(amount));
  } catch (error) {
    if (error instanceof ResourceError)
      return refuse(`memory with a clear unit, such as 512Mi, 4Gi or 4GB, not ${quote(amount)}`);
    throw error;
  }
}

export const memory: Codec = { read: (node, refuse) => mebibytes(textOf(node, refuse), refuse), write: (text) => text };

export const isMemory = (name: string): boolean => /^memory(-mb)?$/i.test(name);

const SHARE = /^(\d+(?:\.\d+)?|\.\d+) ?([%w]?)$/i;

/** `70`, `70%`, `3w` or `{ memory: 4Gi, vcores: 50% }`. Unlike in Hadoop's files, 4GB is four gigabytes. */
export const capacity: Codec = {
  read(node, refuse) {
    const [, number, suffix = ""] = SHARE.exec(node.kind === "text" ? node.text.trim() : "") ?? [];
    if (number !== undefined) return suffix.toLowerCase() === "w" ? `${number}w` : number;
    const expected = "a percentage (70%), a weight (3w) or amounts ({ memory: 4Gi, vcores: 2 })";
    const pairs =
      node.kind === "map"
        ? node.fields.map((field) => [field.name, textOf(field.node, refuse)])
        : itemsOf(node, refuse).map((item) =>
            item
              .replace(/^\[|\]$/g, "")
              .split("=")
              .map((part) => part.trim()),
          );
    const entries = pairs.map(([written = "", amount, ...rest]) => {
      if (amount === undefined || rest.length > 0 || !/^[a-z][\w./-]*$/i.test(written)) return refuse(expected);
      const name = /^(memory(-mb)?|vcores)$/i.test(written) ? written.toLowerCase() : written;
      if (/[%w]$/i.test(amount) && SHARE.test(amount)) return `${name}=${amount.replace(" ", "").toLowerCase()}`;
      if (/^\d+$/.test(amount)) return `${name}=${amount}`;
      if (!isMemory(name)) return refuse(`a whole number, a percentage or a weight of ${name}`);
      return `${name}=${/^\d+[MGT]i$/.test(amount) ? amount : mebibytes(amount, refuse)}`;
    });
    return entries.length > 0 ? `[${entries.join(",")}]` : refuse(expected);
  },
  write(text) {
    if (!text.startsWith("[")) return text.endsWith("w") ? text : `${text}%`;
    return Object.fromEntries(
      text
        .slice(1, -1)
        .split(",")
        .map((entry) => entry.trim().split("=")),
    );
  },
};

/** `50%`, for a property that Hadoop wants as 0.5. */
export const fraction: Codec = {
  read(node, refuse) {
    const [, number, suffix] = SHARE.exec(textOf(node, refuse)) ?? [];
    const value = suffix === "%" ? Number((Number(number) / 100).toPrecision(12)) : Number(number);
    return value <= 1 && suffix?.toLowerCase() !== "w"
      ? String(value)
      : refuse("a percentage up to 100%, with its sign");
  },
  write: (text) => `${Number((Number(text) * 100).toPrecision(12))}%`,
};

export const percent: Codec = {
  read: (node, refuse) => textOf(node, refuse).replace(/ ?%$/, ""),
  write: (text) => `${text}%`,
};

export const labelList: Codec = {
  read: (node, refuse) => itemsOf(node, refuse).join(",") || " ",
  write: (text) => (text === " " ? [] : text === "*" ? text : text.split(",").map((label) => label.trim())),
};

/** `everyone`, `none`, a list of users, or `{ users, groups }`. */
export const acl: Codec = {
  read(node, refuse) {
    const names = (list: Node | undefined) => {
      const items = list ? itemsOf(list, refuse) : [];
      return items.some((item) => /\s/.test(item)) ? refuse("names without spaces") : items.join(",");
    };
    if (node.kind === "text" && /^(everyone|none)$/i.test(node.text)) return /^none$/i.test(node.text) ? " " : "*";
    if (node.kind !== "map") return names(node) || " ";
    const lists = new Map(node.fields.map(({ name, node }) => [name.toLowerCase(), node]));
    if (lists.size < node.fields.length || [...lists.keys()].some((name) => name !== "users" && name !== "groups"))
      refuse("only users and groups, each once");
    const [users, groups] = ["users", "groups"].map((wanted) => names(lists.get(wanted)));
    return groups ? `${users} ${groups}` : users || " ";
  },
  write(text) {
    const { everyone, users, groups } = parseAcl(text);
    if (groups.length > 0) return { ...(users.length > 0 && { users }), groups };
    return everyone ? "everyone" : users.length > 0 ? users : "none";
  },
};

/** A list of `{ user, queue }` or `{ group, queue }`. */
export const mappings: Codec = {
  read(node, refuse) {
    const expected = "a list of rules such as { user: etl, queue: batch } or { group: analysts, queue: adhoc }";
    if (node.kind !== "list") return refuse(expected);
    const rules = node.items.map((item) => {
      const fields = new Map(
        item.kind === "map" ? item.fields.map(({ name, node }) => [name.toLowerCase(), textOf(node, refuse)]) : [],
      );
      const [user, group, queue] = [fields.get("user"), fields.get("group"), fields.get("queue")];
      if (fields.size !== 2 || !queue || !(user ?? group)) return refuse(expected);
      if ([...fields.values()].some((text) => /[:,\n]/.test(text))) return refuse("names without colons or commas");
      const rule = group ? `g:${group}:${queue}` : `u:${user === "*" ? "%user" : user}:${queue}`;
      return rule.replace(/%\w+/g, (variable) => folded(variable, VARIABLES));
    });
    return rules.join(",");
  },
  write: (text) =>
    text.split(",").map((rule) => {
      const [type, name = "", queue = ""] = rule.trim().split(":");
      return { [type === "g" ? "group" : "user"]: type === "u" && name === "%user" ? "*" : name, queue };
    }),
};
