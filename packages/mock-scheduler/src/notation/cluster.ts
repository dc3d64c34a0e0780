import { NO_RESOURCE } from "@heddle/resources";
import { LIMITS } from "../scenario/limits.js";
import type { Label, Node } from "../scenario/model.js";
import type { Scanner } from "./scanner.js";

/** `=100,true;gpu=40:8,false` */
export function parseLabels(scanner: Scanner): Label[] {
  return scanner.entries("label", LIMITS.labels, () => {
    const spot = scanner.spot();
    const name = scanner.optionalName();
    scanner.expect("=", "after the label's name, as in gpu=100,true");
    const total = scanner.resource("the partition's total");
    scanner.expect(",", "and then whether the label is exclusive, as in =100,true");
    return scanner.reading.locate({ name, total, exclusive: scanner.boolean("whether it is exclusive") }, spot);
  });
}

const SIZE = /[^\S\r\n]*res[^\S\r\n]*=/iy;

/** `n1=;n2=gpu res=40:8` */
export function parseNodes(scanner: Scanner): Node[] {
  return scanner.entries("node", LIMITS.nodes, () => {
    const spot = scanner.spot();
    const host = scanner.name("a host name");
    scanner.expect("=", "after the host, as in n1= or n1=gpu");
    const sizeFirst = scanner.match(SIZE);
    const partition = sizeFirst ? "" : scanner.optionalName();
    const total = sizeFirst || scanner.match(SIZE) ? scanner.resource("the node's size") : NO_RESOURCE;
    return scanner.reading.locate({ host, partition, total }, spot);
  });
}
