export { ResourceError } from "./error.js";
export { addResources, fitsIn, NO_RESOURCE, type Resource, subtractResources } from "./resource.js";
export { formatMemory, formatResource, parseMemory, parseResource } from "./text.js";
