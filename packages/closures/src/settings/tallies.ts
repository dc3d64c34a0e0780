// A tally says how much a package was used, and not how it is to behave. It is told by what the source does to it.

/** `lead` is what stands right before a name, and `holder` all that may. */
function talliesBy(lead: string, holder: string): (source: string) => Set<string> {
  const name = String.raw`${lead}([\w$]+)\s*`;
  const step = String.raw`\s*\(?${holder}\1\s*[+-]`;
  const counted = new RegExp(String.raw`${name}(?:\+\+|--|[+-]=|=${step})|(?:\+\+|--)${holder}([\w$]+)(?![\w$.])`, "g");
  const assigned = new RegExp(String.raw`${name}=(?![=>]|\s*\d|${step})`, "g");
  return (source) => {
    const names = new Set([...source.matchAll(counted)].map(([, after, before]) => after ?? before ?? ""));
    for (const [, other = ""] of source.matchAll(assigned)) names.delete(other);
    return names;
  };
}

/** The variables that the source counts up or down, and otherwise at most sets to a fixed number. */
export const countedVariables = talliesBy(String.raw`(?<![.\w$])`, "");
/** The same for members. */
export const countedMembers = talliesBy(String.raw`\.`, String.raw`[\w$.]+\.`);
