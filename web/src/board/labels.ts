/**
 * Shows every peg's name in full. Names stand in one row if they fit, else in two rows by turns. Where even that is
 * too tight, the pegs are numbered and a key beneath the board gives the names.
 */

import { make } from "../ui/dom";

const LAYOUTS = ["row", "staggered", "numbered"];

export function drawLabel(name: string, peg: number): HTMLElement {
  const label = make("span", "label", make("span", "", name));
  label.dataset.number = String(peg + 1);
  return label;
}

export function drawKey(names: string[]): HTMLElement {
  const key = make("p", "key", ...names.map((name, peg) => make("span", "", make("b", "", `${peg + 1} `), name)));
  key.setAttribute("aria-hidden", "true");
  return key;
}

/** Takes the first layout in which no name is cut. */
export function fitLabels(frame: HTMLElement): void {
  const labels = [...frame.querySelectorAll(".label")];
  for (const layout of LAYOUTS) {
    frame.dataset.labels = layout;
    if (labels.every((label) => label.scrollWidth <= label.clientWidth)) return;
  }
}

addEventListener("resize", () => document.querySelectorAll<HTMLElement>(".frame").forEach(fitLabels));
