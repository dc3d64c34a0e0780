import type { Resource } from "@heddle/resources";
import type { Ask } from "../applications/application.js";
import type { Container, Node } from "../records.js";
import { Tally } from "../tally.js";
import type { Partition } from "./partition.js";

export class NodeRecord implements Node {
  readonly size: Tally;
  readonly free: Tally;
  readonly containers = new Map<string, Container>();
  /** Its place among the partition's open nodes: the part of it that is free. */
  emptiness = 1;
  /** While this waits for room here, the node takes nothing else. */
  reservedFor: Ask | undefined = undefined;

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

  get label(): string {
    return this.partition.label;
  }

  get available(): Resource {
    return this.free.resource;
  }
}
