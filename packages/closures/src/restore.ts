import { watch } from "./changes.js";
import { type Header, PAYLOAD_VERSION } from "./functions/payload.js";
import { CodeReader } from "./functions/reader.js";
import { ByteReader } from "./graph/bytes.js";
import { madeHere } from "./graph/identity.js";
import { preload } from "./modules/loading.js";
import { checkSettings } from "./modules/settings.js";

export interface Restored<T> {
  readonly value: T;
  /** Names the captured variables whose data has been changed since. Large data is only sampled. */
  changedData(): string[];
}

/** Rebuilds what capture() took. This runs the code in `bytes`, so they must come from a trusted driver. */
export async function restore<T>(
  bytes: Uint8Array,
  options: { revive?(handleData: unknown): unknown } = {},
): Promise<Restored<T>> {
  const input = new ByteReader(bytes);
  input.version(PAYLOAD_VERSION);
  const header: Header = JSON.parse(input.string());
  for (const [reference, settings] of header.exports) {
    await preload(reference.module);
    if (!madeHere(header.origin)) checkSettings(reference, settings);
  }
  const reader = new CodeReader(input, header, (data) => (options.revive ? options.revive(data) : data));
  const value = reader.readGraph() as T;
  return { value, changedData: watch(reader.variables, reader.borrowed) };
}
