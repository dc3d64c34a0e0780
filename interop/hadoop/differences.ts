import protobuf, { type Enum, type Field, type NamespaceBase, type Root, type Type } from "protobufjs";

type Definition = Type | Enum;

const isMessage = (each: unknown): each is Type => each instanceof protobuf.Type;
const isEnum = (each: unknown): each is Enum => each instanceof protobuf.Enum;
const isDefinition = (each: unknown): each is Definition => isMessage(each) || isEnum(each);

export const definitionsIn = (space: NamespaceBase): Definition[] =>
  space.nestedArray.flatMap((each) => [
    ...(isDefinition(each) ? [each] : []),
    ...(each instanceof protobuf.Namespace ? definitionsIn(each) : []),
  ]);

const shortName = ({ name }: Definition) => name.replace(/Proto$/, "");
const pathOf = (each: Definition): string =>
  (isMessage(each.parent) ? `${pathOf(each.parent)}.` : "") + shortName(each);
const labelOf = (field: Field) => (field.repeated ? "repeated" : field.required ? "required" : "optional");
const typeOf = ({ resolvedType, type }: Field) => (resolvedType ? shortName(resolvedType) : type);

/** What a reader takes an absent field for. */
const defaultOf = ({ resolvedType, typeDefault, options }: Field) =>
  String(
    isEnum(resolvedType) ? resolvedType.valuesById[typeDefault] : (options?.default ?? (Number(typeDefault) || "")),
  ).replace(/^(0|false)$/, "");

/** All that a request holds, and all that is neither a reply nor part of another message. */
function sentMessages(messages: readonly Type[]): Set<Definition> {
  const partsOf = (message: Type) => message.fieldsArray.map(({ resolvedType }) => resolvedType).filter(isMessage);
  const parts = new Set(messages.flatMap(partsOf));
  const isSent = (each: Type) => (parts.has(each) ? /Request$/.test(each.name) : !/Response|Ack$/.test(each.name));
  const sent = new Set(messages.filter(isSent));
  for (const message of sent) for (const part of partsOf(message)) sent.add(part);
  return sent;
}

function* fieldDifferences(ours: Field, theirs: Field | undefined): Generator<string> {
  if (!theirs) return yield "is not Hadoop's";
  // What is only passed on may be left as bytes.
  const isOpaque = ours.type === "bytes" && (theirs.type === "string" || isMessage(theirs.resolvedType));
  const aspects: Record<string, (field: Field) => unknown> = {
    number: ({ id }) => id,
    label: labelOf,
    ...(!isOpaque && { type: typeOf }),
    ...(labelOf(theirs) === "optional" && { default: defaultOf }),
  };
  for (const [aspect, of] of Object.entries(aspects))
    if (of(ours) !== of(theirs)) yield `has the ${aspect} "${of(ours)}", and Hadoop's has "${of(theirs)}"`;
}

/** Where our definitions, which may leave fields and values out, depart from Hadoop's. */
export function differences(ours: Root, hadoop: Root): string[] {
  const all = definitionsIn(ours.resolveAll());
  const known = definitionsIn(hadoop.resolveAll());
  const sent = sentMessages(all.filter(isMessage));

  function* compare(our: Definition, their: Definition, above: readonly Definition[]): Generator<string> {
    const path = pathOf(our);
    if (isEnum(our) && isEnum(their)) {
      for (const [name, value] of Object.entries(our.values))
        if (their.values[name] !== value) yield `${path}.${name} is ${value}, and Hadoop's is ${their.values[name]}`;
    } else if (isMessage(our) && isMessage(their)) {
      for (const field of our.fieldsArray) {
        const match = their.fields[field.name];
        for (const difference of fieldDifferences(field, match)) yield `${path}.${field.name} ${difference}`;
        const [ourPart, theirPart] = [field.resolvedType, match?.resolvedType];
        if (ourPart && theirPart && shortName(ourPart) === shortName(theirPart) && !above.includes(ourPart))
          yield* compare(ourPart, theirPart, [...above, ourPart]);
      }
      for (const { name, required } of their.fieldsArray)
        if (required && sent.has(our) && !our.fields[name]) yield `${path} is sent without ${name}, which is required`;
    } else {
      yield `${path} is a message on one side and an enum on the other`;
    }
  }

  const found = all.flatMap((our) => {
    // HDFS and YARN share a few names. Where such a one is a field's type, that field settles which is meant.
    const outcomes = known
      .filter((their) => pathOf(their) === pathOf(our))
      .map((their) => [...compare(our, their, [])]);
    return outcomes.sort((a, b) => a.length - b.length)[0] ?? [`${pathOf(our)} is not Hadoop's`];
  });
  return [...new Set(found)];
}
