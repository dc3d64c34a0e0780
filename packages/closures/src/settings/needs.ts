import { isPackageModule } from "../modules/references.js";
import type { Patch } from "../worlds/patches.js";
import type { PackageUse } from "./checks.js";
import { checksFor, type Usage } from "./doubts.js";
import { leadsTo } from "./family.js";
import { importsSoFar, journal } from "./journal.js";
import { type Pack, type Setup, setupsFor } from "./setups.js";
import { searchProgram } from "./sources.js";

export interface Needs {
  /** The modules that the code uses, by name or through what they have added to built-ins. */
  readonly modules: readonly string[];
  readonly setups: ReadonlyMap<number, Setup>;
  readonly needs: PackageUse["packages"];
  /** All that must be loaded for it. */
  readonly packages: readonly string[];
}

/** What an executor must do, and then find, for captured code to see packages as the driver does at this moment. */
export function needsOf(usage: Usage, patches: readonly Patch[], pack: Pack): Needs {
  const byPackages = patches.filter(({ from }) => from !== undefined);
  const named = byPackages.filter(({ key }) => usage.members.has(String(key)));
  if (usage.modules.length + named.length === 0)
    return { modules: [], setups: new Map(), needs: undefined, packages: [] };
  if (!journal.isKept) searchProgram(usage.modules);
  // A package may use any of them, as class-transformer uses what reflect-metadata adds.
  const patchers = [...new Set((usage.modules.length > 0 ? byPackages : named).map(({ from }) => from ?? ""))];
  const polyfills = importsSoFar().filter(
    ({ module, isBare }) => isBare && patchers.some((name) => leadsTo([module], name)),
  );
  const modules = [...usage.modules, ...polyfills.map(({ module }) => module)];
  const setups = setupsFor(modules, journal.captures, pack);
  const { checks, remade } = checksFor({ ...usage, modules });
  const loaded = [...[...setups.values()].flatMap(({ packages }) => packages), ...checks.map(({ module }) => module)];
  return {
    modules,
    setups,
    needs: {
      setups: [...setups.values()],
      checks,
      remade: [...remade].flatMap((name) => name ?? []),
      patches: named.map(({ holder, key, from }) => [holder, String(key), from ?? ""]),
    },
    packages: [...new Set([...modules, ...loaded])].filter(isPackageModule),
  };
}
