// For Heddle's own packages, which name properties too. None of it is promised.
export { PREFIX } from "./property.js";
export { labelKey, lineage } from "./queues/lookup.js";
