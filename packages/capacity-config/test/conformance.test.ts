import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  checkConfig,
  configFromProperties,
  effectiveCapacities,
  formatConfig,
  loadConfig,
  parseCapacity,
  parseConfig,
} from "@heddle/capacity-config";
import { describe, expect, it } from "vitest";

const folder = fileURLToPath(new URL("../../../../shared/conformance/capacity/", import.meta.url));
const present = existsSync(folder);
const cases = (name) => (present ? JSON.parse(readFileSync(folder + name, "utf8")) : [{}]);
const rounded = (vector) =>
  Object.entries(vector)
    .map(([kind, { value, type }]) => [kind, Math.fround(value), type])
    .sort();

describe.skipIf(!present)("Hadoop's recorded answers", () => {
  it.each(cases("strings.json"))("reads the string $input", ({ input, expected }) => {
    if (expected) expect(rounded(parseCapacity(input))).toEqual(rounded(expected));
    else expect(() => parseCapacity(input)).toThrow(expect.objectContaining({ code: "INVALID_CAPACITY" }));
  });

  it.each(cases("effective.json"))(
    "calculates $name, also by way of YAML",
    async ({ properties, cluster, expected }) => {
      const config = configFromProperties(properties);
      for (const each of [config, await parseConfig(await formatConfig(config, "yaml"))]) {
        const capacities = effectiveCapacities(each, { resources: cluster });
        for (const [path, range] of Object.entries(expected)) expect(capacities.of(path), path).toMatchObject(range);
      }
    },
  );

  it.each(cases("real/index.json"))("judges $file", async ({ file, valid, leafQueues }) => {
    const path = `${folder}real/${file}`;
    const result = await checkConfig(path);
    expect(result).toMatchObject({ valid, leafQueues });
    expect(result.diagnostics.filter(({ severity }) => severity === "error")).toHaveLength(valid ? 0 : 1);
    for (const diagnostic of result.diagnostics)
      expect(diagnostic).toMatchObject({ file: path, line: expect.any(Number) });
    if (!valid) return;
    const config = await loadConfig(path);
    const asYaml = await parseConfig(await formatConfig(config, "yaml"));
    expect((await parseConfig(await formatConfig(asYaml, "xml"))).root).toEqual(config.root);
  });
});
