import { dirname, isAbsolute, join, resolve } from "node:path";
import { quote } from "@heddle/base";
import { SaxesParser } from "saxes";
import type { Disk } from "./disk.js";
import { declareEntities } from "./entities.js";
import { FILE_BOUNDS as BOUNDS, type Place, type Property, type Source } from "./source.js";

/** What a file shares with those that it includes. */
interface Reading {
  readonly disk: Disk | undefined;
  readonly properties: Property[];
  includes: number;
  entityText: number;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Where a file's own properties are in its text, for whoever would change them in place. */
export interface XmlLayout {
  /** `content` is what `<value>` holds. A child of the root element has a `depth` of 1. */
  readonly elements: Map<Property, Span & { readonly content: Span | undefined; readonly depth: number }>;
  /** Where the root element's closing tag starts. */
  end: number;
}

/** Reads Hadoop's XML, and fills in `layout`. Without a `disk`, includes are refused. */
export function readXml(source: Source, disk: Disk | undefined, layout?: XmlLayout): Property[] {
  const reading: Reading = { disk, properties: [], includes: 0, entityText: 0 };
  readDocument(source, reading, source.file === undefined ? [] : [resolve(source.file)], layout);
  return reading.properties;
}

function readDocument(source: Source, reading: Reading, ancestors: readonly string[], layout?: XmlLayout): void {
  const { file, report } = source;
  const parser = new SaxesParser({ xmlns: true });
  const place = (): Place => ({ file, line: parser.line, column: Math.max(1, parser.column) });
  const open: { name: string; line: number; inside: number; missing?: string | undefined }[] = [];
  let draft: { name: string; value: string; final: boolean; file: string | undefined; line: number } | undefined;
  let text = "";
  let content: Span | undefined;
  const tagBefore = (position: number) => source.text.lastIndexOf("<", position - 1);
  // The depth of an include that was found, whose fallback is therefore passed over.
  let skipBelow = Infinity;

  parser.on("error", ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, "").replace(/\.$/, "");
    const inner = open.at(-1);
    const remedy = /XML declaration/.test(cause)
      ? "Remove everything before <?xml, blank lines and spaces too."
      : /comment/.test(cause)
        ? 'Remove "--" from inside the comment.'
        : inner
          ? `Correct the XML there, or close the <${inner.name}> opened on line ${inner.line}.`
          : "A Hadoop file is one <configuration> element that holds <property> elements.";
    report.stumble("MALFORMED_XML", place(), `The XML is malformed: ${cause}.`, remedy);
  });
  parser.on("doctype", (doctype) => {
    const spend = (length: number) => {
      reading.entityText += length;
      if (reading.entityText > BOUNDS.bytes)
        report.stopAtBound(place(), "Entities produce too much text", BOUNDS.bytes);
    };
    declareEntities(doctype, parser.ENTITIES, { report, place, spend });
  });
  const gather = (more: string) => {
    text += more;
  };
  parser.on("text", gather);
  parser.on("cdata", gather);
  parser.on("opentag", ({ local, attributes }) => {
    const parent = open.at(-1);
    const element: (typeof open)[number] = { name: local, line: parser.line, inside: parser.position };
    if (open.push(element) > BOUNDS.nesting) report.stopAtBound(place(), "Elements nest too deeply", BOUNDS.nesting);
    if (open.length > skipBelow) return;
    if (local === "property") {
      const { name, value, final } = attributes;
      content = undefined;
      draft = {
        name: name?.value ?? "",
        value: value?.value ?? "",
        final: final?.value === "true",
        file,
        line: parser.line,
      };
    } else if (local === "name" || local === "value" || local === "final") {
      text = "";
    } else if (local === "include") {
      element.missing = include(attributes.href?.value ?? "", source, place(), reading, ancestors);
      if (element.missing === undefined) skipBelow = open.length;
    } else if (local === "fallback" && parent) {
      parent.missing = undefined;
    }
  });
  parser.on("closetag", ({ local, name }) => {
    // The parser closes a mismatched element before it reports the mismatch, and the remedy needs that element.
    if (mismatched(source.text, parser.position, name)) return;
    const element = open.pop();
    if (open.length >= skipBelow) return;
    skipBelow = Infinity;
    if (element?.missing) {
      const remedy = "Correct the path, which is relative to the including file, or add an <xi:fallback>.";
      report.stumble("INCLUDE_MISSING", { file, line: element.line }, element.missing, remedy);
    }
    if (layout && element) {
      const [end, depth] = [parser.position, open.length];
      if (depth === 0) layout.end = tagBefore(end);
      if (local === "value" && end > element.inside && (text !== "" || !content))
        content = { start: element.inside, end: tagBefore(end) };
      if (local === "property" && draft)
        layout.elements.set(draft, { start: tagBefore(element.inside), end, content, depth });
    }
    if (!draft) return;
    if (local === "name") Object.assign(draft, { name: text, line: element?.line });
    else if (local === "value" && text !== "") draft.value = text;
    else if (local === "final") draft.final = text === "true";
    else if (local === "property") {
      reading.properties.push(draft);
      draft = undefined;
    }
  });
  parser.write(source.text).close();
}

/** Whether the tag that ends at `position` closes some element other than `name`. */
function mismatched(text: string, position: number, name: string): boolean {
  const start = text.lastIndexOf("<", position - 1);
  return text[start + 1] === "/" && text.slice(start + 2, position - 1).trimEnd() !== name;
}

/** Reads an included file in place. Returns why it could not be read, since a fallback may still follow. */
function include(href: string, from: Source, place: Place, reading: Reading, ancestors: readonly string[]) {
  const { report } = from;
  const refuse = (cause: string, remedy: string): never =>
    report.stop("INCLUDE_REFUSED", place, `${quote(href)} is not included: ${cause}.`, remedy);
  const path = href.replace(/^file:(\/\/)?(?=\/)/i, "");
  if (/^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(path)) refuse("only local files are read", "Copy it beside this file.");
  if (!reading.disk || from.file === undefined) {
    return refuse(
      "this text did not come from a file",
      "Load it from a file, or put the included properties in place.",
    );
  }
  const file = isAbsolute(path) ? path : join(dirname(from.file), path);
  if (ancestors.includes(resolve(file)))
    refuse("it includes itself, directly or through others", "Remove the include.");
  if (ancestors.length > BOUNDS.includeDepth)
    report.stopAtBound(place, "Includes nest too deeply", BOUNDS.includeDepth);
  if (++reading.includes > BOUNDS.includes) report.stopAtBound(place, "There are too many includes", BOUNDS.includes);
  const found = reading.disk.read(file);
  if ("cause" in found) return `The included file ${quote(href)} cannot be read: ${found.cause}.`;
  readDocument({ text: found.text, file, report }, reading, [...ancestors, resolve(file)]);
  return undefined;
}
