import { readFile } from "node:fs/promises";
import { HeddleError, plainText } from "@heddle/base";
import { caseFromJson, ReservationError } from "@heddle/reservations";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return json;
  const lines = text.slice(0, errors[0].offset).split("\n");
  const fault = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const column = (lines.at(-1)?.length ?? 0) + 1;
  throw new SyntaxError(`${fault} at line ${lines.length}, column ${column}. Save the case as JSON, in UTF-8.`);
}

/** Reads one planning case, which may have comments. A message about its content starts with the file's name. */
export async function readCase(file: string): Promise<ReturnType<typeof caseFromJson>> {
  const refuse = (message: string) => new HeddleError("INVALID_CASE", plainText(`${file}: ${message}`));
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw refuse(`cannot read it (${error.code}). Give the path of a JSON file.`);
  });
  try {
    return caseFromJson(parseJson(new TextDecoder().decode(bytes)));
  } catch (error) {
    if (error instanceof RangeError) throw refuse("it is nested too deeply to be a case.");
    throw error instanceof SyntaxError || error instanceof ReservationError ? refuse(error.message) : error;
  }
}
