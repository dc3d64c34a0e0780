import { createReadStream, existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { finished } from "node:stream/promises";
import { BENCH, type Command, runCommand, WORK } from "./command.js";
import { BenchError } from "./error.js";
import type { Session } from "./suite.js";

export const PEERS = join(BENCH, "peers");

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [] : join(entry.parentPath, entry.name)));
}

/** The path of an input, a file or a folder of files. On first use `make` writes it, to the path that it is given. */
export async function madeOnce(
  session: Session,
  name: string,
  make: (path: string) => Promise<unknown>,
): Promise<string> {
  const path = join(WORK, "inputs", name);
  if (!existsSync(path)) {
    console.error(`Making inputs/${name}`);
    const draft = join(session.scratch, basename(name));
    await make(draft);
    await mkdir(dirname(path), { recursive: true });
    await rename(draft, path);
  }
  // Fills the page cache, so that the first engine does not pay for the disk alone.
  for (const file of await filesAt(path)) {
    await finished(createReadStream(file, { signal: session.signal, highWaterMark: 2 ** 20 }).resume());
  }
  return path;
}

/** The path of one of make-data.mjs's files. */
export function inputFile(session: Session, name: string, sizeMib: number): Promise<string> {
  return madeOnce(session, join(String(sizeMib), name), (path) =>
    runCommand([process.execPath, join(BENCH, "make-data.mjs"), dirname(path), String(sizeMib), name], session),
  );
}

export async function firstLine(session: Session, command: Command): Promise<string> {
  const { lines } = await runCommand(command, session);
  return lines[0]?.text ?? "";
}

/** The version line of a tool that the machine must have. */
export async function toolVersion(session: Session, command: Command, remedy: string): Promise<string> {
  return firstLine(session, command).catch((error: unknown) => {
    throw error instanceof BenchError ? new BenchError("MISSING_TOOL", `${remedy}\n${error.message}`) : error;
  });
}

/** Builds a folder of .work again unless it was completely built from this very source. */
async function buildOnce(folder: string, source: string, build: () => Promise<void>): Promise<void> {
  const stamp = join(folder, `${basename(source)}.built`);
  const text = await readFile(source, "utf8");
  if (existsSync(stamp) && (await readFile(stamp, "utf8")) === text) return;
  await rm(folder, { recursive: true, force: true });
  await build();
  await writeFile(stamp, text);
}

/** The interpreter of a virtual environment that holds what a list in peers/ pins. */
export async function python(session: Session, list = "requirements.txt"): Promise<string> {
  const venv = join(WORK, "venvs", basename(list, ".txt"));
  const interpreter = join(venv, "bin", "python");
  const requirements = join(PEERS, list);
  await buildOnce(venv, requirements, async () => {
    await toolVersion(
      session,
      ["python3", "-c", "import sys, ensurepip; assert sys.version_info >= (3, 10), sys.version"],
      "The other engines are installed with Python 3.10 or later. Install it with its venv module (python3-venv on Debian), or pass --engines heddle.",
    );
    console.error(`Installing peers/${list}`);
    await runCommand(["python3", "-m", "venv", venv], session);
    await runCommand([interpreter, "-m", "pip", "install", "--quiet", "-r", requirements], session);
  });
  return interpreter;
}

/** Spark's jars and the compiled jobs. */
export async function sparkInstallation(
  session: Session,
): Promise<{ classPath: string; version: string; jars: string; classes: string }> {
  const remedy = "Spark needs a JDK, version 17 or 21, on the PATH. Install one, or pass --engines heddle,duckdb.";
  const java = await toolVersion(session, ["java", "--version"], remedy);
  if (Number(/\d+/.exec(java)?.[0]) < 17) throw new BenchError("MISSING_TOOL", `${remedy}\nFound ${java}`);

  const script = "import pyspark; print(pyspark.__version__, pyspark.__path__[0], sep='\\t')";
  const interpreter = await python(session, "spark-requirements.txt");
  const [version, home] = (await firstLine(session, [interpreter, "-c", script])).split("\t");
  const jars = `${home}/jars`;
  const classes = join(WORK, "classes");
  const source = join(PEERS, "SparkJobs.java");
  await buildOnce(classes, source, async () => {
    await toolVersion(session, ["javac", "--version"], remedy);
    console.error("Compiling Spark's jobs");
    await runCommand(["javac", "--release", "17", "-proc:none", "-cp", `${jars}/*`, "-d", classes, source], session);
  });
  return { classPath: `${classes}:${jars}/*`, version: `Spark ${version} on ${java}`, jars, classes };
}
