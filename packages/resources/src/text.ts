import { bytesOf, unitAdvice } from "@heddle/base";
import { ResourceError } from "./error.js";
import type { Resource } from "./resource.js";

const MIB = 2 ** 20;

/** Reads an amount of memory as people type it, in whole MiB: `512` (MiB), `4Gi`, `4GiB` or `4GB` (decimal). */
export function parseMemory(amount: string | number): number {
  const mebibytes = Math.floor(bytesOf(amount, MIB) / MIB);
  if (Number.isSafeInteger(mebibytes)) return mebibytes;
  throw new ResourceError(
    "INVALID_MEMORY",
    `"${amount}" is not a clear amount of memory. ${unitAdvice(amount, "MiB")}`,
  );
}

/** Reads a list such as `memory=4Gi,vcores=2,yarn.io/gpu=1`. Memory and vcores that it leaves out come from `defaults`. */
export function parseResource(text: string, defaults?: Resource): Resource {
  const refuse = (cause: string) =>
    new ResourceError("INVALID_RESOURCE", `Cannot read "${text}": ${cause}. Write it like memory=4Gi,vcores=2.`);
  const amounts = new Map<string, number>();
  for (const entry of text.split(",")) {
    const [written = "", value, ...rest] = entry.split("=").map((part) => part.trim());
    if (!/^[a-z][\w./-]*$/i.test(written) || value === undefined || rest.length > 0) {
      throw refuse(`"${entry.trim()}" is not NAME=AMOUNT`);
    }
    const name = /^memory(-mb)?$/i.test(written) ? "memory-mb" : /^vcores$/i.test(written) ? "vcores" : written;
    if (amounts.has(name)) throw refuse(`${written} is given twice`);
    if (name !== "memory-mb" && !/^\d{1,15}$/.test(value)) throw refuse(`${written} must be a whole number`);
    amounts.set(name, name === "memory-mb" ? parseMemory(value) : Number(value));
  }
  const memory = amounts.get("memory-mb") ?? defaults?.["memory-mb"];
  const vcores = amounts.get("vcores") ?? defaults?.vcores;
  if (memory === undefined || vcores === undefined) {
    throw refuse(`${memory === undefined ? "memory" : "vcores"} is missing`);
  }
  return { "memory-mb": memory, vcores, ...Object.fromEntries(amounts) };
}

/** Writes MiB in the largest binary unit that loses nothing, so that `parseMemory` reads it back. */
export function formatMemory(mebibytes: number): string {
  if (mebibytes > 0 && mebibytes % MIB === 0) return `${mebibytes / MIB}Ti`;
  return mebibytes > 0 && mebibytes % 1024 === 0 ? `${mebibytes / 1024}Gi` : `${mebibytes}Mi`;
}

/** Writes a resource in the form that `parseResource` reads. */
export function formatResource(resource: Resource): string {
  let text = `memory=${formatMemory(resource["memory-mb"])}`;
  for (const name of Object.keys(resource)) if (name !== "memory-mb") text += `,${name}=${resource[name]}`;
  return text;
}
