// The executor's half: each setup is done once, and leaves a layer by which it can be taken back and put on again.

import { messageOf } from "@heddle/base";
import { ClosureError } from "../errors.js";
import { loadedModules, loadModule } from "../modules/loading.js";
import { isPackageModule } from "../modules/references.js";
import { packageOf } from "../paths.js";
import { Layer } from "../worlds/layers.js";
import type { Slot } from "../worlds/slots.js";
import { packageLayers } from "../worlds/world.js";
import { settingsDiffer } from "./doubts.js";
import { withoutEffects } from "./effects.js";
import { operandsOf, type Step, surveyBefore, take, travel } from "./routes.js";
import type { Setup } from "./setups.js";
import { factsOf, Survey } from "./survey.js";

/** Restores a setup's steps, and runs `use` on them in the world that they were captured in. */
export type Unpack = (payload: Uint8Array, use: (steps: Step[]) => void) => void;

const children = new WeakMap<Layer, Map<string, Layer>>();
/** What each import did. A module runs only once, so on another branch its changes are made again from this. */
const imports = new Map<string, [Slot, unknown][]>();

function load({ module, isLate, isOptional }: Setup, parent: Layer): Layer {
  if (!imports.has(module)) {
    const loaded = isLate
      ? [...loadedModules()].flatMap(([name, exports]) => (isPackageModule(name) ? [exports] : []))
      : [];
    const survey = isLate ? new Survey(loaded, { calls: loaded, depth: "all" }) : undefined;
    try {
      withoutEffects(() => loadModule(module));
    } catch (error) {
      if (!isOptional) throw error;
    }
    const changes = survey?.changes() ?? [];
    imports.set(
      module,
      changes.map(({ after }) => [after.slot, after.held]),
    );
    if (changes.length > 0) return packageLayers.push(changes.map(({ before }) => [before.slot, before.held]));
  }
  const changes = imports.get(module) ?? [];
  return changes.length > 0 ? new Layer(parent, changes) : parent;
}

function perform(module: string, steps: readonly Step[], facts: readonly string[]): void {
  const last = steps.at(-1) as Step;
  const position = withoutEffects(() => travel({ module, steps: steps.slice(0, -1) }));
  const survey = surveyBefore(position, last, operandsOf(last));
  try {
    withoutEffects(() => take(position, last));
  } finally {
    packageLayers.push(survey.changes().map(({ before }) => [before.slot, before.held]));
  }
  if (facts.length === 0) return;
  const found = new Set(surveyBefore(position, last, operandsOf(last)).readings.flatMap(factsOf));
  const missing = facts.find((fact) => !found.has(fact));
  if (missing !== undefined) throw new Error(`only on the driver did it leave ${missing}`);
}

function apply(setup: Setup, parent: Layer, unpack: Unpack): Layer {
  const { module, statement } = setup;
  packageLayers.moveTo(parent);
  try {
    if (!statement) return load(setup, parent);
    unpack(Buffer.from(statement.steps, "base64"), (steps) => perform(module, steps, statement.facts));
    return packageLayers.top;
  } catch (cause) {
    if (cause instanceof ClosureError && cause.code === "PACKAGE_UNAVAILABLE" && statement) throw cause;
    const what = statement ? `repeating the statement with ${statement.name}` : `importing ${module}`;
    throw settingsDiffer(packageOf(module)?.name, `${what} failed: ${messageOf(cause)}`, { cause });
  }
}

/** The layer in which packages are as these setups leave them. */
export function layerAfter(setups: readonly Setup[], unpack: Unpack): Layer {
  return setups.reduce((parent, setup) => {
    const known = children.get(parent) ?? new Map<string, Layer>();
    children.set(parent, known.set(setup.id, known.get(setup.id) ?? apply(setup, parent, unpack)));
    return known.get(setup.id) ?? parent;
  }, packageLayers.root);
}
