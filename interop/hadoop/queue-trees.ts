import { GROUPS, type QueueCase } from "../../packages/capacity-config/test/hadoop.js";
import { type Dice, dice } from "./dice.js";

type Properties = Record<string, string>;
type Style = "percent" | "weight" | "absolute" | "mixed";

/** Names recur, so that short ones are sometimes ambiguous, and are also those of users and groups. */
const NAMES = ["default", "etl", "ml", "analyst", "backup", "ops"];
const DOMINANT = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

/** `total` in `count` random parts. */
function split({ between }: Dice, total: number, count: number): number[] {
  const cuts = [0, ...Array.from({ length: count - 1 }, () => between(0, total)).sort((a, b) => a - b), total];
  return cuts.slice(1).map((cut, index) => cut - (cuts[index] ?? 0));
}

function vector(amounts: (number | string)[]): string {
  const kinds = ["memory", "vcores", "yarn.io/gpu"];
  return `[${amounts.map((amount, kind) => `${kinds[kind]}=${amount}`).join(",")}]`;
}

/** A capacity, and perhaps a maximum, for each of some siblings that share `room`. */
function shares(d: Dice, style: Style, room: number[], count: number) {
  const percents = split(d, 1000, count);
  const parts = room.map((amount) => split(d, amount, count));
  return percents.map((tenths, index) => {
    const amounts = parts.map((part) => part[index] ?? 0);
    const forms = {
      percent: () => `${tenths / 10}`,
      weight: () => `${d.pick(1, 2, 3, 7, 0.5, 12.25, 0)}w`,
      absolute: () => vector(amounts),
      blend: () => vector(amounts.map((amount) => d.pick(`${amount}`, `${tenths / 10}%`, `${d.between(1, 9)}w`))),
    };
    const form = style === "mixed" ? d.pick("percent", "weight", "absolute", "blend" as const) : style;
    const asAmounts = d.chance(form === "absolute" ? 0.9 : 0.1);
    const max = asAmounts
      ? vector(amounts.map((amount, kind) => d.between(amount, room[kind] ?? 0)))
      : `${d.pick(100, d.between(tenths, 1000) / 10, d.between(1, 100))}`;
    return { amounts, capacity: forms[form as keyof typeof forms](), max: d.chance(0.35) ? max : undefined };
  });
}

function leafSettings({ pick, between }: Dice): [string, string | number] {
  return pick<[string, string | number]>(
    ["user-limit-factor", pick(0.5, 2, 10, -1)],
    ["minimum-user-limit-percent", pick(10, 25, 33.3)],
    ["maximum-am-resource-percent", pick(0.05, 0.35, 1)],
    ["maximum-applications", between(0, 50)],
    ["ordering-policy", pick("fair", "fifo")],
    ["maximum-allocation-mb", pick(2048, 4096)],
    ["state", "STOPPED"],
  );
}

function tree(d: Dice, legacy: boolean, partitions: QueueCase["partitions"]) {
  const properties: Properties = {};
  const paths: string[] = [];
  const grow = (parent: string, rooms: QueueCase["partitions"], inherited: Style, depth: number) => {
    const names = [...new Set(d.several(1, 4, () => d.pick(...NAMES)))];
    const relative = legacy && inherited !== "absolute";
    const style = relative && d.chance(0.3) ? d.pick<Style>("percent", "weight") : inherited;
    properties[`${parent}.queues`] = names.join(",");
    if (d.chance(style === "weight" || !legacy ? 0.3 : 0.03)) createsQueues(d, properties, parent);
    const given = Object.entries(rooms).map(([label, room]) => [label, shares(d, style, room, names.length)] as const);
    for (const [index, name] of names.entries()) {
      const path = `${parent}.${name}`;
      const own: QueueCase["partitions"] = {};
      paths.push(path);
      for (const [label, { [index]: share }] of given) {
        if (!share) continue;
        const prefix = label ? `${path}.accessible-node-labels.${label}` : path;
        properties[`${prefix}.capacity`] = share.capacity;
        if (share.max) properties[`${prefix}.maximum-capacity`] = share.max;
        own[label] = share.amounts;
      }
      if (depth < 3 && d.chance(0.3)) grow(path, own, style, depth + 1);
      else if (d.chance(0.06)) {
        properties[`${path}.auto-create-child-queue.enabled`] = "true";
        const [template] = shares(d, style === "absolute" ? style : "percent", own[""] ?? [], 3);
        properties[`${path}.leaf-queue-template.capacity`] = template?.capacity ?? "";
      } else
        for (const [key, value] of d.several(0, 2, () => leafSettings(d))) properties[`${path}.${key}`] = `${value}`;
    }
  };
  // Amounts are often written for a larger cluster than there is.
  const scale = d.pick(1, 1, 0.5, 1.5);
  const rooms = Object.entries(partitions).map(([label, size]) => [label, size.map((n) => Math.ceil(n * scale))]);
  const style = d.pick<Style>("percent", "weight", "absolute", ...(legacy ? [] : (["mixed", "mixed"] as const)));
  grow("root", Object.fromEntries(rooms), style, 1);
  return { properties, paths };
}

function createsQueues({ chance, pick }: Dice, properties: Properties, parent: string): void {
  const prefix = `${parent}.auto-queue-creation-v2`;
  properties[`${prefix}.enabled`] = "true";
  if (chance(0.4)) properties[`${prefix}.${pick("", "leaf-", "parent-")}template.capacity`] = pick("2w", "0.5w", "20");
  if (chance(0.2)) properties[`${prefix}.template.maximum-capacity`] = "40";
  if (chance(0.2)) properties[`${prefix}.maximum-queue-depth`] = pick("1", "3");
  if (chance(0.1)) properties[`${prefix}.max-queues`] = pick("1", "3");
}

function mappings({ chance, pick, several }: Dice, { properties, paths }: ReturnType<typeof tree>): Properties {
  const isParent = (path: string) =>
    Object.keys(properties).some((key) => /^\.(queues|auto-)/.test(key.replace(path, "")));
  const spelt = (path: string) => (chance(0.75) ? path : path.split(".").slice(pick(1, -1)).join("."));
  const parent = () => spelt(pick("root", ...paths.filter(isParent)));
  const variable = () => pick("%user", "%primary_group", "%secondary_group", "%application", "%primary_group.%user");
  const leaf = () => spelt(pick(...paths.filter((path) => !isParent(path))) ?? "root.default");
  const target = () => pick(leaf(), variable(), `${parent()}.${variable()}`, `${parent()}.${variable()}`, "%specified");
  const override = chance(0.3) && { "queue-mappings-override.enable": "true" };
  if (chance(0.5)) {
    const rules = several(1, 3, () => `${pick("u:%user", "u:analyst", "u:svc.etl", "g:ops", "g:%user")}:${target()}`);
    const byName = { "yarn.scheduler.queue-placement-rules.app-name": `${pick("etl", "%application")}:${target()}` };
    return { "queue-mappings": rules.join(","), ...(chance(0.3) && byName), ...override };
  }
  const rules = several(1, 4, () => ({
    ...pick(
      { type: "user", matches: pick("*", "*", "analyst", "svc.etl", "%primary_group") },
      { type: "group", matches: pick("ops", "etl") },
      { type: "application", matches: pick("etl", "*", "%application") },
    ),
    ...pick<object>(
      { policy: pick("specified", "defaultQueue", "reject", "user") },
      { policy: pick("user", "primaryGroup", "secondaryGroup", "applicationName"), parentQueue: parent() },
      { policy: pick("primaryGroupUser", "secondaryGroupUser"), parentQueue: parent() },
      { policy: "custom", customPlacement: target() },
      { policy: "setDefaultQueue", value: pick(leaf(), target()) },
    ),
    ...(chance(0.2) && { create: false }),
    ...(chance(0.5) && { fallbackResult: pick("skip", "placeDefault", "reject") }),
  }));
  return { "mapping-rule-format": "json", "mapping-rule-json": JSON.stringify({ rules }), ...override };
}

/** One edit such as an operator makes. Many are mistakes. */
function edit({ pick, between }: Dice, properties: Properties, paths: string[]): Properties {
  const path = pick(...paths);
  const siblings = `${path.slice(0, path.lastIndexOf("."))}.queues`;
  const odd = ["50%", "150", "-1", "0", "3W", "1w ", " 20", "1e1", "abc", "10001w", "[]", "[memory=1.5Gi,vcores=2]"];
  const vectors = ["[memory=2Gi,vcores=2]", "[memory=4GB,vcores=1]", "[vcores=2]", "[memory=2048, vcores=1]"];
  return {
    ...properties,
    ...pick<Properties>(
      { [`${path}.capacity`]: pick(...odd, ...vectors) },
      { [`${path}.capacity`]: pick(`${between(0, 100)}`, `${between(0, 5)}w`, "[memory=50%,vcores=2w]") },
      { [`${path}.maximum-capacity`]: pick(...odd, ...vectors, "2w") },
      { [`${pick("root", path)}.state`]: pick("STOPPED", "stopped", "RUNNING", "DRAINING", "paused") },
      { [`${path}.ordering-policy`]: pick("fair", "utilization", "priority-utilization", "FIFO") },
      { [`${path}.accessible-node-labels`]: pick("*", " ", "x", "x,y", "z") },
      { [`${path}.default-node-label-expression`]: pick("x", "z", " ") },
      {
        [`${path}.accessible-node-labels.${pick("x", "z")}.capacity`]: pick(
          "100",
          "30",
          "2w",
          "[memory=1024,vcores=1]",
        ),
      },
      { [`${path}.${pick("maximum-allocation-mb", "maximum-allocation-vcores")}`]: pick("2", "1024", "99999", "1g") },
      { [`${path}.maximum-application-lifetime`]: "60", [`${path}.default-application-lifetime`]: pick("30", "90") },
      {
        [`${path}.${pick("user-limit-factor", "user-settings.analyst.weight", "priority")}`]: pick(
          "2",
          "0.5",
          "-3",
          "x",
        ),
      },
      {
        [`${path}.${pick("reservable", "auto-create-child-queue.enabled", "auto-queue-creation-v2.enabled")}`]: "true",
      },
      { [`${path}.queues`]: "new", [`${path}.new.capacity`]: pick("100", "1w") },
      { [siblings]: (properties[siblings] ?? "").split(",").slice(1).join(",") || "new" },
      { [siblings]: `${properties[siblings]},new` },
      {
        "queue-mappings": pick(
          "u:analyst",
          "x:analyst:etl",
          "u:analyst:nowhere",
          `u:analyst:${path}`,
          `u:%user:${path}.%user`,
        ),
      },
    ),
  };
}

/** A configuration with its cluster, and either applications to place or a change to refresh to. */
export function queueCase(seed: number): QueueCase {
  const d = dice(seed);
  const [legacy, dominant] = [d.chance(0.5), d.chance(0.5)];
  const gpus = d.chance(dominant ? 0.4 : 0.01);
  const size = () => [d.between(4096, 400_000), d.between(2, 200), ...(gpus ? [d.pick(0, 3, 8, 50)] : [])];
  const labels = d.pick([], [], ["x"], ["x", "y"]);
  const partitions = Object.fromEntries(["", ...labels].map((label) => [label, size()]));
  const made = tree(d, legacy, partitions);
  const places = d.chance(0.5);
  let properties: Properties = {
    ...(!legacy && { "legacy-queue-mode.enabled": "false" }),
    ...(dominant && { "resource-calculator": DOMINANT }),
    ...(gpus && { "yarn.resource-types": "yarn.io/gpu" }),
    ...(d.chance(0.2) && { "yarn.scheduler.minimum-allocation-mb": d.pick("128", "1536") }),
    ...made.properties,
    ...(places && d.chance(0.85) && mappings(d, made)),
  };
  if (d.chance(0.35)) properties = edit(d, properties, made.paths);
  if (!places) return { seed, properties, partitions, next: edit(d, properties, made.paths) };
  const queue = () =>
    d
      .pick(...made.paths)
      .split(".")
      .slice(d.pick(0, 0, 0, 0, -1, -1, 1))
      .join(".") + d.pick("", "", ".new");
  const submissions = d.several(3, 6, () => ({
    user: d.pick(...Object.keys(GROUPS)),
    name: d.pick("etl", "report", "a.b"),
    ...(d.chance(0.4) && { queue: queue() }),
  }));
  return { seed, properties, partitions, submissions };
}
