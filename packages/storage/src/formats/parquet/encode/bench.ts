import { type Functions, wasm } from "../../../../gen/parquet-encode.js";
import { Workbench } from "../../../vectors/workbench.js";

/** All the files that a process writes share it, since nothing in it outlives the encoding of one page. */
export const bench: Workbench<Functions> = new Workbench(wasm);

/** Some bytes on the bench. */
export interface Span {
  readonly at: number;
  readonly length: number;
}

export const copyOf = ({ at, length }: Span): Uint8Array => new Uint8Array(bench.bytes(at, length));
