// Whether a query gives the same rows each time that it is run in one snapshot, whichever way the server plans it.
import type { Connection } from "../client/connection.js";
import type { PlanNode, Source } from "./source.js";

/** The steps that only find rows and pair them up. */
const PLAIN = new Set([
  ...["Seq Scan", "Index Scan", "Index Only Scan", "Bitmap Heap Scan", "Bitmap Index Scan", "BitmapAnd", "BitmapOr"],
  ...["Nested Loop", "Hash Join", "Merge Join", "Hash", "Sort", "Incremental Sort", "Materialize", "Memoize"],
  ...["Result", "Append", "Merge Append", "Subquery Scan", "Values Scan"],
]);
/** Those that do more, but choose no row by chance or by the order in which it comes. */
const STEADY = new Set([...PLAIN, "Aggregate", "Group", "SetOp", "Function Scan", "ProjectSet", "CTE Scan"]);

const CLOCK = /\b(?:CURRENT_(?:DATE|TIME|TIMESTAMP)|LOCALTIME(?:STAMP)?)\b/;
/** The server reads these as times. */
const MOMENT = /(?:^|')\s*(?:now|today|tomorrow|yesterday)\b/i;
const CALL = /(?:"((?:[^"]|"")+)"|([\w$]+))\(/g;

/** A stable function keeps its value for one statement only. Of the server's own, few depend on more than settings. */
const UNSTEADY_FUNCTION = `
  SELECT proname AS name FROM pg_proc
  WHERE proname = ANY ($1) AND (provolatile = 'v' OR provolatile = 's' AND (
    pronamespace <> 'pg_catalog'::regnamespace OR proname ~ '^(now|age|.*_timestamp|inet_client_.*|pg_.*|txid_.*)$' AND proname <> 'to_timestamp'))
  LIMIT 1`;

const nodesOf = (node: PlanNode): PlanNode[] => [node, ...(node.Plans ?? []).flatMap(nodesOf)];

/** Whether running it for each of several ranges costs about as much as running it once. */
export const isPlain = (plan: PlanNode): boolean => nodesOf(plan).every((node) => PLAIN.has(node["Node Type"]));

/** What might make its rows differ, if anything. It errs on the side of doubt. */
export async function doubtAbout(connection: Connection, { from, values }: Source, plan: PlanNode) {
  const nodes = nodesOf(plan);
  const step = nodes.find((node) => !STEADY.has(node["Node Type"]));
  if (step) return `its plan has the step ${step["Node Type"]}`;
  const expressions = nodes.flatMap((node) => Object.values(node).flat()).filter((each) => typeof each === "string");
  const written = ["query" in from ? from.query : "", ...values];
  if (expressions.some((text) => CLOCK.test(text)) || written.some((text) => MOMENT.test(text ?? "")))
    return "it depends on the time";
  const names = expressions.flatMap((text) =>
    Array.from(text.matchAll(CALL), ([, quoted, bare]) => bare ?? quoted?.replaceAll('""', '"')),
  );
  const [found] = await connection.all<{ name: string }>(UNSTEADY_FUNCTION, [names]);
  return found && `it calls ${found.name}()`;
}
