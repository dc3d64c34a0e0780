import { readFileSync } from "node:fs";
import { HeddleError, messageOf } from "@heddle/base";
import type { V1Container, V1ObjectMeta, V1PodSpec } from "@kubernetes/client-node";
import { parseAllDocuments } from "yaml";

/** The name of the container that runs the executor. */
export const CONTAINER = "executor";

export interface Template {
  readonly metadata: V1ObjectMeta;
  readonly spec: Partial<V1PodSpec>;
  readonly container: Partial<V1Container>;
  readonly sidecars: readonly V1Container[];
}

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function readDocuments(path: string): unknown[] {
  const text = readFileSync(path, "utf8").replace(/\r\n?/g, "\n");
  return parseAllDocuments(text, { merge: true }).flatMap((document) => {
    if (document.errors[0]) throw document.errors[0];
    const value = document.toJS();
    return value === null ? [] : [value];
  });
}

/** Checks only what is merged here. The API server checks the rest, and refuses fields that it does not know. */
export function readTemplate(given: string | object = {}): Template {
  const invalid = (problem: string) =>
    new HeddleError("INVALID_OPTION", `The pod template${typeof given === "string" ? ` ${given}` : ""} ${problem}.`);
  let documents: unknown[];
  try {
    documents = typeof given === "string" ? readDocuments(given) : [given];
  } catch (error) {
    throw invalid(`cannot be read: ${messageOf(error).replace(/:?\n.*/s, "")}`);
  }
  if (documents.length > 1) throw invalid(`holds ${documents.length} documents, but must be one Pod`);
  const [pod] = documents;
  if (!isMap(pod)) throw invalid("must be a Pod, with metadata or a spec");
  const { apiVersion: _, status: __, kind, metadata, spec, ...others } = pod;
  if (kind && kind !== "Pod") throw invalid(`is a ${kind}, but must be a Pod`);
  const [stray] = Object.keys(others);
  if (stray) throw invalid(`has "${stray}" at its top, where a Pod has metadata and spec`);

  function mapAt(name: string, value: unknown): Record<string, unknown> {
    if (isMap(value ?? {})) return Object(value);
    throw invalid(`must have a mapping as ${name}`);
  }
  function listAt(name: string, value: unknown): Record<string, unknown>[] {
    const list = value ?? [];
    if (Array.isArray(list) && list.every(isMap)) return list;
    throw invalid(`must have a list of mappings as ${name}`);
  }
  const containers = listAt("spec.containers", mapAt("spec", spec).containers);
  const container = containers.find(({ name }) => name === CONTAINER) ?? containers[0] ?? {};
  listAt("spec.volumes", Object(spec).volumes);
  for (const name of ["env", "volumeMounts"]) listAt(`the container's ${name}`, container[name]);
  if (container.command || container.args)
    throw invalid(`gives the executor's container a command. Remove it, or add a container named "${CONTAINER}"`);
  return {
    metadata: mapAt("metadata", metadata),
    spec: Object(spec),
    container,
    sidecars: containers.filter((other) => other !== container).map((other) => Object(other)),
  };
}
