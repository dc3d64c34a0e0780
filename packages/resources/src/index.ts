import { checked } from "./calls.js";

export { defaultCalculator, dominantCalculator, type ResourceCalculator } from "./calculators.js";
export { ResourceError } from "./error.js";
export { NO_RESOURCE, type Resource } from "./resource.js";

export const {
  addResources,
  amountOf,
  fitsIn,
  formatMemory,
  formatResource,
  mapResource,
  parseMemory,
  parseResource,
  subtractResources,
} = checked;
