import { fileURLToPath } from "node:url";

export function toPath(urlOrPath: string): string {
  return urlOrPath.startsWith("file:") ? fileURLToPath(urlOrPath) : urlOrPath;
}

/** The installed package that holds a file, given as a path or a URL. */
export function packageOf(file: string): { readonly name: string; readonly folder: string } | undefined {
  const match = /^.*[/\\]node_modules[/\\]((?:@[^/\\]+[/\\])?[^./\\][^/\\]*)[/\\]/.exec(toPath(file));
  return match?.[1] ? { name: match[1].replace("\\", "/"), folder: match[0] } : undefined;
}

export function isHeddle(specifier: string): boolean {
  return /^(heddle($|\/)|@heddle\/)/.test(specifier);
}
