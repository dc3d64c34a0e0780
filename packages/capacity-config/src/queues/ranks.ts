import { javaTrim } from "@heddle/hadoop/properties";
import { placeOf } from "../property.js";
import type { Scope } from "../settings/scope.js";
import type { CapacityConfig } from "./config.js";
import type { ParentQueue } from "./queue.js";
import { templatesOf } from "./templates.js";

/** Warns of each queue priority that neither allocation nor preemption would look at. */
export function warnOfIgnoredPriorities(
  { root, queues, dialect }: Pick<CapacityConfig, "root" | "queues" | "dialect">,
  global: Scope,
): void {
  if (root.priority !== 0) {
    const message = "A priority ranks a queue among its siblings, and root has none.";
    global.flag("IGNORED_PRIORITY", "root.priority", message, "Remove it, or set it on a queue below root.");
  }
  // Where every queue has the same priority, nobody meant one to come first.
  const ranked =
    new Set([...queues.values()].filter((queue) => queue !== root).map(({ priority }) => priority)).size > 1;
  const switchOn = (parent: ParentQueue) =>
    dialect === "hadoop"
      ? `Set ${parent.path}.ordering-policy to priority-utilization`
      : `Write "ordering: priority-utilization" ${parent === root ? "at the top of the file" : `in ${parent.path}`}`;

  function visit(parent: ParentQueue, inherited: string): void {
    // Of a site's own class, or of a policy that is refused, nothing is known.
    const policy = javaTrim(global.text(`${parent.path}.ordering-policy`) ?? inherited);
    for (const child of parent.children) if (child.kind === "parent") visit(child, policy);
    if (policy !== "utilization") return;
    const cause = `${parent.path} orders its queues by utilization alone`;
    const alike = !parent.autoCreation && new Set(parent.children.map(({ priority }) => priority)).size === 1;
    const remedy = alike
      ? `Remove it. A priority ranks only siblings, so to come before other queues, ${parent.path} itself needs one.`
      : `${switchOn(parent)}, or remove the priority.`;
    for (const { path, priority } of parent.children) {
      if (priority === 0 || !(ranked || parent.autoCreation)) continue;
      global.flag(
        "IGNORED_PRIORITY",
        `${path}.priority`,
        `The priority ${priority} of ${path} has no effect: ${cause}.`,
        remedy,
      );
    }
    const templates = parent.autoCreation ? templatesOf(global, parent, "leaf") : [];
    const template = templates.map((each) => each.property("priority")).find(Boolean);
    if (template && Number(template.value) !== 0)
      global.report.add(
        "IGNORED_PRIORITY",
        placeOf(template),
        `This template's priority has no effect: ${cause}.`,
        remedy,
      );
  }
  visit(root, "utilization");
}
