import { quote } from "@heddle/base";
import { FILE_BOUNDS as BOUNDS, type Findings, type Place } from "./source.js";

const PREDEFINED = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }));
// Comments and other quoted text are matched too, so that a declaration inside one is passed over.
const DECLARATION = /<!--[\s\S]*?-->|<!ENTITY\s+(%\s+)?([^\s"'<>]+)\s+(?:"([^"]*)"|'([^']*)')?|"[^"]*"|'[^']*'/g;

/**
 * Adds a DOCTYPE's internal entities to the XML parser's table, which the parser leaves to its caller.
 * `spend` hears the length of every use, so that a small file cannot unfold into a huge one.
 */
export function declareEntities(
  doctype: string,
  table: Record<string, string>,
  context: { readonly report: Findings; place(): Place; spend(length: number): void },
): void {
  const { report, place, spend } = context;
  const refuse = (message: string): never =>
    report.stop(
      "UNSUPPORTED_ENTITY",
      place(),
      message,
      "Write the text in place, or use <xi:include> for another file.",
    );
  const declared = new Map<string, string>();
  const expanded = new Map(PREDEFINED);

  function expand(name: string, depth: number): string {
    if (depth > BOUNDS.includeDepth) refuse(`The entity ${quote(name)} refers to itself or is nested too deeply.`);
    let text = expanded.get(name);
    if (text === undefined) {
      const body = declared.get(name) ?? refuse(`The entity ${quote(name)} is not declared.`);
      if (body.includes("<")) refuse(`The entity ${quote(name)} holds markup; only text is supported.`);
      text = body.replace(/&([^&;\s]+);/g, (_, inner: string) => character(inner) ?? expand(inner, depth + 1));
      expanded.set(name, text);
    }
    spend(text.length + 16);
    return text;
  }

  for (const [, parameter, name, doubleQuoted, singleQuoted] of doctype.matchAll(DECLARATION)) {
    if (name === undefined || declared.has(name)) continue;
    const body =
      doubleQuoted ?? singleQuoted ?? refuse(`The entity ${quote(name)} is external, and those are never read.`);
    if (parameter) continue;
    declared.set(name, body);
    Object.defineProperty(table, name, { get: () => expand(name, 0), configurable: true });
  }
}

function character(reference: string): string | undefined {
  const code = /^#(\d+|x[\da-f]+)$/i.test(reference) ? Number(`0${reference.slice(1)}`) : 0;
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}
