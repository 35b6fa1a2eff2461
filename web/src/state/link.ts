/**
 * The link that holds a puzzle and a place in it, as the part of the address after `#`.
 *
 * Every later release must open the links of this one. `mode` comes last, so that a link that was
 * cut short anywhere is seen to be damaged, and never opens as another puzzle or step.
 */

import { FIELDS, type Options } from "../engine/types";

const VERSION = "1";

/** A longer answer is left out of the link, since mail and chat programs would cut it. */
const LONGEST_ANSWER = 4_000;

export const MODES = ["play", "watch", "check"] as const;
export type Mode = (typeof MODES)[number];

/** Where someone is within a mode. */
export interface Place {
  /** In digits, since steps pass 2^53. Without one, a mode opens where it sees fit. */
  step?: string;
  /** In Play, the moves made, two pegs each, counted from 0. Those past `step` can be redone. */
  moves?: number[];
  /** In Check, the answer. */
  answer?: string;
  /** In Check, an answer that Clear or the example has put away. No link holds it. */
  putAway?: string;
  /** In Check, whether the answer is the page's own example. */
  isExample?: boolean;
}

export interface Link {
  options: Partial<Options>;
  mode: Mode;
  place: Place;
}

export function leavesOutAnswer({ answer = "" }: Place): boolean {
  return answer.length > LONGEST_ANSWER;
}

export function writeLink({ options, mode, place }: Link): string {
  const fields = new URLSearchParams({ v: VERSION, ...options });
  const tooLong = leavesOutAnswer(place);
  if (place.moves?.length) fields.set("moves", place.moves.map((peg) => peg + 1).join(""));
  if (place.answer && !tooLong) fields.set("answer", place.answer);
  fields.set("step", tooLong ? "0" : (place.step ?? "0"));
  fields.set("mode", mode);
  return `#${fields.toString().replaceAll("%2C", ",")}`;
}

/** Throws the reason if the link is not whole. Whether its puzzle makes sense is for the engine to say. */
export function readLink(hash: string): Link {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const version = fields.get("v") ?? "";
  if (!/^\d+$/.test(version)) throw new Error("it has no version");
  if (version !== VERSION) throw new Error("it was made by a later release of this page");
  const mode = MODES.find((name) => name === fields.get("mode"));
  if (!mode) throw new Error("its end is missing or changed");
  const [step, moves] = [fields.get("step") ?? "0", fields.get("moves") ?? ""];
  if (!/^\d{1,100}$/.test(step)) throw new Error("its step is not a number");
  if (/[^1-8]/.test(moves) || moves.length % 2) throw new Error("its moves are not pairs of pegs");

  const options: Partial<Options> = {};
  for (const field of FIELDS) options[field] = fields.get(field) ?? undefined;
  const pegs = Array.from(moves, (digit) => Number(digit) - 1);
  return { options, mode, place: { step, moves: pegs, answer: fields.get("answer") ?? "" } };
}
