import { writeFile } from "node:fs/promises";
import { HeddleError } from "@heddle/base";

/** Writes a file, replacing one that exists only when told to. */
export async function writeOutput(file: string, text: string, force = false, flag = "--output"): Promise<void> {
  try {
    await writeFile(file, text, { flag: force ? "w" : "wx" });
  } catch (cause) {
    const code = cause instanceof Error && "code" in cause ? cause.code : undefined;
    if (code === "EEXIST") {
      throw new HeddleError(
        "FILE_EXISTS",
        `${file} exists already. Add --force to replace it, or choose another --output.`,
      );
    }
    const reason = code === "ENOENT" ? "its folder does not exist" : String(code);
    throw new HeddleError("FILE_UNWRITABLE", `${file} cannot be written: ${reason}. Choose another ${flag}.`, {
      cause,
    });
  }
}

export const formByName = (file = ""): "xml" | "yaml" | undefined =>
  /\.xml$/i.test(file) ? "xml" : /\.ya?ml$/i.test(file) ? "yaml" : undefined;
