import { readFile } from "node:fs/promises";
import { caseFromJson, ReservationError } from "@heddle/reservations";
import { ClusterError } from "../error.js";
import { plainText } from "../terminal/table.js";

/** Reads one planning case. A message about its content starts with the file's name. */
export async function readCase(file: string): Promise<ReturnType<typeof caseFromJson>> {
  const refuse = (message: string) => new ClusterError("INVALID_CASE", plainText(`${file}: ${message}`));
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw refuse(`cannot read it (${error.code}). Give the path of a JSON file.`);
  });
  try {
    return caseFromJson(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    if (error instanceof SyntaxError) throw refuse(`${error.message}. Save it as JSON, in UTF-8.`);
    throw error instanceof ReservationError ? refuse(error.message) : error;
  }
}
