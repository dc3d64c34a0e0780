// Classes, their prototypes and symbols must be the same thing in every payload that a process reads. The process
// where one was made gives it a key, and every other process remembers its copy under that key.

const origin = `${process.pid.toString(36)}.${Math.random().toString(36).slice(2)}:`;
const values = new Map<string, object | symbol>();
const keys = new Map<unknown, string>();

export function remember(key: string, value: object | symbol): void {
  values.set(key, value);
  keys.set(value, key);
}

export function identify(value: object | symbol): string {
  const key = keys.get(value) ?? `${origin}${values.size}`;
  remember(key, value);
  return key;
}

export function keyOf(value: unknown): string | undefined {
  return keys.get(value);
}

export function recall(key: string): object | symbol | undefined {
  return values.get(key);
}

export function processKey(): string {
  return origin;
}

export function madeHere(key: string): boolean {
  return key.startsWith(origin);
}
