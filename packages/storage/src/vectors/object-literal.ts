/** Source code for an object with these keys. Objects that one literal makes share a hidden class. */
export function objectLiteral(keys: readonly string[], value: (index: number) => string): string {
  // Written plainly, a __proto__ key would set the prototype.
  const key = (name: string) => (name === "__proto__" ? '["__proto__"]' : JSON.stringify(name));
  return `{ ${keys.map((name, index) => `${key(name)}: ${value(index)}`).join(", ")} }`;
}
