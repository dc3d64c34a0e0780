import type { Class, FunctionExpression } from "acorn";
import type { PrivateMembers } from "../reflection/class-hooks.js";
import { type Edit, insert, replace } from "./edits.js";
import { BASE_CLASS, CLASS_HOOKS, computedKey } from "./names.js";
import { walk } from "./tree.js";

export interface ClassSyntax {
  readonly privates: PrivateMembers;
  readonly hasBase: boolean;
  /** The source of each method and accessor. */
  readonly methods: readonly string[];
  /** The expressions in computed keys. */
  readonly keys: readonly string[];
  /** The source of the member that each of those keys names. */
  readonly keyedMethods: readonly string[];
  /** For each of the constructor's parameters, the #private field that it seems to be kept in. */
  readonly parameters: readonly string[] | undefined;
  /** A class of just the members that run when an instance is made. */
  readonly construction: string;
}

function privateMembers({ body }: Class): PrivateMembers {
  const members = body.body.flatMap((member) =>
    member.type !== "StaticBlock" && member.key.type === "PrivateIdentifier"
      ? [{ name: member.key.name, isField: member.type === "PropertyDefinition", isStatic: member.static }]
      : [],
  );
  const fields = (isStatic: boolean) => members.filter((m) => m.isField && m.isStatic === isStatic).map((m) => m.name);
  return {
    names: [...new Set(members.map((member) => member.name))],
    fields: fields(false),
    staticFields: fields(true),
    onInstances: members.some((member) => !member.isStatic),
  };
}

export function constructorOf({ body }: Class): FunctionExpression | undefined {
  for (const member of body.body)
    if (member.type === "MethodDefinition" && member.kind === "constructor") return member.value;
  return undefined;
}

function parametersOf(fn: FunctionExpression): string[] {
  const keptIn = new Map<string, string>();
  walk(fn.body, (node) => {
    if (node.type !== "AssignmentExpression" || node.right.type !== "Identifier") return;
    const { left } = node;
    if (left.type === "MemberExpression" && left.property.type === "PrivateIdentifier")
      keptIn.set(node.right.name, left.property.name);
  });
  return fn.params.map((parameter) => {
    const target = parameter.type === "AssignmentPattern" ? parameter.left : parameter;
    return target.type === "Identifier" ? (keptIn.get(target.name) ?? target.name) : "";
  });
}

function constructionOf(node: Class, text: string): string {
  const members = node.body.body.flatMap((member) =>
    member.type === "StaticBlock" || (member.type === "PropertyDefinition" && member.static)
      ? []
      : [{ member, source: text.slice(member.start, member.end), name: text.slice(member.key.start, member.key.end) }],
  );
  const run = new Set(
    members.filter(({ member }) =>
      member.type === "PropertyDefinition" ? !/Function/.test(member.value?.type ?? "") : member.kind === "constructor",
    ),
  );
  for (const { source } of run) {
    const named = new Set(source.match(/(?<=\.)#?[\w$]+/g));
    for (const other of members) if (named.has(other.name)) run.add(other);
  }
  // The rest stay as fields, so that every #name is still declared.
  const privates = privateMembers(node).names.filter((name) => ![...run].some((each) => each.name === `#${name}`));
  return `class extends Object{${[...[...run].map(({ source }) => source), ...privates.map((name) => `#${name}`)].join(";\n")}}`;
}

/** Removes all that runs when a class is defined. It ran once already, and its results travel as values. */
export function detachClass(node: Class, text: string): { syntax: ClassSyntax; cuts: Edit[] } {
  const cuts: Edit[] = [];
  const keys: string[] = [];
  const keyedMethods: string[] = [];
  const hasBase = node.superClass != null && node.superClass.type !== "Literal";
  if (node.superClass && hasBase) cuts.push(replace(node.superClass, BASE_CLASS));
  for (const member of node.body.body) {
    if (
      member.type === "StaticBlock" ||
      (member.type === "PropertyDefinition" && member.static && member.key.type !== "PrivateIdentifier")
    ) {
      cuts.push(replace(member, ";"));
      continue;
    }
    if (member.type === "PropertyDefinition" && member.static && member.value) cuts.push(replace(member.value, "0"));
    if (member.computed) {
      cuts.push(replace(member.key, computedKey(keys.length)));
      keys.push(text.slice(member.key.start, member.key.end));
      keyedMethods.push(text.slice(member.start, member.end));
    }
  }
  const methods = node.body.body.flatMap((member) =>
    member.type === "MethodDefinition" ? [text.slice(member.start, member.end)] : [],
  );
  const fn = constructorOf(node);
  return {
    syntax: {
      privates: privateMembers(node),
      hasBase,
      methods,
      keys,
      keyedMethods,
      parameters: fn && parametersOf(fn),
      construction: constructionOf(node, text),
    },
    cuts,
  };
}

/** Lets #private members be reached from outside a class, and an instance be made without running any of its code. */
export function openClass(node: Class, text: string): Edit[] {
  const members = privateMembers(node);
  if (members.names.length === 0) return [];
  const edits: Edit[] = [];
  const blank = `${CLASS_HOOKS}.blank`;
  if (members.onInstances) {
    for (const member of node.body.body) {
      if (member.type !== "PropertyDefinition" || member.static || !member.value) continue;
      // Making a function runs nothing, and it takes its name from the field only if it stands alone.
      if (!/Function/.test(member.value.type)) edits.push(insert(member.value.start, `${blank}?void 0:`));
    }
    const fn = constructorOf(node);
    const guard = `if(${blank}){${node.superClass ? "super();" : ""}return}`;
    if (fn?.params.every((parameter) => parameter.type === "Identifier")) {
      edits.push(insert(fn.body.start + 1, guard));
    } else if (fn) {
      // Defaults and destructuring would run before a guard in the body, so the constructor becomes an inner arrow.
      edits.push(
        insert(fn.start, `(...$args){${guard}return(`),
        insert(text.lastIndexOf(")", fn.body.start) + 1, "=>"),
        insert(fn.end, ")(...$args)}"),
      );
    }
  }
  const accessors = members.names.map((name) => `["${name}",[o=>o.#${name},(o,v)=>{o.#${name}=v}]]`);
  const entry = `{accessors:[${accessors.join()}],members:${JSON.stringify(members)}}`;
  return [...edits, insert(node.body.start + 1, `static{${CLASS_HOOKS}.opened.set(this,${entry})}`)];
}
