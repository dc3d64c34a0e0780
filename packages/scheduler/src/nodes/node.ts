import type { Resource } from "@heddle/resources";
import type { ApplicationRecord, Ask, Grant } from "../applications/application.js";
import type { Container, Node } from "../records.js";
import { Tally } from "../tally.js";
import type { Partition } from "./partition.js";

export class NodeRecord implements Node {
  readonly size: Tally;
  readonly free: Tally;
  /** Oldest first. */
  readonly grants: Grant[] = [];
  /** The application of each grant, side by side in memory, since placement counts them for every candidate. */
  readonly #owners: ApplicationRecord[] = [];
  /** While this waits for room here, the node takes nothing else. */
  reservedFor: Ask | undefined = undefined;
  draining = false;

  constructor(
    readonly id: string,
    readonly host: string,
    readonly capacity: Resource,
    readonly partition: Partition,
    readonly sequence: number,
  ) {
    this.size = Tally.of(capacity);
    this.free = Tally.of(capacity);
  }

  hold(grant: Grant): void {
    this.grants.push(grant);
    this.#owners.push(grant.application);
  }

  drop(grant: Grant): void {
    const index = this.grants.indexOf(grant);
    this.grants.splice(index, 1);
    this.#owners.splice(index, 1);
  }

  countOf(application: ApplicationRecord): number {
    let count = 0;
    for (const owner of this.#owners) if (owner === application) count++;
    return count;
  }

  get containers(): ReadonlyMap<string, Container> {
    return new Map(this.grants.map(({ container }) => [container.id, container]));
  }

  get label(): string {
    return this.partition.label;
  }

  get available(): Resource {
    return this.free.resource;
  }
}
