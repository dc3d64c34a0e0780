import { quote } from "@heddle/base";
import { NO_RESOURCE } from "@heddle/resources";
import { LIMITS } from "../scenario/limits.js";
import type { Queue, Share } from "../scenario/model.js";
import type { Scanner } from "./scanner.js";

type Options = Pick<Queue, "priority" | "preemptable">;

/** `root(=[100 100 100 0]);-a(=[50 100 90 0]){priority=1};-b(=[50 100 10 40])` */
export function parseQueues(scanner: Scanner): Queue {
  const ancestors: { depth: number; children: Queue[] }[] = [];
  const [root] = scanner.entries("queue", LIMITS.queues, () => {
    const start = scanner.spot();
    let depth = 0;
    while (scanner.match(/[^\S\r\n]*-/y)) depth++;
    if (ancestors.length > 0 === (depth === 0)) {
      const message = depth
        ? "The first queue is root, with no dashes."
        : "Only root has no dashes. Write one a level.";
      throw scanner.error(start, message);
    }
    const spot = scanner.spot();
    const name = scanner.name("a queue's name");
    scanner.expect("(", "and the queue's shares, as in a(=[50 100 20 0])");
    const shares = [parseShare(scanner)];
    while (scanner.take(",")) shares.push(parseShare(scanner));
    scanner.expect(")", 'or "," after a share');
    const children: Queue[] = [];
    const queue = scanner.reading.locate({ name, shares, ...parseOptions(scanner), children }, spot);
    while ((ancestors.at(-1)?.depth ?? -1) >= depth) ancestors.pop();
    ancestors.at(-1)?.children.push(queue);
    ancestors.push({ depth, children });
    return queue;
  });
  if (!root) throw scanner.unexpected("the root queue, as in root(=[100 100 0 0])");
  return root;
}

function parseShare(scanner: Scanner): Share {
  scanner.skipLines();
  const spot = scanner.spot();
  const partition = scanner.optionalName();
  scanner.expect("=", "after the partition, as in =[50 100 20 0] or gpu=[50 100 20 0]");
  scanner.expect("[", "before the guaranteed, maximum, used and pending amounts");
  const amount = (what: string) => {
    scanner.skipLines();
    return scanner.resource(`the ${what} amount`);
  };
  const share = {
    partition,
    guaranteed: amount("guaranteed"),
    maximum: amount("maximum"),
    used: amount("used"),
    pending: amount("pending"),
    reserved: scanner.match(/(?=\s*\d)/y) === undefined ? NO_RESOURCE : amount("reserved"),
  };
  scanner.expect("]", "after four or five amounts");
  return scanner.reading.locate(share, spot);
}

function parseOptions(scanner: Scanner): Options {
  let options: Options = { priority: 0, preemptable: undefined };
  if (!scanner.take("{") || scanner.take("}")) return options;
  do {
    scanner.skipLines();
    const spot = scanner.spot();
    const key = scanner.name("priority or disable_preemption");
    scanner.expect("=", `after ${quote(key)}`);
    if (key === "priority") {
      options = { ...options, priority: scanner.integer("a priority", -LIMITS.amount) };
    } else if (key === "disable_preemption") {
      options = { ...options, preemptable: !scanner.boolean(key) };
    } else {
      scanner.match(/[^,};]*/y);
      scanner.reading.note(`${quote(key)} is ignored: a queue's keys are priority and disable_preemption.`, spot);
    }
  } while (scanner.take(","));
  scanner.expect("}", "after the queue's keys");
  return options;
}
