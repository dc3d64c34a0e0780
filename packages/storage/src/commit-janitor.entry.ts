// Settles the commit of a process that has died, once standard input closes.
import { json } from "node:stream/consumers";
import type { Commit } from "./stores/committer.js";
import type { Recipe } from "./stores/file-system.js";

const { recipe, commit } = (await json(process.stdin)) as { recipe: Recipe; commit: Commit };
// Loaded only now, since this process is nearly always dismissed.
const { committerFor } = await import("./commit/by-rename.js");
const stores = await (recipe.module ? import(recipe.module) : import("./index.js"));
const committer = committerFor(new stores[recipe.name](recipe.options), commit);
await committer.resume?.();
await committer.cleanUp();
