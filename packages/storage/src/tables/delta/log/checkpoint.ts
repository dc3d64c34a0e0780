// Reads a checkpoint of any kind: one Parquet file, several, or a file of JSON or Parquet that names sidecars.
import { reasonOf } from "../../../messages.js";
import { type Action, asLogged, checkedAction, damaged } from "./actions.js";
import { type Checkpoint, inputFile, type LogFolder, pathOf } from "./folder.js";

async function* batchesIn(log: LogFolder, path: string, size: number): AsyncIterable<readonly Action[]> {
  if (path.endsWith(".json")) return yield await log.actionsIn(path);
  const { readRowGroups } = await import("../../../formats/parquet/rows.js");
  const whole = { path, start: 0, length: size, fileSize: size, hosts: [] };
  for await (const rows of readRowGroups(inputFile(log.fileSystem, path, size), whole, { dateOverflow: "null" })) {
    let actions: Action[];
    try {
      actions = rows.map((row) => checkedAction(asLogged(row)));
    } catch (cause) {
      throw damaged(path, `a row cannot be read (${reasonOf(cause)})`, cause);
    }
    yield actions;
  }
}

export async function* checkpointActions(log: LogFolder, { parts }: Checkpoint): AsyncIterable<readonly Action[]> {
  const files = parts.map(({ path, size }) => ({ path, size })).sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { path, size } of files) {
    for await (const actions of batchesIn(log, path, size)) {
      // A sidecar names no further ones.
      for (const { sidecar } of parts.some((part) => part.path === path) ? actions : [])
        if (sidecar) files.push({ path: pathOf(sidecar.path, `${log.path}/_sidecars`), size: sidecar.sizeInBytes });
      yield actions;
    }
  }
}
