// Each launcher, under the name that `cluster` gives it. A manager is named by its URL.
export { inline } from "./inline/kind.js";
export { kubernetes } from "./kubernetes/kind.js";
export { local } from "./local/kind.js";
export { manager } from "./manager/kind.js";
export { slurm } from "./slurm/kind.js";
export { yarn } from "./yarn/kind.js";
