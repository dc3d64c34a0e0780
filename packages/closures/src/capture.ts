import { openInspector } from "./functions/inspector.js";
import { PAYLOAD_VERSION } from "./functions/payload.js";
import { CodeWriter } from "./functions/writer.js";
import { ByteWriter } from "./graph/bytes.js";
import { GraphWriter } from "./graph/writer.js";
import type { Bundle } from "./modules/installed.js";
import { indexBuiltins } from "./modules/references.js";
import { analyse } from "./syntax/analysis.js";

export interface Captured {
  readonly bytes: Uint8Array;
  /** The modules of npm packages that it refers to, for bundlePackages(). */
  readonly packages: readonly string[];
  /** The objects that were sent through their HANDLE method. */
  readonly handles: readonly object[];
  /** A process must restore this before it can decode records that the captured code made. */
  readonly carriesClasses: boolean;
}

/** Checks that this Node can capture functions, and loads what capture() needs. */
export async function prepare(): Promise<void> {
  openInspector();
  analyse("() => {}");
}

/** Takes a value, with every function and variable that it leads to, as they are at this moment. */
export function capture(value: unknown, options: { readonly label?: string } = {}): Captured {
  const label = options.label ?? "the value";
  const subject = `${label} cannot be sent to executors`;
  indexBuiltins();
  const writer = GraphWriter.run(value, subject, (buffers) => new CodeWriter(buffers, value));
  const header = writer.header(subject);
  const out = new ByteWriter();
  out.byte(PAYLOAD_VERSION);
  out.string(JSON.stringify(header));
  const packages = [...new Set(header.exports.map(([{ module }]) => module))];
  return {
    bytes: out.finish(writer.out),
    packages,
    handles: writer.handles,
    carriesClasses: header.identities.length > 0 || packages.length > 0,
  };
}

/** The bundles that hold these modules and all they import. No file is in more than one bundle. */
export async function bundlePackages(packages: readonly string[]): Promise<readonly Bundle[]> {
  return packages.length === 0 ? [] : (await import("./modules/bundler.js")).bundleModules(packages);
}
