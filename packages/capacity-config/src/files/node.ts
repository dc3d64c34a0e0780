/** A value of a JSON or YAML document, with where it starts. Every scalar is kept as text; a null is empty. */
export type Node = { readonly line: number; readonly column: number } & (
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "list"; readonly items: Node[] }
  | { readonly kind: "map"; readonly fields: Field[] }
);

export interface Field {
  readonly name: string;
  readonly line: number;
  readonly column: number;
  readonly node: Node;
}
