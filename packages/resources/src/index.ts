export { defaultCalculator, dominantCalculator, type ResourceCalculator } from "./calculators.js";
export { ResourceError } from "./error.js";
export {
  addResources,
  amountOf,
  fitsIn,
  mapResource,
  NO_RESOURCE,
  type Resource,
  subtractResources,
} from "./resource.js";
export { formatMemory, formatResource, parseMemory, parseResource } from "./text.js";
