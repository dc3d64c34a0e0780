import { Field } from "../field.js";
import { Plan, type ReservationRequest } from "../plan.js";
import { DEFAULT_AGENT, readAgent, readPolicy } from "../settings.js";
import { readDefinitionJson } from "./rest.js";

const NOTES = ["name", "source", "expected"];

function readPlan(root: Field): Plan {
  const plan = root.get("plan").only("capacity", "stepMs", "minAllocation", "maxAllocation", "policy");
  const options = root.get("options").or({}).only("favorEarlyAllocation", "smoothnessFactor");
  const [maxAllocation, policy] = [plan.get("maxAllocation"), plan.get("policy")];
  const name = root.get("agent").or(DEFAULT_AGENT.name).oneOf(["greedy", "aligned"]);
  return new Plan({
    capacity: plan.get("capacity").resource(),
    stepMs: plan.get("stepMs").or(1000).integer(1),
    maxAllocation: maxAllocation.absent ? undefined : maxAllocation.resource(),
    policy: policy.absent ? undefined : readPolicy(policy),
    agent: readAgent(options, { ...DEFAULT_AGENT, name }),
  });
}

/** Reads a planning case: a plan with its existing load, and one request to try on it. */
export function caseFromJson(json: unknown): { plan: Plan; request: ReservationRequest } {
  const root = new Field(json, "case", "INVALID_PLAN");
  // Other keys are free for notes, unless one of them could be a setting that is misspelt.
  const settings = ["agent", "options", "existing", "user"];
  if (settings.some((key) => root.get(key).absent)) root.only(...settings, "plan", "definition", ...NOTES);
  const plan = readPlan(root);
  for (const [index, load] of root.get("existing").list().entries()) {
    load.only("start", "end", "resource", "user", "periodMs");
    const start = load.get("start").time();
    const period = load.get("periodMs").or(0).integer(0);
    const end = load.get("end").time();
    if (end < start) load.get("end").fail(`at least its start, ${start}`);
    if (period > 0 && period < end - start) load.get("periodMs").fail(`at least end - start, ${end - start}`);
    plan.restore({
      version: 1,
      id: `existing-${index}`,
      user: load.get("user").or("").text(),
      definition: { arrival: start, deadline: end, stages: [], interpreter: "R_ALL", period },
      acceptedAt: 0,
      intervals: [{ start, end, resource: load.get("resource").resource() }],
    });
  }
  const user = root.get("user").or("user").text();
  return { plan, request: { id: "request", user, definition: readDefinitionJson(root.get("definition")) } };
}
