// Hadoop's rules for properties, whatever they were read from.
export { layer } from "./layers.js";
export { FILE_BOUNDS, Findings, javaTrim, type Property, placeOf, type Source } from "./source.js";
export { expandVariables } from "./variables.js";
