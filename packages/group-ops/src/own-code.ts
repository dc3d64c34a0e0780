import { registerModule } from "@heddle/closures";
import { checked } from "./calls.js";
import * as specs from "./collectives/specs.js";
import { GroupError } from "./error.js";
import * as codecs from "./values/codecs.js";
import * as reducers from "./values/reducers.js";

let registered = false;

/** Lets this package's functions and classes travel by name. Both the driver and executors call it. */
export function registerGroupCode(): void {
  if (registered) return;
  registered = true;
  registerModule("@heddle/group-ops", { ...specs, ...codecs, ...reducers, ...checked, GroupError });
}
