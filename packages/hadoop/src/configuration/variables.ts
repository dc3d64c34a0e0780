import { quote } from "@heddle/base";
import { FILE_BOUNDS as BOUNDS, type Findings, type Property, placeOf } from "./source.js";

const MAX_ROUNDS = 20;

/** Expands `${name}` and `${env.NAME}` in every value, by Hadoop's rules. Only properties with `prefix` are reported. */
export function expandVariables(
  properties: ReadonlyMap<string, Property>,
  env: Readonly<Record<string, string | undefined>>,
  report: Findings,
  prefix = "",
): Map<string, Property> {
  let produced = 0;

  function lookUp(name: string): string | undefined {
    const [, variable, operator, fallback] = /^env\.(.+?)(?:(:?-)(.*))?$/s.exec(name) ?? [];
    if (variable === undefined) return properties.get(name)?.value;
    const value = Object.hasOwn(env, variable) ? env[variable] : undefined;
    return (operator === ":-" ? value || fallback : (value ?? fallback)) ?? properties.get(name)?.value;
  }

  function expand(property: Property): Property {
    const matters = property.name.startsWith(prefix);
    const unresolved = (reference: string, cause: string) => {
      const remedy = "Define it in this file or in the site file. Only the manager's JVM knows its system properties.";
      if (matters)
        report.add(
          "UNRESOLVED_VARIABLE",
          placeOf(property),
          `${quote(reference)} ${cause}, so it stays as written.`,
          remedy,
        );
    };
    let { value } = property;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const found = /\$\{([^}$ ]+)\}/.exec(value);
      if (!found) return round === 0 ? property : { ...property, value };
      const [reference, name = ""] = found;
      const replacement = lookUp(name);
      if (replacement === undefined) {
        unresolved(reference, "is not defined");
        return { ...property, value };
      }
      if (replacement.includes(reference)) {
        unresolved(reference, "refers to itself");
        return property;
      }
      produced += value.length + replacement.length;
      if (produced > BOUNDS.bytes)
        report.stopAtBound(placeOf(property), "Variables produce too much text", BOUNDS.bytes);
      value = value.slice(0, found.index) + replacement + value.slice(found.index + reference.length);
    }
    if (matters) {
      const message = `Hadoop gives up on ${quote(property.value)} after ${MAX_ROUNDS} substitutions.`;
      report.add("VARIABLE_CYCLE", placeOf(property), message, "Break the cycle of variables, or use fewer of them.");
    }
    return property;
  }

  return new Map([...properties].map(([name, property]) => [name, expand(property)]));
}
