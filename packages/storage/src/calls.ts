// What users call, behind the checks of their arguments. Each format checks its own options.
import { checks } from "@heddle/base";
import { FileReader, read } from "./read.js";
import { write } from "./write.js";

export const checked = checks.guard(
  { read, write },
  { read: ["any", "any", "any"] },
  { write: ["any", "any", "any", "any"] },
);

checks.guard(FileReader.prototype, { batches: [] }, { files: [], typing: [], toArray: [] });
