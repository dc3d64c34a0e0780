// For the `heddle` command, which runs a search's trials on executors. None of it is promised.
export { parseGoal } from "./tuning/goals.js";
export type { Runner } from "./tuning/lab.js";
export { size } from "./tuning/size.js";
export { type Outcome, runTrial, type Study, type Trial } from "./tuning/trial.js";
export { tune } from "./tuning/tune.js";
export { clusterOf, withCount } from "./workload/nodes.js";
