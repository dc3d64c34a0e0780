import { parseJson, readText } from "../scenario/file.js";
import { errorAt } from "../scenario/source.js";
import { checkWorkload } from "./check.js";
import { WORKLOAD_LIMITS, type Workload, type WorkloadNodes } from "./model.js";
import { fromSls, isSlsEntry } from "./sls.js";

/** An SLS trace is JSON values one after another, so the text is first cut wherever its brackets close. */
async function valuesIn(file: string, text: string): Promise<{ value: unknown; place: string }[]> {
  const scanner = (await import("jsonc-parser")).createScanner(text, true);
  const values: { value: unknown; place: string }[] = [];
  async function add(start: number, end: number, line: number): Promise<void> {
    const source = text.slice(start, end);
    const place = `${file}:${line + 1}`;
    try {
      values.push({ value: JSON.parse(source), place });
    } catch {
      // Slower, but it takes comments and trailing commas, and says where a real fault is.
      const tree = await parseJson(source, ({ offset }, message, code) =>
        errorAt({ part: file, text, offset: start + offset }, code, message),
      );
      values.push({ value: (await import("jsonc-parser")).getNodeValue(tree), place });
    }
  }
  let [depth, start, line] = [0, 0, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.charAt(scanner.getTokenOffset());
    if (depth === 0 && token === "," && values.length > 0) continue;
    if (depth === 0) [start, line] = [scanner.getTokenOffset(), scanner.getTokenStartLine()];
    if ("{[".includes(token)) depth++;
    else if ("}]".includes(token)) depth--;
    if (depth <= 0) await add(start, scanner.getPosition(), line);
  }
  if (depth > 0 || values.length === 0) await add(start, text.length, line);
  return values;
}

/** Reads Heddle's workload file, or a trace of YARN's Scheduler Load Simulator. `nodes` replaces the file's own. */
export async function loadWorkload(file: string, nodes?: readonly WorkloadNodes[]): Promise<Workload> {
  const found = await valuesIn(file, await readText(file, WORKLOAD_LIMITS.bytes));
  const values = found.flatMap(({ value, place }) =>
    Array.isArray(value)
      ? value.map((each, index) => ({ value: each, place: `${place}, entry ${index + 1}` }))
      : { value, place },
  );
  const [only] = values;
  const read = values.length === 1 && !isSlsEntry(only?.value) ? only?.value : fromSls(values);
  return checkWorkload(nodes ? { ...Object(read), nodes } : read, `${file}: workload`);
}
