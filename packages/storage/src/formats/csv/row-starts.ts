import { type ByteWindow, withWindow } from "../input/byte-window.js";
import type { InputFile } from "../input/input-file.js";
import type { Dialect } from "./row-parser.js";

// A reader in mid-file cannot see whether it is inside quotes. So it starts a little earlier in every possible state,
// and drops each one that leads to a syntax error or an oversized field. If one state is left, it is the true one, or
// else the true one was dropped: then the file has an error before this split, which an earlier split reports.

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const FIRST_LOOK_BACK = 4096;

const STATES = ["field start", "unquoted", "quoted", "after quote"] as const;
const BACKSLASH_STATES = [...STATES, "after backslash"] as const;
type State = (typeof BACKSLASH_STATES)[number];

/** The state of the parser just before the byte at `offset`. */
export interface Checkpoint {
  readonly offset: number;
  readonly state: State;
}

interface Hypothesis {
  /** Undefined once refuted. */
  state: State | undefined;
  /** The field's opening quote is at or before this offset. */
  openedAt: number;
}

/** What moves the parser from state to state. */
export interface Syntax extends Dialect {
  /** Whether text after a closing quote only spoils its row, which then goes on as if unquoted. */
  readonly lenient: boolean;
}

function step(state: State | undefined, byte: number, syntax: Syntax): State | undefined {
  const { separator, quoting, lenient, backslash } = syntax;
  if (state === undefined) return undefined;
  if (state === "after backslash") return "quoted";
  if (state === "quoted" && backslash && byte === BACKSLASH) return "after backslash";
  if (state === "quoted") return byte === QUOTE ? "after quote" : state;
  if (byte === separator || byte === LF || byte === CR) return "field start";
  if (state === "unquoted") return state;
  if (quoting && byte === QUOTE) return "quoted";
  return state === "field start" || lenient ? "unquoted" : undefined;
}

/** Where the row at `start` ends, if read leniently: at a CR or LF, or where the bytes do. */
export function lenientRowEnd(bytes: Buffer, start: number, dialect: Dialect): number {
  const { separator, spaced } = dialect;
  const syntax = { ...dialect, lenient: true };
  let state: State | undefined = "field start";
  for (let at = start; at < bytes.length; at++) {
    if (spaced && bytes[at] === SPACE && bytes[at - 1] === separator) continue;
    state = step(state, bytes[at]!, syntax);
    if (state === "field start" && bytes[at] !== separator) return at;
  }
  return bytes.length;
}

/** The state at `offset`, given an earlier one. Undefined if the file is malformed before `offset`. */
export async function checkpointAt(
  file: InputFile,
  syntax: Syntax,
  known: Checkpoint,
  offset: number,
): Promise<Checkpoint | undefined> {
  if (!syntax.quoting) return { offset, state: "unquoted" };
  // Past the largest record, even a stretch without quotes is proof. Stopping there first bounds the usual search.
  const enough = file.maxRecordSize + FIRST_LOOK_BACK;
  for (let back = FIRST_LOOK_BACK; ; back = back < enough && back * 128 > enough ? enough : back * 16) {
    const from = Math.max(offset - back, known.offset);
    const states = from === known.offset ? [known.state] : syntax.backslash ? BACKSLASH_STATES : STATES;
    const left = await withWindow(file, from, (window) => survivors(window, offset, syntax, states));
    if (left.length <= 1) return left[0] && { offset, state: left[0] };
  }
}

async function survivors(window: ByteWindow, end: number, syntax: Syntax, states: readonly State[]) {
  let hypotheses: Hypothesis[] = states.map((state) => ({ state, openedAt: window.offset }));
  while (window.offset < end && hypotheses.length > 0 && (await window.need(1))) {
    const bytes = window.bytes.subarray(0, end - window.offset);
    for (const hypothesis of hypotheses) follow(hypothesis, bytes, window.offset, syntax);
    window.advance(bytes.length);
    hypotheses = hypotheses
      .filter(({ state, openedAt }) => state !== "quoted" || window.offset - openedAt <= window.file.maxRecordSize)
      .sort((a, b) => b.openedAt - a.openedAt)
      .filter(({ state }, at, all) => state && all.findIndex((other) => other.state === state) === at);
  }
  return hypotheses.map(({ state }) => state);
}

/** Jumps from one quote or escape to the next, since only the first and last bytes between can change the state. */
function follow(hypothesis: Hypothesis, bytes: Buffer, offset: number, syntax: Syntax): void {
  const text = bytes.includes(QUOTE) || (syntax.backslash && bytes.includes(BACKSLASH)) ? bytes.toString("latin1") : "";
  const next = (character: string, from: number) => Math.min(text.indexOf(character, from) >>> 0, bytes.length);
  let { state } = hypothesis;
  for (let at = 0, quote = -1, backslash = syntax.backslash ? -1 : bytes.length; at < bytes.length && state; at++) {
    if (quote < at) quote = next('"', at);
    if (backslash < at) backslash = next("\\", at);
    const stop = Math.min(quote, backslash);
    if (stop > at) state = step(step(state, bytes[at]!, syntax), bytes[stop - 1]!, syntax);
    if (stop === bytes.length) break;
    if (state === "field start") hypothesis.openedAt = offset + stop;
    state = step(state, bytes[stop]!, syntax);
    at = stop;
  }
  hypothesis.state = state;
}

/** Moves a window that is in `state` past the next line end outside quotes. False if there is none before `end`. */
export async function skipToRowStart(window: ByteWindow, state: State, end: number, syntax: Syntax) {
  let current: State | undefined = state;
  while (window.offset < end && current && (await window.need(1))) {
    const { bytes } = window;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at]!;
      current = step(current, byte, syntax);
      if (current === "field start" && byte !== syntax.separator) {
        window.advance(at + 1);
        return true;
      }
    }
    window.advance(bytes.length);
  }
  return false;
}
