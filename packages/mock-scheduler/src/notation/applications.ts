import { NO_RESOURCE } from "@heddle/resources";
import { DEFAULT_USER } from "../scenario/builders.js";
import { LIMITS } from "../scenario/limits.js";
import type { Application, ContainerGroup } from "../scenario/model.js";
import type { Scanner } from "./scanner.js";

const FIELDS = "(priority,resource,host,partition,count,reserved[,pending[,user]])";

/** `a (1,1,n1,,50,false)(1,2,n2,,1,true,10,etl) 25;b (1,1,n1,,10,false)` */
export function parseApplications(scanner: Scanner): Application[] {
  return scanner.entries("application", LIMITS.applications, () => {
    const spot = scanner.spot();
    const queue = scanner.name("the application's queue");
    scanner.expect("(", `and the containers, as ${FIELDS}`);
    const groups = [parseGroup(scanner)];
    while (scanner.take("(") || scanner.match(/\s*,\s*\(/y)) groups.push(parseGroup(scanner));
    const hasPercent = scanner.match(/[^\S\r\n]*(?=\d)/y) !== undefined;
    const minimumUserLimitPercent = hasPercent ? scanner.integer("the minimum user limit percent", 1, 100) : undefined;
    return scanner.reading.locate({ queue, groups, minimumUserLimitPercent }, spot);
  });
}

function parseGroup(scanner: Scanner): ContainerGroup {
  const next = (field: string) => {
    scanner.expect(",", `and the ${field}: a group has 6 to 8 fields, ${FIELDS}`);
    scanner.skipLines();
  };
  const isGiven = () => scanner.take(",") && scanner.match(/\s*(?=[^\s,)])/y) !== undefined;

  scanner.skipLines();
  const priority = scanner.integer("a priority", -LIMITS.amount);
  next("resource");
  const resource = scanner.resource("the size of a container");
  next("host");
  const spot = scanner.spot();
  const host = scanner.name("a host");
  next("partition");
  const partition = scanner.optionalName();
  next("count");
  const count = scanner.integer("a count of containers");
  next("reserved flag");
  const reserved = scanner.boolean("whether the containers are reserved");
  const pending = isGiven() ? scanner.resource("the pending amount") : NO_RESOURCE;
  const user = isGiven() ? scanner.name("a user") : DEFAULT_USER;
  scanner.expect(")", `to close the group, which has 6 to 8 fields, ${FIELDS}`);
  const group = { priority, resource, host, partition, count, reserved, pending, user, gang: undefined };
  return scanner.reading.locate(group, spot);
}
