import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of a file that install/PART.sh installs. A missing tool fails the test, so that CI skips nothing unseen. */
export function tool(part: string, file = ""): string {
  const path = (name: string) => fileURLToPath(new URL(`.work/${name}`, import.meta.url));
  if (!existsSync(path(`${part}.installed`)))
    throw new Error(`This test needs ${part}: run interop/install.sh ${part}`);
  return path(`${part}/${file}`);
}

/** The class path of Spark's jars, which include Hadoop's client and its codecs. */
export function sparkJars(): string {
  const find = "import importlib.util as u; print(u.find_spec('pyspark').submodule_search_locations[0] + '/jars/*')";
  return execFileSync(tool("spark", "bin/python"), ["-c", find], { encoding: "utf8" }).trim();
}
