import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { quote } from "@heddle/base";
import { MockSchedulerError } from "../error.js";
import { LIMITS } from "./limits.js";
import type { ScenarioInput } from "./model.js";
import { errorAt } from "./source.js";

type JsonNode = import("jsonc-parser").Node;

const PARTS = "labels, nodes, queues and apps";

/** Reads a JSON file of one scenario. Fields that a scenario does not have, such as `expected`, are passed over. */
export async function loadScenario(file: string): Promise<ScenarioInput> {
  const text = await readText(file);
  const refuse = (at: { offset: number }, message: string, code: MockSchedulerError["code"] = "INVALID_SCENARIO") =>
    errorAt({ part: file, text, offset: at.offset }, code, message);

  function members(node: JsonNode | undefined, what: string): Map<string, JsonNode> {
    const found = new Map<string, JsonNode>();
    if (node && node.type !== "object") throw refuse(node, `Write ${what} as an object.`);
    for (const [key, value] of (node?.children ?? []).map(({ children = [] }) => children)) {
      if (!key || !value) continue;
      if (found.has(key.value)) throw refuse(key, `${quote(key.value)} is given twice. Keep one.`);
      if (value.type !== "null") found.set(key.value, value);
    }
    return found;
  }

  function strings(node: JsonNode, what: string): string[] {
    return (node.type === "array" ? (node.children ?? []) : [node]).map((item) => {
      if (item.type !== "string") throw refuse(item, `Write ${what}.`);
      return item.value;
    });
  }

  function scalars(name: string): Record<string, string> {
    const entries = [...members(fields.get(name), name)].map(([key, value]) => {
      if (value.children) throw refuse(value, `Write ${quote(key)} as a string, a number, true or false.`);
      return [key, String(value.value)];
    });
    return Object.fromEntries(entries);
  }

  function part(name: string): string {
    const node = fields.get(name);
    if (!node) throw refuse(top, `There is no "${name}". A scenario has ${PARTS}.`);
    return strings(node, `${name} as a string in the notation, or as a list of such strings`).join("\n");
  }

  const tree = await parseJson(text, refuse);
  const top = tree.type === "array" && tree.children?.length === 1 ? (tree.children[0] ?? tree) : tree;
  if (top.type === "array") throw refuse(top, `This is a list of ${top.children?.length}. Give one scenario of it.`);
  const fields = members(top, `a scenario, with ${PARTS},`);
  for (const [name, node] of fields) {
    const meant = ["calculator", "resourceTypes", "settings", "userLimits"].find((known) => alike(known, name));
    if (meant && meant !== name) throw refuse(node.parent ?? node, `Write ${quote(name)} as "${meant}".`);
  }
  const [calculatorNode, kinds] = [fields.get("calculator"), fields.get("resourceTypes")];
  const written = String(calculatorNode ? calculatorNode.value : "default");
  const calculator = (["default", "dominant"] as const).find((name) => name === written.trim().toLowerCase());
  if (!calculator) throw refuse(calculatorNode ?? top, 'Write the calculator as "default" or "dominant".');
  return {
    labels: part("labels"),
    nodes: part("nodes"),
    queues: part("queues"),
    apps: part("apps"),
    calculator,
    resourceTypes: kinds && strings(kinds, "resourceTypes as a list of names"),
    settings: scalars("settings"),
    userLimits: scalars("userLimits"),
  };
}

/** An optional field under a near name would otherwise be passed over, and change the answer in silence. */
function alike(a: string, b: string): boolean {
  const stem = (name: string) => name.toLowerCase().replace(/[^a-z]|s$/g, "");
  return stem(a) === stem(b);
}

export async function readText(file: string, maxBytes: number = LIMITS.characters): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error: Error) => {
    throw new MockSchedulerError("FILE_UNREADABLE", `Cannot read ${file}: ${error.message}. Check the path.`);
  });
  if (bytes.length > maxBytes) {
    const message = `${file} is larger than ${maxBytes / 2 ** 20} MiB. Simulate a part of it.`;
    throw new MockSchedulerError("SCENARIO_TOO_LARGE", message);
  }
  return (await import("@exodus/bytes/encoding-lite.js")).legacyHookDecode(bytes);
}

export async function parseJson(
  text: string,
  refuse: (at: { offset: number }, message: string, code: "INVALID_JSON") => Error,
): Promise<JsonNode> {
  const { parseTree, printParseErrorCode } = await import("jsonc-parser");
  const errors: import("jsonc-parser").ParseError[] = [];
  let tree: JsonNode | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? refuse({ offset: 0 }, "The JSON is nested too deeply.", "INVALID_JSON") : error;
  }
  // The notation has tabs, and people paste them into strings as they are.
  const fault = errors.find(({ error }) => printParseErrorCode(error) !== "InvalidCharacter");
  if (tree && !fault) return tree;
  const cause = fault ? printParseErrorCode(fault.error).replace(/\B[A-Z]/g, " $&") : "value expected";
  throw refuse(fault ?? { offset: 0 }, `This is not JSON: ${cause.toLowerCase()}.`, "INVALID_JSON");
}
