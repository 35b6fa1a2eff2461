/** The card with the verdict on an answer. */

import type { Checked } from "../engine/types";
import { find, make } from "../ui/dom";
import type { Tone } from "../ui/readout";
import { grouped, sentence } from "../ui/words";

const TONES: Record<string, Tone> = { optimal: "good", solved: "good", unfinished: "warning" };

/** Something that the user should know beside the verdict, and perhaps a button that acts on it. */
export interface Remedy {
  words: string;
  action?: { label: string; run: () => void } | null;
}

export function showReport(
  { verdict, grounds, line, lines, repairs, waste_unknown }: Checked,
  remedies: Remedy[],
): void {
  const parts: HTMLElement[] = [make("h3", "", verdict), make("p", "", sentence(grounds))];
  if (line) parts.push(make("code", "", line));
  parts.push(...remedies.map(drawRemedy));
  if (lines) {
    const [first = "", last = ""] = lines.map(grouped);
    const judged = first === last ? `Line ${first} was` : `Lines ${first} to ${last} were`;
    parts.push(make("p", "aside", `${judged} judged, as marked in the box.`));
  }
  if (waste_unknown) parts.push(make("p", "", "The first wasted move is unknown: its search would be too long."));
  if (repairs.length > 0) {
    parts.push(
      make("h4", "", "Repairs made in reading"),
      make("ul", "", ...repairs.map((words) => make("li", "", words))),
    );
  }
  fill(TONES[verdict] ?? "bad", parts);
}

/** Says, in the report's place, why a text was not taken. */
export function showRefusal(words: string): void {
  fill("bad", [make("h3", "", "Too long"), make("p", "", words)]);
}

function drawRemedy({ words, action }: Remedy): HTMLElement {
  const remedy = make("div", "remedy", make("p", "", sentence(words)));
  if (action) {
    const button = make("button", "", action.label);
    button.addEventListener("click", action.run);
    remedy.append(button);
  }
  return remedy;
}

function fill(tone: Tone, parts: HTMLElement[]): void {
  find("report").dataset.tone = tone;
  find("report").replaceChildren(...parts);
}
