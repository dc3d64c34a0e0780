import { type AnySchema, isSetting, KINDS, POOL_SCHEMA, type PoolOptions } from "@heddle/runtime/options";
import { type Command, Option } from "commander";
import { flagValue } from "./values.js";

const HEADINGS: Readonly<Record<string, string>> = { driver: "Executors on other machines:" };

/** Gives a command a flag for each option of a pool, and returns what reads them back as one object. */
export function addPoolFlags(command: Command): () => PoolOptions {
  function add(schema: AnySchema, group = ""): () => object {
    const readers = Object.entries(schema).flatMap(([name, entry]): [string, () => unknown][] => {
      if (!isSetting(entry)) return [[name, add(entry, name)]];
      if (!entry.flag) return [];
      const option = new Option(...entry.flag).argParser(
        flagValue((text, earlier) => entry.read(entry.fromFlag?.(text, earlier) ?? text, "It")),
      );
      command.addOption(group ? option.helpGroup(HEADINGS[group] ?? `With --cluster ${group}:`) : option);
      function read(): unknown {
        const value = command.getOptionValue(option.attributeName());
        // Without --cluster, the script may name the launcher itself.
        if (value !== undefined && group in KINDS && (command.getOptionValue("cluster") ?? group) !== group)
          command.error(`error: ${option.long} is for --cluster ${group}`);
        return value;
      }
      return [[name, read]];
    });
    return () => Object.fromEntries(readers.map(([name, read]) => [name, read()]));
  }
  return add(POOL_SCHEMA);
}
