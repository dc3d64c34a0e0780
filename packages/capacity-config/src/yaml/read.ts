import { nearest, quote } from "@heddle/base";
import { BOUNDS } from "../bounds.js";
import type { DiagnosticCode } from "../diagnostics/codes.js";
import { CapacityConfigError } from "../diagnostics/error.js";
import type { Field, Node } from "../files/node.js";
import { PREFIX, type Property, type Source } from "../property.js";
import { parseYaml } from "./document.js";
import {
  DEFAULT_CAPACITY,
  type FieldSpec,
  isPlainName,
  LABEL_FIELDS,
  QUEUE_FIELDS,
  RESERVATIONS_KEY,
  TOP_FIELDS,
  VERSION,
} from "./fields.js";
import { isMemory } from "./values.js";

type Section = (field: Field) => void;

/** Reads the YAML form as the Hadoop properties that it stands for, its defaults included. */
export function readYaml(source: Source): Property[] {
  const { file, report } = source;
  const written: Property[] = [];
  const implied: Property[] = [];
  const queues: { readonly prefix: string; readonly line: number }[] = [];
  const complain = (code: DiagnosticCode, { line, column }: Field | Node, message: string, remedy: string) =>
    report.add(code, { file, line, column }, message, remedy);

  function fieldsOf({ name, node }: Pick<Field, "name" | "node">): Field[] {
    if (node.kind === "text" && node.text === "") return [];
    if (node.kind !== "map") {
      complain(
        "UNEXPECTED_SHAPE",
        node,
        `${quote(name)} must be a map.`,
        'Write one "NAME: VALUE" to a line, with a space after the colon.',
      );
      return [];
    }
    const seen = new Set<string>();
    return node.fields.filter((field) => {
      const repeated = seen.has(field.name);
      if (repeated)
        complain("MALFORMED_YAML", field, `${quote(field.name)} appears twice here.`, "Keep one of the two.");
      seen.add(field.name);
      return !repeated;
    });
  }

  function readValue(field: Field, name: string, { codec }: FieldSpec): void {
    try {
      const value = codec.read(field.node, (expected) => {
        throw new CapacityConfigError("INVALID_VALUE", expected);
      });
      written.push({ name, value, file, line: field.line });
    } catch (error) {
      if (!(error instanceof CapacityConfigError)) throw error;
      const { node } = field;
      report.refused.set(name, { value: node.kind === "text" ? node.text : `an invalid ${node.kind}` });
      const message = `${node.kind === "text" ? quote(node.text) : "This"} is not a valid value of ${quote(field.name)}.`;
      report.add(
        "INVALID_VALUE",
        { file, line: node.line, column: node.column, property: name },
        message,
        `Write ${error.message}.`,
      );
    }
  }

  function readFields(
    owner: Pick<Field, "name" | "node">,
    prefix: string,
    specs: ReadonlyMap<string, FieldSpec>,
    sections: Record<string, Section>,
  ) {
    for (const field of fieldsOf(owner)) {
      const name = field.name.toLowerCase();
      const spec = specs.get(name);
      if (spec) readValue(field, prefix + spec.key, spec);
      else if (Object.hasOwn(sections, name)) sections[name]?.(field);
      else {
        const known = [...specs.keys(), ...Object.keys(sections)];
        const meant =
          [...specs].find(([, { key }]) => key === name)?.[0] ??
          nearest(name, known) ??
          known.find((each) => name.startsWith(each));
        const remedy = meant ? `Write ${meant}.` : `Write one of ${known.join(", ")}.`;
        complain("UNKNOWN_FIELD", field, `There is no field ${quote(field.name)} here.`, remedy);
      }
    }
  }

  /** `etl: 70` is short for `etl: { capacity: 70 }`, and so are amounts written directly under the name. */
  function spelledOut(field: Field): Field {
    const { node } = field;
    const short =
      node.kind === "map" ? node.fields.some(({ name }) => isMemory(name)) : node.kind === "list" || node.text !== "";
    return short ? { ...field, node: { ...node, kind: "map", fields: [{ ...field, name: "capacity" }] } } : field;
  }

  function named(section: Field): Field[] {
    return fieldsOf(section).filter((field) => {
      if (isPlainName(field.name)) return true;
      const remedy = 'Use a name without spaces, dots, commas or "$". A child goes under its parent\'s "queues".';
      complain("INVALID_VALUE", field, `${quote(field.name)} cannot be a name.`, remedy);
      return false;
    });
  }

  const readRaw =
    (prefix: string): Section =>
    (section) => {
      for (const field of fieldsOf(section)) {
        if (field.node.kind === "text")
          written.push({ name: prefix + field.name, value: field.node.text, file, line: field.line });
        else complain("UNEXPECTED_SHAPE", field.node, `${quote(field.name)} must be text.`, "Put the value in quotes.");
      }
    };

  const readQueues =
    (parent: string, depth: number): Section =>
    (section) => {
      if (depth > BOUNDS.queueDepth)
        report.stopAtBound({ file, line: section.line }, "Queues nest too deeply", BOUNDS.queueDepth);
      const { node } = section;
      // A plain list of names shares the parent equally.
      const asMap = node.kind === "list" && node.items.every(({ kind }) => kind === "text");
      const fields = asMap
        ? node.items.map((item) => ({
            ...item,
            name: item.kind === "text" ? item.text : "",
            node: { ...item, kind: "text", text: "" } as const,
          }))
        : [];
      const children = named(asMap ? { ...section, node: { ...node, kind: "map", fields } } : section);
      written.push({
        name: `${parent}queues`,
        value: children.map(({ name }) => name).join(","),
        file,
        line: section.line,
      });
      for (const child of children) {
        const prefix = `${parent}${child.name}.`;
        if (queues.push({ prefix, line: child.line }) > BOUNDS.queues) {
          report.stopAtBound({ file, line: child.line }, "There are too many queues", BOUNDS.queues);
        }
        readFields(spelledOut(child), prefix, QUEUE_FIELDS, {
          labels(labels) {
            for (const label of named(labels))
              readFields(spelledOut(label), `${prefix}accessible-node-labels.${label.name}.`, LABEL_FIELDS, {});
          },
          properties: readRaw(prefix),
          queues: readQueues(prefix, depth + 1),
        });
      }
    };

  const top = parseYaml(source);
  if (top.kind !== "map") {
    const remedy = 'Start with "queues:" and, indented below it, a line such as "etl: 70%" for each queue.';
    report.stop(
      "UNEXPECTED_SHAPE",
      { file, line: top.line, column: top.column },
      "This is not a queue configuration.",
      remedy,
    );
  }
  readFields({ name: "", node: top }, "", TOP_FIELDS, {
    version({ node }) {
      if (node.kind === "text" && node.text === VERSION) return;
      const place = { file, line: node.line, column: node.column };
      report.stop(
        "INVALID_VALUE",
        place,
        `This Heddle reads version ${VERSION} of the YAML form.`,
        "Correct the version, or upgrade Heddle.",
      );
    },
    properties: readRaw(""),
    queues: readQueues(`${PREFIX}root.`, 1),
  });

  const values = new Map(written.map(({ name, value }) => [name, value]));
  const imply = (name: string, value: string, line?: number) =>
    values.has(name) || implied.push({ name, value, file, line });
  const isTrue = (name: string) => values.get(name)?.trim().toLowerCase() === "true";
  for (const { key, defaults } of TOP_FIELDS.values()) if (defaults) imply(key, defaults.heddle);
  const reservations = !values.has(RESERVATIONS_KEY) || isTrue(RESERVATIONS_KEY);
  for (const { prefix, line } of queues) {
    imply(`${prefix}capacity`, DEFAULT_CAPACITY, line);
    const creates =
      isTrue(`${prefix}auto-queue-creation-v2.enabled`) || isTrue(`${prefix}auto-create-child-queue.enabled`);
    if (reservations && !creates && !/[^,]/.test(values.get(`${prefix}queues`) ?? ""))
      imply(`${prefix}reservable`, "true", line);
  }
  return [...implied, ...written].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
