/** The three figures above the board, how the fewest is known, and the message below the board. */

import type { Distance } from "../engine/types";
import { find, make, setVariables } from "./dom";
import { grouped } from "./words";

export type Tone = "plain" | "good" | "bad" | "warning";

/** A count; null where the goal cannot be reached; or why there is no count to show. */
type Figure = bigint | string | null | typeof PENDING | typeof UNKNOWN;
export const PENDING = Symbol("…");
export const UNKNOWN = Symbol("unknown");

const MEANINGS: Record<string, string> = {
  proved: "A theorem shows that no solution is shorter.",
  searched: "A complete search found no shorter solution.",
  presumed: "Nobody knows a shorter solution, or has proved that there is none.",
};

/** The longest figure since the last reset. All take its size, so that they keep still as the steps go by. */
let longest = 0;

export function say(words: string | HTMLElement, tone: Tone = "plain"): void {
  const message = find("message");
  if (message.textContent !== words) message.replaceChildren(words);
  message.dataset.tone = tone;
}

export function showFigure(id: "made" | "fewest" | "left", figure: Figure): void {
  const text =
    typeof figure === "symbol" ? (figure.description ?? "") : figure === null ? "no solution" : grouped(figure);
  // A figure too long for one line breaks after a comma.
  find(id).replaceChildren(...text.split(/(?<=,)/).flatMap((group) => [group, make("wbr", "")]));
  longest = Math.max(longest, text.length);
  setVariables(find("figures"), { longest });
}

export function showFewest(distance: Distance | typeof PENDING | typeof UNKNOWN): void {
  const known = typeof distance !== "symbol";
  const optimality = known ? distance.optimality : "";
  showFigure("fewest", known ? distance.moves : distance);
  find("fewest-label").textContent = optimality === "presumed" ? "Fewest known" : "Fewest possible";
  find("optimality").textContent = optimality;
  find("meaning").textContent =
    known && distance.moves === null ? "This puzzle has no solution." : (MEANINGS[optimality] ?? "");
}

/** Empties the readout for a mode, which has its own name for the first figure. */
export function resetReadout(firstFigure: string): void {
  longest = 0;
  find("made-label").textContent = firstFigure;
  showFigure("made", 0n);
  showFewest(PENDING);
  showFigure("left", PENDING);
  say("");
}
