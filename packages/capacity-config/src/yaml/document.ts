import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument } from "yaml";
import { BOUNDS } from "../bounds.js";
import type { Node } from "../files/node.js";
import { excerpt, type Source } from "../property.js";

/** Parses YAML with every scalar as text, so that a queue called `no` or `007` keeps its name. */
export function parseYaml({ text, file, report }: Source): Node {
  if (text.length > BOUNDS.yamlBytes) report.stopAtBound({ file }, "The YAML has too many bytes", BOUNDS.yamlBytes);
  if (bracketsTooDeep(text)) report.stopAtBound({ file }, "The YAML nests too deeply", BOUNDS.nesting);
  const lineCounter = new LineCounter();
  const at = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: Math.max(1, line), column: Math.max(1, col) };
  };
  // The library's own search for repeated keys is quadratic, so the reader of the fields does it.
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    schema: "failsafe",
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
  });
  const fault = (offset: number, cause: string) =>
    [
      "MALFORMED_YAML",
      { file, ...at(offset) },
      `The YAML is malformed${excerpt(text, offset)}: ${cause}.`,
      "Check the indentation, colons and quotes there.",
    ] as const;
  const malformed = (offset: number, cause: string): never => report.stop(...fault(offset, cause));
  const tooDeep = (offset: number): never =>
    report.stopAtBound({ file, ...at(offset) }, "The YAML nests too deeply", BOUNDS.nesting);
  const [error] = document.errors;
  if (error?.code === "RESOURCE_EXHAUSTION") tooDeep(error.pos[0]);
  if (error)
    report.stumble(
      ...fault(error.pos[0], error.code === "MULTIPLE_DOCS" ? "it holds more than one document" : error.message),
    );

  const anchors = new Map<string, { node: Node; size: number }>();
  let size = 0;
  function convert(value: unknown, near: number, depth: number): Node {
    const offset = (isNode(value) ? value.range?.[0] : undefined) ?? near;
    if (depth > BOUNDS.nesting) tooDeep(offset);
    if (isAlias(value)) {
      const anchored = anchors.get(value.source) ?? malformed(offset, "an alias comes before its anchor");
      size += anchored.size;
      if (size > BOUNDS.yamlBytes)
        report.stopAtBound({ file, ...at(offset) }, "Aliases produce too much text", BOUNDS.yamlBytes);
      return anchored.node;
    }
    const before = size++;
    let node: Node;
    if (isMap(value)) {
      const fields = value.items.map((pair) => {
        const key = convert(pair.key, offset, depth + 1);
        const name = key.kind === "text" ? key.text : malformed(offset, "a key is a list or a map");
        return { name, line: key.line, column: key.column, node: convert(pair.value, offset, depth + 1) };
      });
      node = { kind: "map", fields, ...at(offset) };
    } else if (isSeq(value)) {
      node = { kind: "list", items: value.items.map((item) => convert(item, offset, depth + 1)), ...at(offset) };
    } else {
      const written = isScalar(value) ? String(value.value ?? "") : "";
      const isNull = isScalar(value) && value.type === "PLAIN" && written === "~";
      size += written.length;
      node = { kind: "text", text: isNull ? "" : written, ...at(offset) };
    }
    if (isNode(value) && value.anchor) anchors.set(value.anchor, { node, size: size - before });
    return node;
  }
  return convert(document.contents, 0, 0);
}

/** The parser would build all of a deep document before it gave up. */
function bracketsTooDeep(text: string): boolean {
  if (!/[[{]/.test(text)) return false;
  let depth = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === "]" || token === "}") depth--;
    else if ((token === "[" || token === "{") && ++depth > BOUNDS.nesting) return true;
  }
  return false;
}
