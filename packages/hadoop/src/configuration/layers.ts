import { quote } from "@heddle/base";
import { FILE_BOUNDS as BOUNDS, type Findings, javaTrim, type Property, placeOf } from "./source.js";

const WHOSE_BLANK_IS_NOBODY = /^yarn\.scheduler\.capacity\b.*\.(acl_\w+|accessible-node-labels)$/s;

/** Lays properties over one another in order, as Hadoop does: the last wins, unless an earlier one is final. */
export function layer(properties: readonly Property[], report: Findings): Map<string, Property> {
  const settled = new Map<string, Property>();
  if (properties.length > BOUNDS.properties) {
    report.stopAtBound({ file: properties.at(-1)?.file }, "There are too many properties", BOUNDS.properties);
  }
  for (const written of properties) {
    const trimmed = javaTrim(written.name);
    const property = trimmed === written.name ? written : { ...written, name: trimmed };
    const { name, value, file, line } = property;
    if (name.length > BOUNDS.propertyName)
      report.stopAtBound({ file, line }, "A name is too long", BOUNDS.propertyName);
    if (name === "") continue;
    const earlier = settled.get(name);
    if (value === "") {
      // The stock file leaves several values empty to mean "unset"; only these two cases mislead.
      if (earlier || WHOSE_BLANK_IS_NOBODY.test(name)) {
        const effect = earlier ? `the earlier ${quote(earlier.value)} stands` : "the default applies";
        const remedy = "Remove the property, or write one space to mean nobody or none.";
        report.add("EMPTY_PROPERTY", placeOf(property), `Hadoop drops an empty value, so ${effect}.`, remedy);
      }
      continue;
    }
    if (earlier && earlier.value !== value) {
      const where = earlier.file === file ? `on line ${earlier.line}` : `in ${earlier.file}`;
      if (earlier.final) {
        const message = `${quote(value)} is ignored, because ${quote(earlier.value)} ${where} is final.`;
        report.add("FINAL_PROPERTY", placeOf(property), message, "Remove this one, or the <final> of the other.");
      } else if (earlier.file === file) {
        const message = `This property is set twice: ${quote(value)} replaces ${quote(earlier.value)} ${where}.`;
        report.add("DUPLICATE_PROPERTY", placeOf(property), message, "Keep one of the two.");
      }
    }
    if (!earlier?.final) settled.set(name, property);
  }
  return settled;
}
