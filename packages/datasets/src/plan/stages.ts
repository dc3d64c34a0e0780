import type { Placement } from "../driver/tracker/pending-tasks.js";
import type { Part } from "../executor/operator.js";
import { lineageOf, type PlanNode } from "./node.js";

const MAX_NAMES_SHOWN = 6;

/** All that is known of one partition of a stage. */
export interface Trace extends Placement {
  readonly part: Part;
  /** The parts within `part` that branch, innermost first. */
  readonly branches: readonly Part[];
  /** Its first split, as the input format describes it. */
  readonly description: string | undefined;
}

const mapStages = new WeakMap<PlanNode, StagePlan>();

/** The nodes that one task computes together. It ends in an exchange, or in what an action asks for. */
export class StagePlan {
  /** Children first, up to the sources and the exchanges that earlier stages write. */
  readonly nodes: readonly PlanNode[];
  readonly parents: readonly StagePlan[];
  readonly partitions: number;
  readonly copyable: boolean;
  readonly repeatable: boolean;

  /** `last` must be resolved. */
  constructor(readonly last: PlanNode) {
    this.nodes = lineageOf(last, (node) => this.reads(node));
    this.parents = this.nodes.filter((node) => this.reads(node)).map(StagePlan.writing);
    this.partitions = last.layout.partitions;
    this.copyable = !this.nodes.some((node) => node.acts);
    this.repeatable = !this.nodes.some((node) => node.acts === "once");
  }

  /** Always the same object for an exchange, so that jobs share what it has written. */
  static writing(exchange: PlanNode): StagePlan {
    const stage = mapStages.get(exchange) ?? new StagePlan(exchange);
    mapStages.set(exchange, stage);
    return stage;
  }

  /** Whether `node` is an exchange that an earlier stage writes. */
  reads(node: PlanNode): boolean {
    return node !== this.last && node.layout.boundary === true;
  }

  get name(): string {
    const names = this.nodes
      .map((node) => node.name)
      .filter((name, at, all) => name !== all[at - 1])
      .reverse();
    return (names.length > MAX_NAMES_SHOWN ? [names[0], "…", ...names.slice(2 - MAX_NAMES_SHOWN)] : names).join(" → ");
  }

  /** This stage and all before it, each after those that it reads. */
  withAncestors(): StagePlan[] {
    const found = new Set<StagePlan>([this]);
    for (const stage of found) for (const parent of stage.parents) found.add(parent);
    return [...found].sort((a, b) => a.last.id - b.last.id);
  }

  trace(partition: number): Trace {
    const executors: string[] = [];
    const hosts: string[] = [];
    let description: string | undefined;
    // A node that is reached along several paths is followed once.
    const branches = new Map<string, Part>();

    const partOf = (start: PlanNode, index: number): Part => {
      let node = start;
      for (; ; node = node.parents[0] ?? node) {
        executors.push(...(node.cache?.get(index) ?? []));
        if (this.reads(node)) return { index };
        if (node.layout.origins || node.parents.length !== 1) break;
      }
      const { layout, parents, id } = node;
      if (parents.length === 0) {
        hosts.push(...(layout.preferredHosts?.(index) ?? []));
        description ??= layout.describe?.(index);
        return { index, split: layout.split?.(index) };
      }
      const known = branches.get(`${id} ${index}`);
      if (known) return known;
      const origins = (layout.origins?.(index) ?? parents.map((_, parent) => ({ parent, index }))).map((origin) => ({
        parent: origin.parent,
        part: partOf(parents[origin.parent] as PlanNode, origin.index),
      }));
      const part = { index, branch: { node: id, origins } };
      branches.set(`${id} ${index}`, part);
      return part;
    };
    const part = partOf(this.last, partition);
    return { part, branches: [...branches.values()], executors, hosts, description };
  }
}
