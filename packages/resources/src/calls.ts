// What users call, behind the checks of their arguments.
import { gate } from "@heddle/base";
import { ResourceError } from "./error.js";
import { addResources, amountOf, fitsIn, mapResource, subtractResources } from "./resource.js";
import { formatMemory, formatResource, parseMemory, parseResource } from "./text.js";

const checks = gate((message) => new ResourceError("INVALID_ARGUMENT", message));

export const checked = checks.guard(
  {
    addResources,
    amountOf,
    fitsIn,
    formatMemory,
    formatResource,
    mapResource,
    parseMemory,
    parseResource,
    subtractResources,
  },
  {
    addResources: ["any", "any"],
    amountOf: ["any", "any"],
    fitsIn: ["any", "any"],
    formatMemory: ["any"],
    formatResource: ["any"],
    mapResource: ["any", "any"],
    parseMemory: ["any"],
    parseResource: ["any", "any"],
    subtractResources: ["any", "any"],
  },
  {},
);
