import { type Functions, wasm } from "../../../gen/lines.js";
import type { Columns } from "../../vectors/vector.js";
import type { Workbench } from "../../vectors/workbench.js";
import { BenchPool } from "../input/bench-pool.js";

export const lineBenches = new BenchPool<Functions>(wasm);

/** The lines of a block of well-formed UTF-8. */
export function scanLines(bench: Workbench<Functions>, bytes: Buffer): Columns {
  const text = bench.clear().put(bytes);
  const [starts, ends] = [bench.reserve(4 * bytes.length), bench.reserve(4 * bytes.length)];
  const length = bench.run.findLines(text, bytes.length, starts, ends);
  return {
    length,
    vector: { kind: "text", bytes, starts: bench.int32s(starts, length), ends: bench.int32s(ends, length) },
  };
}
